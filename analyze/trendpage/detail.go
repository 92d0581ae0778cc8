package trendpage

import (
	"cmp"
	"fmt"
	"slices"

	"xstudy/analyze/chart"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
)

// Topics shows each detailed search's topics.
func (v *view) Topics() []report.Section { return v.sections((*search).topics) }

// Groups shows how the tags of each group divide it.
func (v *view) Groups() []report.Section { return v.sections((*search).groups) }

// Languages shows the languages of the searches that have more than one.
func (v *view) Languages() []report.Section { return v.sections((*search).languages) }

// Engagement shows the median likes and views.
func (v *view) Engagement() []report.Section { return v.sections((*search).engagement) }

// Makeup shows who is talking.
func (v *view) Makeup() []report.Section { return v.sections((*search).makeup) }

func (v *view) sections(blocks func(*search) []string) []report.Section {
	var sections []report.Section
	for _, s := range v.Detailed() {
		sections = report.AddSection(sections, s.Name, len(v.searches), blocks(s)...)
	}
	return sections
}

// ranked returns a measure's tracks that have something to show: those with a finding of a kind, then the largest.
func (s *search) ranked(measure summary.Measure, kind summary.Kind) []*track {
	tracks := slices.DeleteFunc(s.tracks(measure), func(t *track) bool { return t.peak() == 0 })
	places := map[*track]int{}
	for _, t := range tracks {
		places[t] = s.view.place(func(f summary.Finding) bool {
			return f.Kind == kind && f.Search == s.Name && f.Name == t.name
		})
	}
	slices.SortStableFunc(tracks, func(a, b *track) int {
		return cmp.Or(cmp.Compare(places[a], places[b]), cmp.Compare(b.latest().Value, a.latest().Value))
	})
	return tracks
}

func (s *search) title(what string) string {
	return fmt.Sprintf("%s: %s, by %s", s.Name, what, s.view.By)
}

// multiples draws panels, or lists their figures if there is only one period to draw.
func (s *search) multiples(key, what string, panels []chart.Panel) string {
	if len(panels) == 0 {
		return ""
	}
	latest := periodName(s.periods[s.latest()])
	title := fmt.Sprintf("%s. The figures are for %s", s.title(what), latest)
	drawn := s.view.doc.Multiples(key+"-"+s.Name, title, panels, s.view.events)
	if drawn != "" {
		return drawn
	}
	table := report.NewTable(report.Words(s.Name+": "+what), report.Numbers(latest))
	for _, panel := range panels {
		if len(panel.Points) > 0 && panel.Points[0].Window == s.periods[s.latest()].Window {
			table.Add(report.Text(panel.Label), report.Text(panel.Note))
		}
	}
	return table.String()
}

func (s *search) topics() []string {
	const mostLines = 5
	v := s.view
	shares := s.ranked(summary.TagShare, summary.TopicChange)
	if len(shares) == 0 {
		return nil
	}
	var panels []chart.Panel
	var lines []chart.Line
	table := report.NewTable(report.Words("Topic, "+periodName(s.periods[s.latest()])), report.Numbers("Share"),
		report.Numbers("With each account counted once"), report.Numbers("Posts"))
	for i, share := range report.First(shares, mostTopicRows) {
		label := report.TopicLabel(v.tag(share.name), v.TagLanguage())
		posts := s.track(summary.TagPosts, share.name)
		perAccount := s.track(summary.PerAccountShare, share.name)
		table.Add(report.Text(label), share.latest().Entry(), perAccount.latest().Entry(), posts.latest().Entry())
		if i < mostPanels {
			panels = append(panels, share.panel(label))
		}
		if i < mostLines {
			lines = append(lines, posts.line(v.tag(share.name).Label))
		}
	}
	if len(s.periods) == 1 {
		return []string{table.String()}
	}
	what := "posts a day on the leading topics"
	if len(lines) == 1 {
		what = "posts a day on " + lines[0].Label
	}
	return []string{
		s.multiples("topics", "share of "+report.PostsIn(v.TagLanguage())+" on each topic", panels),
		v.doc.Timeline("topic-posts-"+s.Name, s.title(what), chart.Number, lines, v.events),
		table.String(),
	}
}

// members names the tags of a group.
func (v *view) members(group string) []string {
	var names []string
	for _, tag := range v.Tags {
		if tag.Group == group {
			names = append(names, tag.Name)
		}
	}
	return names
}

func (s *search) groups() []string {
	v := s.view
	mostGroups := mostGroupCharts / len(v.Detailed())
	var groups []string
	lines := map[string][]chart.Line{}
	for _, t := range s.ranked(summary.GroupShare, summary.TopicChange) {
		tag := v.tag(t.name)
		if !slices.Contains(groups, tag.Group) && len(groups) < mostGroups {
			groups = append(groups, tag.Group)
		}
		if slices.Contains(groups, tag.Group) && len(lines[tag.Group]) < chart.MostLines {
			lines[tag.Group] = append(lines[tag.Group], t.line(tag.Label))
		}
	}
	var blocks []string
	for i, group := range groups {
		what := "share of the mentions of " + group
		if len(lines[group]) == 1 {
			what += " that are of " + lines[group][0].Label
		}
		key := fmt.Sprintf("group-%d-%s", i+1, s.Name)
		blocks = append(blocks, v.doc.Timeline(key, s.title(what), chart.Share, lines[group], v.events))
		blocks = append(blocks, s.groupTable(group))
	}
	return blocks
}

// groupTable gives each tag's share of a group in the first whole period and in the latest, largest first.
func (s *search) groupTable(group string) string {
	tracks := slices.DeleteFunc(s.tracks(summary.GroupShare), func(t *track) bool {
		return s.view.tag(t.name).Group != group
	})
	slices.SortStableFunc(tracks, func(a, b *track) int { return cmp.Compare(b.latest().Value, a.latest().Value) })
	first := max(0, slices.IndexFunc(s.periods, func(p *summary.Period) bool { return p.Whole() }))
	// Nothing is compared across a break.
	compared := first < s.latest() && len(s.breaks(s.view.members(group)...)) == 0
	table := report.NewTable(report.Words("Share of the mentions of "+group),
		report.Numbers(periodName(s.periods[first])), report.Numbers(periodName(s.periods[s.latest()])),
		report.Numbers("Its latest share of posts, with each account counted once"))
	for _, t := range report.First(tracks, chart.MostLines) {
		var earlier report.Entry
		if compared {
			earlier = t.at(first).Entry()
		}
		perAccount := s.track(summary.PerAccountShare, t.name).latest()
		table.Add(report.Text(s.view.tag(t.name).Label), earlier, t.latest().Entry(), perAccount.Entry())
	}
	return table.String()
}

func (s *search) languages() []string {
	const mostLanguages = 6
	tracks := s.ranked(summary.LanguageShare, summary.LanguageChange)
	if len(tracks) < 2 {
		return nil
	}
	var panels []chart.Panel
	for _, t := range report.First(tracks, mostLanguages) {
		panels = append(panels, t.panel("In "+report.Language(t.name)))
	}
	return []string{s.multiples("languages", "share of all posts in each language", panels)}
}

func (s *search) engagement() []string {
	var panels []chart.Panel
	for _, t := range s.tracks(summary.Median) {
		if t.peak() > 0 {
			panels = append(panels, t.panel("Median "+t.name))
		}
	}
	return []string{s.multiples("engagement", "what the middle post gets", panels)}
}

func (s *search) makeup() []string {
	var panels []chart.Panel
	for _, part := range report.Makeup {
		t := s.track(summary.Makeup, part.Key)
		if t.peak() > 0 {
			panels = append(panels, t.panel(part.Label))
		}
	}
	return []string{s.multiples("makeup", "share of all posts of each kind", panels)}
}
