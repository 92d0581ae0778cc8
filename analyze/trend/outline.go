package trend

import (
	"fmt"
	"slices"

	"xstudy/analyze/disclose"
	"xstudy/analyze/rules"
	"xstudy/analyze/summary"
	"xstudy/classify/history"
	"xstudy/collect/store"
	"xstudy/queries"
)

// An outline is what the trend takes from the study. Its text is masked.
type outline struct {
	question   string
	minAuthors int
	// searches are those that have a Latest sample, in order.
	searches []string
	// rules has the fingerprint of each search's query and filters. It is empty where there is no study.
	rules map[string]string
	// erasures is how many requests to forget are part of those rules.
	erasures int
	ratios   []queries.Ratio
	tags     []summary.Tag
	events   []summary.Event
	notes    []string
}

func (b *builder) outline(past *history.History) (*outline, error) {
	if b.study == nil {
		o := b.published.outline()
		o.erasures = b.published.Erasures
		return o, nil
	}
	erasures, err := b.erasures()
	if err != nil {
		return nil, err
	}
	key, err := b.ws.Key(b.study)
	if err != nil {
		return nil, err
	}
	mask, err := disclose.Load(b.ws, b.study, past.Names())
	if err != nil {
		return nil, err
	}
	o := &outline{
		question:   mask.Text(b.study.Question),
		minAuthors: b.study.MinAuthors,
		rules:      map[string]string{},
		erasures:   erasures,
		ratios:     b.study.Ratios,
		tags:       rules.Tags(key, b.study, mask),
		events:     rules.Events(b.study, mask),
		notes:      mask.Notes(),
	}
	fingerprints := rules.New(key, b.study, mask)
	for _, search := range b.study.Searches {
		if !search.Windowed() && search.LatestPages == 0 && len(past.Days(search.Name)) == 0 {
			continue
		}
		o.searches = append(o.searches, search.Name)
		o.rules[search.Name] = withErasures(fingerprints.Search(search.Query, search.Require), erasures)
		overlap := past.Overlap(search.Name)
		const fewestOverlapping, leastMissed = 20, 0.02
		if overlap.Posts >= fewestOverlapping && overlap.Missed >= leastMissed {
			o.notes = append(o.notes, fmt.Sprintf("%s: where saved files overlap, each lacks about %.0f%% of "+
				"the posts that they hold together, so the other times probably lack as many.",
				search.Name, 100*overlap.Missed))
		}
	}
	return o, nil
}

// outline is that of the newest summary, unless the trend has already taken it in.
func (p *published) outline() *outline {
	unread := p.unread()
	if len(unread) == 0 {
		o := &outline{question: p.Question, minAuthors: p.MinAuthors, tags: p.Tags, events: p.Events, notes: p.Notes}
		o.searches = slices.DeleteFunc(slices.Clone(p.Searches), func(name string) bool {
			return slices.Contains(p.Retired, name)
		})
		for _, ratio := range p.Ratios {
			o.ratios = append(o.ratios, queries.Ratio{Of: ratio.Of, To: ratio.To})
		}
		return o
	}
	newest := unread[len(unread)-1]
	method := newest.Method
	o := &outline{question: newest.Question, minAuthors: method.MinAuthors, tags: method.Tags, events: method.Events}
	o.rules = map[string]string{}
	for _, name := range method.Searches {
		if newest.Searches[name].Latest != nil {
			o.searches = append(o.searches, name)
			o.rules[name] = p.rulesOf(newest.Searches[name])
		}
	}
	for _, ratio := range newest.Ratios {
		o.ratios = append(o.ratios, queries.Ratio{Of: ratio.Of, To: ratio.To})
	}
	return o
}

// nameNow is what the study now calls a search that was published with these rules, so that renaming loses nothing.
func (o *outline) nameNow(name, fingerprint string) string {
	if o.rules[name] == fingerprint {
		return name
	}
	at := slices.IndexFunc(o.searches, func(other string) bool {
		return fingerprint != "" && o.rules[other] == fingerprint
	})
	if at < 0 {
		return name
	}
	return o.searches[at]
}

// figureRules gives the fingerprint of each figure of a search, from its measure and name.
func (o *outline) figureRules(search string) func(summary.Figure) string {
	groups := map[string][]string{}
	for _, tag := range o.tags {
		groups[tag.Group] = append(groups[tag.Group], tag.Fingerprint)
	}
	own := o.rules[search]
	ofTag := map[string]string{}
	ofGroup := map[string]string{}
	for _, tag := range o.tags {
		ofTag[tag.Name] = rules.Combine(own, tag.Fingerprint)
		if tag.Group != "" {
			members := slices.Sorted(slices.Values(groups[tag.Group]))
			ofGroup[tag.Name] = rules.Combine(append(members, ofTag[tag.Name])...)
		}
	}
	return func(figure summary.Figure) string {
		switch {
		case figure.Measure == summary.GroupShare:
			return ofGroup[figure.Name]
		case aboutTag(figure.Measure):
			return ofTag[figure.Name]
		}
		return own
	}
}

func aboutTag(measure summary.Measure) bool {
	return slices.Contains([]summary.Measure{
		summary.TagPosts, summary.TagShare, summary.GroupShare, summary.PerAccountShare,
	}, measure)
}

// describe starts the trend with the study's text.
func (b *builder) describe(current *outline, searches []*search) *summary.Trend {
	t := &summary.Trend{
		Format:     store.Format,
		Study:      b.name,
		Question:   current.question,
		MinAuthors: current.minAuthors,
		Erasures:   current.erasures,
		Notes:      current.notes,
		Tags:       slices.Clone(current.tags),
		Events:     slices.Clone(current.events),
		Series:     map[string][]summary.TrendDay{},
		Changes:    map[string]summary.Change{},
		Periods:    map[string][]summary.Period{},
	}
	if b.study == nil || !slices.ContainsFunc(searches, func(s *search) bool { return len(s.gone) > 0 }) {
		return t
	}
	old := b.published.outline()
	if !slices.ContainsFunc(searches, (*search).hasPages) {
		t.Notes = old.notes
	}
	b.keepMasked(t, old)
	// A tag that the study has dropped keeps its label while it has figures.
	for _, tag := range old.tags {
		known := slices.ContainsFunc(t.Tags, func(now summary.Tag) bool { return now.Name == tag.Name })
		if !known && slices.ContainsFunc(searches, func(s *search) bool { return s.hasTag(tag.Name) }) {
			t.Tags = append(t.Tags, tag)
		}
	}
	return t
}
