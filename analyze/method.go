package analyze

import (
	"fmt"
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
			Fingerprint: a.fingerprint(strings.Join([]string{tag.Language, canonical(tag.Keywords), canonical(tag.Except)}, "\n\n")),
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

// fingerprint tells one query or keyword list from another across runs. What is masked adds only one byte, which
// nearly always shows an edit and cannot be searched for the account.
func (a *analysis) fingerprint(text string) string {
	return store.Digest([]byte(a.study.Mask(text)))[:10] + store.Digest([]byte(text))[:2]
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

// notes say, for readers of the summary, what is missing from it or assumed in it.
func (a *analysis) notes(s *summary.Summary) []string {
	notes := []string{}
	add := func(applies bool, format string, args ...any) {
		if applies {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	add(s.Source == store.FromSimulator, "The data is simulated: no figure says anything about X.")
	add(s.Source == store.FromImport, "The posts were imported and have no fetch times. Each sample is assumed to cover its own span, with no gaps, and its cost is an estimate at the list rate.")
	add(a.run.ImportProblems > 0, "Some saved files held errors, or were cut off or broken (places: %d), so posts may be missing.", a.run.ImportProblems)
	for _, r := range s.Method.Samples {
		add(!r.Stop.Whole() && r.Days.All == 0, "%s was cut short at %d posts: %s.", r.Name, r.Posts, r.Stop.Reason())
		add(!r.Stop.Whole() && r.Days.All > 0, "%s lacks %d of its %d days: %s.", r.Name, r.Days.Unread, r.Days.All, r.Stop.Reason())
		add(r.Strays > 0 && r.Window.Days() == 0, "%s: posts left out of rates and spans for being out of order: %d.", r.Name, r.Strays)
		add(r.Strays > 0 && r.Window.Days() > 0, "%s: posts left out for lying outside the time that was read in full: %d.", r.Name, r.Strays)
	}
	for _, search := range a.study.Searches {
		found := s.Searches[search.Name]
		add(found == nil, "The run has no sample of the search %s.", search.Name)
		add(found != nil && found.Latest != nil && slices.ContainsFunc(found.Latest.Days, summary.Day.Late),
			"Some days of %s were read over a month late. Search returns less of the past as it ages, which can look like growth.", search.Name)
	}
	add(s.Method.Excluded > 0, "Posts dropped by exclude_authors: %d.", s.Method.Excluded)
	add(s.Method.Erased > 0, "Posts erased on request: %d. What they cost stays on the bill.", s.Method.Erased)
	return notes
}
