package analyze

import (
	"fmt"
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/store"
)

// notes say, for readers of the summary, what is missing from it or assumed in it.
type notes []string

func (n *notes) add(applies bool, format string, args ...any) {
	if applies {
		*n = append(*n, fmt.Sprintf(format, args...))
	}
}

func (a *analysis) notes(s *summary.Summary) []string {
	n := notes{}
	n.add(s.Source == store.FromSimulator, "The data is simulated: no figure says anything about X.")
	n.add(s.Source == store.FromImport, "The posts were imported. Nothing shows that the files hold every post, "+
		"so volumes are lower bounds, and the cost is an estimate at the list rate.")
	n.add(a.run.ImportProblems > 0, "Some saved files held errors, or were cut off or broken (places: %d), "+
		"so posts may be missing.", a.run.ImportProblems)
	for i, reading := range s.Method.Samples {
		n.addReading(reading, a.samples[i].stored)
	}
	for _, search := range a.study.Searches {
		n.addSearch(search.Name, s.Searches[search.Name])
	}
	n.add(s.Method.Excluded > 0, "Posts dropped by exclude_authors: %d.", s.Method.Excluded)
	n.add(s.Method.Erased > 0, "Posts erased on request: %d. What they cost stays on the bill.", s.Method.Erased)
	return append(n, a.mask.Notes()...)
}

func (n *notes) addReading(r summary.Reading, stored *table.Sample) {
	gaps := len(stored.Span.Gaps)
	cut := !r.Stop.Whole()
	n.add(cut && r.Days.All == 0, "%s was cut short at %d posts: %s.", r.Name, r.Posts, r.Stop.Reason())
	n.add(cut && r.Days.All > 0, "%s lacks %d of its %d days: %s.", r.Name, r.Days.Unread, r.Days.All, r.Stop.Reason())
	n.add(gaps > 0, "%s: the saved files skip some time, which is left out of rates and not counted as silence "+
		"(gaps: %d).", r.Name, gaps)
	const fewestOverlapping, leastMissed = 20, 0.02
	overlap := stored.Overlap
	n.add(overlap.Posts >= fewestOverlapping && overlap.Missed >= leastMissed, "%s: where saved files overlap, each lacks "+
		"about %.0f%% of the posts that they hold together, so the other times probably lack as many.", r.Name, 100*overlap.Missed)
	inWindow := r.Window.Days() > 0
	n.add(r.Strays > 0 && !inWindow, "%s: posts left out of rates and spans for being out of order, or far from "+
		"the rest: %d.", r.Name, r.Strays)
	n.add(r.Strays > 0 && inWindow, "%s: posts left out for lying outside the time that was read in full: %d.",
		r.Name, r.Strays)
}

func (n *notes) addSearch(name string, found *summary.Search) {
	if found == nil {
		n.add(true, "The run has no sample of the search %s.", name)
		return
	}
	n.add(found.Authors.Withheld == estimate.NotInData, "The posts of %s name no authors, so the privacy rules count "+
		"posts instead, and cannot tell if a few people wrote them all.", name)
	late := found.Latest != nil && slices.ContainsFunc(found.Latest.Days, summary.Day.Late)
	n.add(late, "Some days of %s were read over a month late. Search returns less of the past as it ages, "+
		"which can look like growth.", name)
}
