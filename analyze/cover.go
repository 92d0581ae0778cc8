package analyze

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"xstudy/analyze/estimate"
	"xstudy/classify/table"
	"xstudy/queries/calendar"
)

const (
	// fewestBins is how many bins a short time is cut into, to show its bursts.
	fewestBins = 8
	// fewestDayBins is the shortest window whose days serve as bins.
	fewestDayBins = 4
)

// A cover is the time that a sample speaks for: some whole days, or else one stretch less its gaps.
type cover struct {
	byDay bool
	days  []calendar.Day
	// from is the oldest post's second, which is not part of the stretch: that post only marks where reading stopped.
	from, to int64
	// gaps lie inside the stretch, in order and apart.
	gaps []table.Gap
}

// stretch covers from..to but for some gaps, which may overlap it and each other.
func stretch(from, to int64, gaps []table.Gap) cover {
	c := cover{from: from, to: to}
	for _, gap := range slices.SortedFunc(slices.Values(gaps), func(a, b table.Gap) int { return cmp.Compare(a.From, b.From) }) {
		switch last := len(c.gaps) - 1; {
		case gap.From <= c.from:
			c.from = max(c.from, gap.To)
		case last >= 0 && gap.From <= c.gaps[last].To:
			c.gaps[last].To = max(c.gaps[last].To, gap.To)
		case gap.From < c.to:
			c.gaps = append(c.gaps, gap)
		}
	}
	if last := len(c.gaps) - 1; last >= 0 && c.gaps[last].To >= c.to {
		c.to, c.gaps = c.gaps[last].From, c.gaps[:last]
	}
	return c
}

// seconds is how much of the time after from, up to and including to, a stretch covers.
func (c cover) seconds(from, to int64) int64 {
	from, to = max(from, c.from), min(to, c.to)
	total := max(0, to-from)
	for _, gap := range c.gaps {
		total -= max(0, min(to, gap.To)-max(from, gap.From))
	}
	return total
}

// length is in days.
func (c cover) length() float64 {
	if c.byDay {
		return float64(len(c.days))
	}
	return float64(c.seconds(c.from, c.to)) / calendar.DaySeconds
}

func (c cover) holds(day calendar.Day) bool {
	if c.byDay {
		_, found := slices.BinarySearch(c.days, day)
		return found
	}
	// The day's first second must be covered too, and seconds leaves out the one that it starts from.
	return c.seconds(day.Unix()-1, (day+1).Unix()) > calendar.DaySeconds
}

// and is the time that both cover. A sampled day cannot be cut, so with a window it is made of whole days.
func (c cover) and(other cover) cover {
	switch {
	case c.byDay:
		return cover{byDay: true, days: slices.DeleteFunc(slices.Clone(c.days), func(day calendar.Day) bool { return !other.holds(day) })}
	case other.byDay:
		return other.and(c)
	}
	return stretch(max(c.from, other.from), min(c.to, other.to), slices.Concat(c.gaps, other.gaps))
}

// window is the days that a cover of some length touches. It gives no post's exact time away.
func (c cover) window() calendar.Window {
	if c.byDay {
		return calendar.Window{From: c.days[0], To: c.days[len(c.days)-1] + 1}
	}
	return calendar.Window{From: calendar.DayOf(c.from), To: calendar.DayOf(c.to) + 1}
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
		skipped := make([]int64, len(c.gaps)+1)
		for i, gap := range c.gaps {
			skipped[i+1] = skipped[i] + gap.To - gap.From
		}
		return count, func(at int64) (int, bool) {
			passed := sort.Search(len(c.gaps), func(i int) bool { return c.gaps[i].From >= at })
			inside := c.from < at && at <= c.to && (passed == 0 || c.gaps[passed-1].To < at)
			return int((at - c.from - skipped[passed] - 1) * int64(count) / (c.to - c.from - skipped[len(c.gaps)])), inside
		}
	}
	perDay := 1
	if len(c.days) < fewestDayBins {
		perDay = (fewestBins + len(c.days) - 1) / len(c.days)
	}
	return perDay * len(c.days), func(at int64) (int, bool) {
		day, found := slices.BinarySearch(c.days, calendar.DayOf(at))
		return day*perDay + int(at%calendar.DaySeconds)*perDay/calendar.DaySeconds, found
	}
}
