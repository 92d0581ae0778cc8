package collect

import (
	"slices"

	"github.com/montanaflynn/stats"

	"xstudy/collect/store"
)

const (
	// A topic with this many posts on a usual day, and busyNeighbour on the days either side, does not fall silent by chance.
	busyUsual     = 15
	busyNeighbour = 10
	// A longer silence at a window's edge may be a topic's birth or end.
	longestEdgeOutage = 3
)

// doubtEmptyDays marks empty days among busy ones as missing: search has outages that look like silence.
func doubtEmptyDays(days []store.Day) {
	var known []*store.Day
	for i := range days {
		if days[i].How.Whole() {
			known = append(known, &days[i])
		}
	}
	for from := 0; from < len(known); from++ {
		to := from
		for to < len(known) && known[to].Posts == 0 {
			to++
		}
		if to > from && isOutage(known[:from], known[to:], to-from) {
			for _, day := range known[from:to] {
				day.How, day.Stop = store.Missing, store.EmptyDay
			}
		}
		from = to
	}
}

func isOutage(before, after []*store.Day, length int) bool {
	if len(before) > 0 && before[len(before)-1].Posts < busyNeighbour || len(after) > 0 && after[0].Posts < busyNeighbour {
		return false
	}
	if (len(before) == 0 || len(after) == 0) && length > longestEdgeOutage {
		return false
	}
	var nearby []float64
	for _, day := range slices.Concat(before[max(0, len(before)-14):], after[:min(len(after), 14)]) {
		nearby = append(nearby, day.Posts)
	}
	usual, err := stats.Median(nearby)
	return err == nil && usual >= busyUsual
}
