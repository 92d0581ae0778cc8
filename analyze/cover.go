package analyze

import (
	"math"
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/queries"
)

const (
	// fewestBins is how many bins a short time is cut into, to show its bursts.
	fewestBins = 8
	// fewestDayBins is the shortest window whose days serve as bins.
	fewestDayBins = 4
)

// A cover is the time that a sample speaks for: some whole days, or else one stretch.
type cover struct {
	byDay bool
	days  []queries.Day
	// from is the oldest post's second, which is not part of the stretch: that post only marks where reading stopped.
	from, to int64
}

// length is in days.
func (c cover) length() float64 {
	if c.byDay {
		return float64(len(c.days))
	}
	return float64(max(0, c.to-c.from)) / queries.DaySeconds
}

func (c cover) holds(day queries.Day) bool {
	if c.byDay {
		_, found := slices.BinarySearch(c.days, day)
		return found
	}
	return c.from < day.Unix() && (day+1).Unix() <= c.to
}

// and is the time that both cover. A sampled day cannot be cut, so with a window it is made of whole days.
func (c cover) and(other cover) cover {
	switch {
	case c.byDay:
		return cover{byDay: true, days: slices.DeleteFunc(slices.Clone(c.days), func(day queries.Day) bool { return !other.holds(day) })}
	case other.byDay:
		return other.and(c)
	}
	return cover{from: max(c.from, other.from), to: min(c.to, other.to)}
}

// window is the days that a cover of some length touches. It gives no post's exact time away.
func (c cover) window() queries.Window {
	if c.byDay {
		return queries.Window{From: c.days[0], To: c.days[len(c.days)-1] + 1}
	}
	return queries.Window{From: queries.DayOf(c.from), To: queries.DayOf(c.to) + 1}
}

// series bins the posts that lie in a cover of some length.
func (c cover) series(p *population) estimate.Series {
	bins, binOf := c.bins()
	series := estimate.Series{Bins: make([]float64, bins)}
	for at, m := range p.members {
		if bin, ok := binOf(p.row(at).Time); ok {
			series.Bins[bin] += m.Weight
			series.Seen++
		}
	}
	return series
}

func (c cover) bins() (count int, binOf func(at int64) (int, bool)) {
	if !c.byDay {
		count = max(fewestBins, int(math.Round(c.length())))
		return count, func(at int64) (int, bool) {
			return int((at - c.from - 1) * int64(count) / (c.to - c.from)), c.from < at && at <= c.to
		}
	}
	perDay := 1
	if len(c.days) < fewestDayBins {
		perDay = (fewestBins + len(c.days) - 1) / len(c.days)
	}
	return perDay * len(c.days), func(at int64) (int, bool) {
		day, found := slices.BinarySearch(c.days, queries.DayOf(at))
		return day*perDay + int(at%queries.DaySeconds)*perDay/queries.DaySeconds, found
	}
}
