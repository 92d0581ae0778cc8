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

// findGaps records the time that an import's files skip, as when they were saved on different dates.
func (r *Result) findGaps(found *copies) {
	for _, sample := range r.Table.Samples {
		if r.run.Outcome(sample.Name).Kind == queries.Top {
			continue
		}
		var times []int64
		for _, m := range slices.Backward(sample.Members) {
			if m.Weight > 0 {
				times = append(times, r.Table.Rows[m.Row].Time)
			}
		}
		var reached int64
		for i, list := range r.listSpans(found, sample.Name) {
			if gap := (table.Gap{From: reached, To: list.oldest}); i > 0 && unexplained(gap, times) {
				if r.Table.Origin.Gaps == nil {
					r.Table.Origin.Gaps = map[string][]table.Gap{}
				}
				r.Table.Origin.Gaps[sample.Name] = append(r.Table.Origin.Gaps[sample.Name], gap)
			}
			reached = max(reached, list.newest)
		}
	}
}

type span struct{ oldest, newest int64 }

// listSpans gives the time of each of a sample's saved lists, without its strays, oldest first.
func (r *Result) listSpans(found *copies, sample string) []span {
	lists := map[uint64]span{}
	for i := range found.copies {
		c := &found.copies[i]
		if c.weight == 0 || r.pages[c.page].Sample != sample {
			continue
		}
		at := c.row.Time
		if list, seen := lists[c.list]; seen {
			lists[c.list] = span{min(list.oldest, at), max(list.newest, at)}
		} else {
			lists[c.list] = span{at, at}
		}
	}
	return slices.SortedFunc(maps.Values(lists), func(a, b span) int { return cmp.Compare(a.oldest, b.oldest) })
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
