package classify

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"xstudy/classify/table"
	"xstudy/queries"
)

// A silence between saved lists is a gap if it lasts an hour, and would hold gapPosts posts at the pace of the
// pacePosts on its slower side. The joints between one chain's pages are far shorter.
const (
	shortestGap = 3600
	gapPosts    = 20
	pacePosts   = 10
)

// findGaps gives, by sample, the time that an import's files skip, as when they were saved on different dates.
func (r *Result) findGaps(found *copies) map[string][]table.Gap {
	gaps, lists := map[string][]table.Gap{}, r.listSpans(found)
	for _, sample := range r.Table.Samples {
		if r.run.Outcome(sample.Name).Kind == queries.Top {
			continue
		}
		times := make([]int64, 0, len(sample.Members))
		for _, m := range slices.Backward(sample.Members) {
			if m.Weight > 0 {
				times = append(times, r.Table.Rows[m.Row].Time)
			}
		}
		var reached int64
		for i, list := range lists[sample.Name] {
			if gap := (table.Gap{From: reached, To: list.oldest}); i > 0 && unexplained(gap, times) {
				gaps[sample.Name] = append(gaps[sample.Name], gap)
			}
			reached = max(reached, list.newest)
		}
	}
	return gaps
}

// A listSpan is the time of one saved list, without its strays.
type listSpan struct {
	sample         string
	oldest, newest int64
}

// listSpans gives each sample's lists, oldest first.
func (r *Result) listSpans(found *copies) map[string][]*listSpan {
	lists := map[uint64]*listSpan{}
	for i := range found.copies {
		c := &found.copies[i]
		if c.weight == 0 {
			continue
		}
		if list, at := lists[c.list], c.row.Time; list == nil {
			lists[c.list] = &listSpan{r.pages[c.page].Sample, at, at}
		} else {
			list.oldest, list.newest = min(list.oldest, at), max(list.newest, at)
		}
	}
	bySample := map[string][]*listSpan{}
	for _, list := range slices.SortedFunc(maps.Values(lists), func(a, b *listSpan) int { return cmp.Compare(a.oldest, b.oldest) }) {
		bySample[list.sample] = append(bySample[list.sample], list)
	}
	return bySample
}

// unexplained reports whether a silence is too long for the posts around it, whose times are given in order.
func unexplained(silence table.Gap, times []int64) bool {
	length := silence.To - silence.From
	next := sort.Search(len(times), func(i int) bool { return times[i] > silence.From })
	if length < shortestGap || next < pacePosts || len(times)-next < pacePosts {
		return false
	}
	before, after := times[next-1]-times[next-pacePosts], times[next+pacePosts-1]-times[next]
	// Posts that share one moment, as with dates that lack a time, set no pace.
	return min(before, after) > 0 && length*(pacePosts-1) >= gapPosts*max(before, after)
}
