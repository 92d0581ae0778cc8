package classify

import (
	"slices"

	"xstudy/collect/order"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// weigh sets how many posts each copy stands for in its sample's rates: 0 for a stray, and more than 1 on a sampled day.
func weigh(run *store.Run, pages []*store.Attempt, found *copies) {
	for rest := found.copies; len(rest) > 0; {
		// A chain is a collected sample, or one list of an imported one.
		first, size := &rest[0], 1
		for size < len(rest) && rest[size].list == first.list && (rest[size].page == rest[size-1].page || pages[rest[size].page].Sample == pages[first.page].Sample) {
			size++
		}
		weighChain(rest[:size], run.Outcome(pages[first.page].Sample), run.Source == store.FromImport)
		rest = rest[size:]
	}
}

func weighChain(chain []postCopy, outcome *store.Outcome, imported bool) {
	for i := range chain {
		c := &chain[i]
		switch day := calendar.DayOf(c.row.Time); {
		case outcome.Window.Days() > 0 && !outcome.Window.Contains(day):
		case outcome.ByDay():
			_, c.weight = outcome.Days[day-outcome.Window.From].Locate(c.row.Time)
		default:
			c.weight = 1
		}
	}
	if outcome.Kind != queries.Top && !outcome.ByDay() && !newestFirst(chain) {
		unweighStrays(chain, imported)
	}
}

func newestFirst(chain []postCopy) bool {
	for i := 1; i < len(chain); i++ {
		if chain[i].row.Time > chain[i-1].row.Time {
			return false
		}
	}
	return true
}

// unweighStrays judges each post by its first appearance. A saved list that is sorted some other way has no strays.
func unweighStrays(chain []postCopy, imported bool) {
	first := make(map[uint64]int, len(chain))
	var times []int64
	for i := range chain {
		if _, seen := first[chain[i].id]; !seen {
			first[chain[i].id], times = len(times), append(times, chain[i].row.Time)
		}
	}
	kept := order.NewestFirst(times)
	strays := len(slices.DeleteFunc(slices.Clone(kept), func(inOrder bool) bool { return inOrder }))
	if imported && strays*10 > len(kept) {
		return
	}
	for i := range chain {
		if !kept[first[chain[i].id]] {
			chain[i].weight = 0
		}
	}
}
