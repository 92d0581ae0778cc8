package memo

import (
	"cmp"
	"fmt"
	"slices"

	"xstudy/analyze/chart"
	"xstudy/analyze/page"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
)

// A topic is a tag with its share of some posts.
type topic struct {
	summary.Tag
	Share summary.Share
}

// topics lists the tags that have a share, largest first.
func (v *view) topics(shares map[string]summary.Share) []topic {
	var all []topic
	for _, tag := range v.Method.Tags {
		share, ok := shares[tag.Name]
		if ok && share.Known() {
			all = append(all, topic{tag, share})
		}
	}
	slices.SortStableFunc(all, func(a, b topic) int { return cmp.Compare(b.Share.Value, a.Share.Value) })
	return all
}

// topicRows is how many topics a table has room for.
func (v *view) topicRows() int {
	return max(fewestTopicRows, mostTopicRows/max(1, len(v.Found)+len(v.Accounts)))
}

// counts words the posts behind a share.
func counts(share summary.Share) report.Entry {
	if share.Of == 0 {
		return report.Entry{}
	}
	return report.Text(fmt.Sprintf("%s of %s", report.Count(share.Count), report.Count(share.Of)))
}

// shareEntry gives one of some shares, or a blank if they lack it.
func shareEntry(shares map[string]summary.Share, key string) report.Entry {
	share, ok := shares[key]
	if !ok {
		return report.Entry{}
	}
	return report.Percent(share).Entry()
}

func (s *search) inQuery(t topic) bool { return slices.Contains(s.QueryTags, t.Name) }

// TopicChart draws the largest shares, without those that the query itself brings in.
func (s *search) TopicChart() string {
	var bars []chart.Bar
	for _, t := range s.view.topics(s.Tags) {
		if s.charted && !s.inQuery(t) && t.Share.Value > 0 {
			bars = append(bars, report.Percent(t.Share).Bar(report.TopicLabel(t.Tag, s.view.Method.Language)))
		}
	}
	title := fmt.Sprintf("%s: share of %s on each topic", s.Name, report.PostsIn(s.view.Method.Language))
	return s.view.doc.Bars("topics-"+s.Name, title, report.First(bars, mostBars))
}

// TopicTable gives each topic's share of the posts, and its share when each account counts once.
func (s *search) TopicTable() string {
	language := s.view.Method.Language
	table := report.NewTable(report.Words("Topic"), report.Numbers("Share of "+report.PostsIn(language)),
		report.Numbers("With each account counted once"), report.Numbers("Posts"))
	for _, t := range report.First(s.view.topics(s.Tags), s.view.topicRows()) {
		label := report.TopicLabel(t.Tag, language)
		if s.inQuery(t) {
			label += " (in the query)"
		}
		table.Add(report.Text(label), report.Percent(t.Share).Entry(),
			shareEntry(s.PerAccount.Tags, t.Name), counts(t.Share))
	}
	return table.String()
}

// SmallerTopics counts the topics that the table has no room for.
func (s *search) SmallerTopics() int { return max(0, len(s.view.topics(s.Tags))-s.view.topicRows()) }

// An absence is some topics that lack a figure for one reason.
type absence struct {
	Reason string
	labels []string
}

// Topics names them.
func (a absence) Topics() string { return report.List(a.labels, mostNamed) }

// Unshown lists the topics that have no share, by the reason.
func (s *search) Unshown() []absence {
	var all []absence
	for _, tag := range s.view.Method.Tags {
		share := s.Tags[tag.Name]
		if share.Known() {
			continue
		}
		at := slices.IndexFunc(all, func(a absence) bool { return a.Reason == share.Withheld })
		if at < 0 {
			at = len(all)
			all = append(all, absence{Reason: share.Withheld})
		}
		all[at].labels = append(all[at].labels, tag.Label)
	}
	return all
}

// A checked topic is one for which posts were labelled.
type checked struct {
	summary.Tag
	summary.Accuracy
	// Command draws the posts that are still needed.
	Command string
}

// Checked lists the topics for which posts were labelled.
func (s *search) Checked() []checked {
	var all []checked
	for _, tag := range s.view.Method.Tags {
		accuracy, ok := s.Labels[tag.Name]
		if !ok {
			continue
		}
		command := fmt.Sprintf("xstudy label %s --size %d", s.view.Folder(), accuracy.MoreNeeded)
		if accuracy.MoreOfTag {
			command += " --tag " + tag.Name
		}
		all = append(all, checked{tag, accuracy, command})
	}
	return report.First(all, s.view.topicRows())
}

// LabelTable says how well the keywords agree with the labels.
func (s *search) LabelTable() string {
	table := report.NewTable(report.Words("Topic"), report.Numbers("Labelled"), report.Numbers("Precision"),
		report.Numbers("Recall"), report.Numbers("Corrected share"))
	for _, c := range s.Checked() {
		table.Add(report.Text(c.Label), report.Count(c.Labelled).Entry(), report.Percent(c.Precision).Entry(),
			report.Percent(c.Recall).Entry(), report.Percent(c.Corrected).Entry())
	}
	return table.String()
}

// Groups shows how the tags of each group divide it.
func (v *view) Groups() []report.Section {
	const mostGroups = 6
	var sections []report.Section
	for _, s := range v.Described {
		var groups []string
		members := map[string][]topic{}
		for _, t := range v.topics(s.Groups) {
			if members[t.Group] == nil {
				groups = append(groups, t.Group)
			}
			members[t.Group] = append(members[t.Group], t)
		}
		slices.Sort(groups)
		var blocks []string
		for i, group := range report.First(groups, mostGroups) {
			blocks = append(blocks, s.group(i+1, group, report.First(members[group], mostBars))...)
		}
		sections = report.AddSection(sections, s.Name, len(v.Found), blocks...)
	}
	return sections
}

func (s *search) group(number int, name string, members []topic) []string {
	table := report.NewTable(report.Words("Topic"), report.Numbers("Share of the mentions of "+name))
	var bars []chart.Bar
	for _, t := range members {
		table.Add(report.Text(t.Label), report.Percent(t.Share).Entry())
		if s.charted {
			bars = append(bars, report.Percent(t.Share).Bar(t.Label))
		}
	}
	title := fmt.Sprintf("%s: share of the mentions of %s", s.Name, name)
	return []string{s.view.doc.Bars(fmt.Sprintf("group-%d-%s", number, s.Name), title, bars), table.String()}
}

// An account is an organization's timeline.
type account struct {
	*summary.Organization
	Handle string

	view *view
}

// TopicTable gives the topics that any of the account's posts was on.
func (a account) TopicTable() string {
	language := a.view.Method.Language
	table := report.NewTable(report.Words("Topic"), report.Numbers("Share of its "+report.PostsIn(language)),
		report.Numbers("Posts"))
	for _, t := range report.First(a.view.topics(a.Tags), a.view.topicRows()) {
		if t.Share.Value > 0 {
			table.Add(report.Text(report.TopicLabel(t.Tag, language)), report.Percent(t.Share).Entry(), counts(t.Share))
		}
	}
	return table.String()
}

// Missed names the topics that none of the account's posts was on.
func (a account) Missed() string {
	var labels []string
	for _, t := range a.view.topics(a.Tags) {
		if t.Share.Value == 0 {
			labels = append(labels, "*"+page.Text(report.TopicLabel(t.Tag, a.view.Method.Language))+"*")
		}
	}
	return report.List(labels, mostNamed)
}

// EngagementTable gives the account's percentiles.
func (a account) EngagementTable() string { return engagementTable(&a.Sample) }

// Basis is the language of the posts that the shares are of. It is empty if they are of all the search's posts.
func (s *search) Basis() string {
	if !s.InLanguage.Known() || s.InLanguage.Value == 1 {
		return ""
	}
	return s.view.Method.Language
}
