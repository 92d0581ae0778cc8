package trend

import (
	"cmp"
	"slices"

	"xstudy/analyze/finding"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

func (b *builder) findings(searches []*search) ([]summary.Finding, error) {
	all := []summary.Finding{}
	var end calendar.Day
	for _, s := range searches {
		found, err := finding.OverTime(finding.Search{
			Name:       s.name,
			Days:       s.plain,
			Periods:    s.periods,
			Breaks:     s.ruleChanges(),
			MinAuthors: b.trend.MinAuthors,
			Evidence:   s.evidence,
		}, b.trend.Tags, b.trend.Events)
		if err != nil {
			return nil, err
		}
		all = append(all, b.joinFindings(s, found)...)
		end = max(end, s.window().To)
	}
	finding.Rank(all, end)
	return all, nil
}

// joinFindings gives each finding the id that it was published with. Those about days whose pages are gone stay as
// they were published.
func (b *builder) joinFindings(s *search, found []summary.Finding) []summary.Finding {
	var published []summary.Finding
	for _, old := range b.published.Findings {
		tag := slices.IndexFunc(b.trend.Tags, func(tag summary.Tag) bool { return tag.Name == old.Name })
		if old.Search == s.name && (old.Kind != summary.TopicChange || tag >= 0) {
			published = append(published, old)
		}
	}
	// One that has the id of a published finding has the first claim on it.
	isPublished := func(f summary.Finding) int {
		return min(0, slices.IndexFunc(published, func(old summary.Finding) bool { return old.ID == f.ID }))
	}
	slices.SortStableFunc(found, func(a, b summary.Finding) int { return cmp.Compare(isPublished(b), isPublished(a)) })

	var joined []summary.Finding
	for _, f := range found {
		at := slices.IndexFunc(published, func(old summary.Finding) bool { return old.ID == f.ID })
		if at < 0 {
			at = slices.IndexFunc(published, func(old summary.Finding) bool { return finding.Same(old, f) })
		}
		switch {
		case at >= 0 && s.gone[published[at].From]:
			continue
		case at >= 0:
			f.ID = published[at].ID
			published = slices.Delete(published, at, at+1)
		case f.Name != "" && s.gone[f.To-1] && b.published.Format == store.Format:
			// These periods were tested while their pages showed how much their days differ, and gave nothing.
			continue
		}
		joined = append(joined, f)
	}
	return append(joined, slices.DeleteFunc(published, func(old summary.Finding) bool { return !s.gone[old.From] })...)
}
