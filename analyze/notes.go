package analyze

import (
	"fmt"
	"slices"

	"xstudy/analyze/summary"
	"xstudy/collect/store"
)

// notes say, for readers of the summary, what is missing from it or assumed in it.
func (a *analysis) notes(s *summary.Summary) []string {
	notes := []string{}
	add := func(applies bool, format string, args ...any) {
		if applies {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	add(s.Source == store.FromSimulator, "The data is simulated: no figure says anything about X.")
	add(s.Source == store.FromImport, "The posts were imported and have no fetch times. Each sample is assumed to cover its own span, but for any gaps named here, and its cost is an estimate at the list rate.")
	add(a.run.ImportProblems > 0, "Some saved files held errors, or were cut off or broken (places: %d), so posts may be missing.", a.run.ImportProblems)
	for _, r := range s.Method.Samples {
		add(!r.Stop.Whole() && r.Days.All == 0, "%s was cut short at %d posts: %s.", r.Name, r.Posts, r.Stop.Reason())
		add(!r.Stop.Whole() && r.Days.All > 0, "%s lacks %d of its %d days: %s.", r.Name, r.Days.Unread, r.Days.All, r.Stop.Reason())
		gaps := len(a.table.Origin.Gaps[r.Name])
		add(gaps > 0, "%s: the saved files skip some time, which is left out of rates and not counted as silence (gaps: %d).", r.Name, gaps)
		add(r.Strays > 0 && r.Window.Days() == 0, "%s: posts left out of rates and spans for being out of order: %d.", r.Name, r.Strays)
		add(r.Strays > 0 && r.Window.Days() > 0, "%s: posts left out for lying outside the time that was read in full: %d.", r.Name, r.Strays)
	}
	for _, search := range a.study.Searches {
		found := s.Searches[search.Name]
		add(found == nil, "The run has no sample of the search %s.", search.Name)
		add(found != nil && found.Authors.Withheld == summary.NotInData,
			"The posts of %s name no authors, so the privacy rules count posts instead, and cannot tell if a few people wrote them all.", search.Name)
		add(found != nil && found.Latest != nil && slices.ContainsFunc(found.Latest.Days, summary.Day.Late),
			"Some days of %s were read over a month late. Search returns less of the past as it ages, which can look like growth.", search.Name)
	}
	add(s.Method.Excluded > 0, "Posts dropped by exclude_authors: %d.", s.Method.Excluded)
	add(s.Method.Erased > 0, "Posts erased on request: %d. What they cost stays on the bill.", s.Method.Erased)
	return notes
}
