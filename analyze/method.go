package analyze

import (
	"xstudy/analyze/estimate"
	"xstudy/analyze/rules"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
)

func (a *analysis) method() summary.Method {
	method := summary.Method{
		Confidence:    estimate.Confidence,
		Language:      a.study.Language,
		MinAuthors:    a.study.MinAuthors,
		Excluded:      a.table.Origin.Excluded,
		Erased:        a.run.Erased,
		Searches:      []string{},
		Organizations: []string{},
		Tags:          rules.Tags(a.key, a.study, a.mask),
		ExcludeTags:   a.study.ExcludeTags,
		Events:        rules.Events(a.study, a.mask),
	}
	for _, search := range a.searches {
		method.Searches = append(method.Searches, search.name)
	}
	for _, sample := range a.samples {
		method.Samples = append(method.Samples, a.reading(sample))
		if a.isListed(sample) {
			method.Organizations = append(method.Organizations, sample.Query)
		}
	}
	return method
}

func (a *analysis) reading(s *sample) summary.Reading {
	reading := summary.Reading{
		Name:   a.shownName(s),
		Kind:   s.Kind,
		Pages:  s.Pages,
		Window: s.Window,
		Posts:  len(s.stored.Members),
		Strays: len(s.stored.Members) - s.weighed.Len(),
		Stop:   s.Stop,
	}
	reading.Days.All = len(s.Days)
	for _, day := range s.Days {
		if day.ReusedFrom != "" {
			reading.Days.Reused++
		}
		switch day.How {
		case store.Counted:
			reading.Days.Counted++
		case store.Sampled:
			reading.Days.Sampled++
		default:
			reading.Days.Unread++
		}
	}
	return reading
}

// queryTags are the tags that a query's own words would get.
func (a *analysis) queryTags(query string) []string {
	var names []string
	hits := a.matcher.Scanner().Match(query)
	for tag := range hits.All() {
		names = append(names, a.study.Tags[tag].Name)
	}
	return names
}

// inputs salts the study file's digest wherever a report hides some of that file, so that it cannot confirm a guess.
func (a *analysis) inputs() summary.Inputs {
	origin := a.table.Origin
	inputs := summary.Inputs{Pages: origin.Pages, Study: origin.Study, Sheet: origin.Sheet}
	source := string(a.study.Source)
	if len(a.study.ExcludeAuthors) > 0 || a.mask.Text(source) != source {
		salt := a.key
		if pages := a.attempts.Pages(); len(pages) > 0 {
			salt += pages[0].SHA256
		}
		inputs.Study = store.Digest([]byte(salt + origin.Study))
	}
	return inputs
}
