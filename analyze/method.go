package analyze

import (
	"slices"
	"strings"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/keyword"
	"xstudy/collect/store"
	"xstudy/queries"
)

func (a *analysis) method() summary.Method {
	method := summary.Method{
		Confidence: estimate.Confidence, Language: a.study.Language, MinAuthors: a.study.MinAuthors,
		Excluded: a.table.Origin.Excluded, Erased: a.run.Erased, Searches: []string{}, Organizations: []string{}, Tags: []summary.Tag{},
	}
	for i := range a.run.Samples {
		method.Samples = append(method.Samples, a.reading(&a.run.Samples[i]))
	}
	for _, tag := range a.study.Tags {
		method.Tags = append(method.Tags, summary.Tag{
			Name: tag.Name, Label: a.study.Mask(tag.Label), Language: tag.Language,
			Keywords: a.maskAll(tag.Keywords), Except: a.maskAll(tag.Except),
			Fingerprint: fingerprint(tag.Name, strings.Join([]string{tag.Language, canonical(tag.Keywords), canonical(tag.Except)}, "\n\n")),
		})
	}
	return method
}

func (a *analysis) reading(outcome *store.Outcome) summary.Reading {
	posts := len(a.members[outcome.Name])
	reading := summary.Reading{
		Name: outcome.Name, Kind: outcome.Kind, Pages: outcome.Pages, Window: outcome.Window,
		Posts: posts, Strays: posts - len(a.weighed(outcome)), Stop: outcome.Stop,
	}
	for _, day := range outcome.Days {
		if reading.Days.All++; day.ReusedFrom != "" {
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

func (a *analysis) maskAll(texts []string) []string {
	var masked []string
	for _, text := range texts {
		masked = append(masked, a.study.Mask(text))
	}
	return masked
}

// canonical is the same for lists that differ only in order, letter case or repeats.
func canonical(keywords []string) string {
	normal := make([]string, len(keywords))
	for i, word := range keywords {
		normal[i] = keyword.Normalize(word)
	}
	slices.Sort(normal)
	return strings.Join(slices.Compact(normal), "\n")
}

// fingerprint tells one query or keyword list from another across runs, whatever else in the study changes.
// An account in the text adds only one byte, which nearly always shows an edit and cannot be searched for the account.
// The name then counts too, since one byte would confuse two searches.
func fingerprint(name, text string) string {
	public := new(queries.Study).Mask(text)
	if public != text {
		public += name
	}
	return store.Digest([]byte(public))[:10] + store.Digest([]byte(text))[:2]
}

func (a *analysis) queryTags(query string) []string {
	var names []string
	hits := a.scanner.Match(query)
	for tag := range hits.All() {
		names = append(names, a.study.Tags[tag].Name)
	}
	return names
}

func (a *analysis) inputs() summary.Inputs {
	origin := a.table.Origin
	inputs := summary.Inputs{Pages: origin.Pages, Study: origin.Study, Sheet: origin.Sheet}
	private := len(a.study.ExcludeAuthors) > 0 || slices.ContainsFunc(a.study.Searches, func(s queries.Search) bool { return a.study.Mask(s.Query) != s.Query })
	if private {
		salt := a.run.Started.String()
		if pages := a.attempts.Pages(); len(pages) > 0 {
			salt += pages[0].SHA256
		}
		inputs.Study = store.Digest([]byte(salt + origin.Study))
	}
	return inputs
}
