package figure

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

// A cover is the time that a sample speaks for: its whole days and, unless it is a window, a span of seconds.
type cover struct {
	days []calendar.Day
	span table.Span
	// byDay is set where only the days count. A sampled day cannot be cut.
	byDay bool
}

func (p *Posts) cover() cover {
	c := cover{span: p.sample.Span, byDay: p.sample.Span.To == 0}
	for _, day := range p.sample.Days {
		if day.How.Whole() {
			c.days = append(c.days, day.Date)
		}
	}
	return c
}

// and is the time that both cover.
func (c cover) and(other cover) cover {
	both := cover{byDay: c.byDay || other.byDay}
	for _, day := range c.days {
		if _, shared := slices.BinarySearch(other.days, day); shared {
			both.days = append(both.days, day)
		}
	}
	if !both.byDay {
		both.span = overlap(c.span, other.span)
	}
	return both
}

func overlap(a, b table.Span) table.Span {
	span := table.Span{From: max(a.From, b.From), To: min(a.To, b.To)}
	gaps := slices.Concat(a.Gaps, b.Gaps)
	slices.SortFunc(gaps, func(x, y table.Gap) int { return cmp.Compare(x.From, y.From) })
	for _, gap := range gaps {
		last := len(span.Gaps) - 1
		switch {
		case gap.From <= span.From:
			span.From = max(span.From, gap.To)
		case last >= 0 && gap.From <= span.Gaps[last].To:
			span.Gaps[last].To = max(span.Gaps[last].To, gap.To)
		case gap.From < span.To:
			span.Gaps = append(span.Gaps, gap)
		}
	}
	if last := len(span.Gaps) - 1; last >= 0 && span.Gaps[last].To >= span.To {
		span.To = span.Gaps[last].From
		span.Gaps = span.Gaps[:last]
	}
	return span
}

func (c cover) seconds() int64 {
	seconds := max(0, c.span.To-c.span.From)
	for _, gap := range c.span.Gaps {
		seconds -= gap.To - gap.From
	}
	return seconds
}

// length is in days.
func (c cover) length() float64 {
	if c.byDay {
		return float64(len(c.days))
	}
	return float64(c.seconds()) / calendar.DaySeconds
}

// window is the days that a cover of some length touches. It gives no post's exact time away.
func (c cover) window() calendar.Window {
	if c.byDay {
		return calendar.Window{From: c.days[0], To: c.days[len(c.days)-1] + 1}
	}
	return calendar.Window{From: calendar.DayOf(c.span.From), To: calendar.DayOf(c.span.To) + 1}
}

// within keeps the posts that lie in a cover of some length, and sorts their weights into bins of equal time.
func (p *Posts) within(c cover) (*Posts, estimate.Series) {
	bins, binOf := c.spanBins()
	if c.byDay {
		bins, binOf = c.dayBins()
	}
	inside := p.where(func(row *table.Row, _ table.Member) bool { return binOf(row.Time) >= 0 })
	series := estimate.Series{Bins: make([]float64, bins), Seen: inside.Len()}
	for at, member := range inside.members {
		series.Bins[binOf(inside.Row(at).Time)] += member.Weight
	}
	return inside, series
}

// spanBins and dayBins return the number of bins, and the bin of a Unix second, which is -1 outside the cover.
func (c cover) spanBins() (bins int, binOf func(second int64) int) {
	bins = max(fewestBins, int(math.Round(c.length())))
	gaps := c.span.Gaps
	skipped := make([]int64, len(gaps)+1)
	for i, gap := range gaps {
		skipped[i+1] = skipped[i] + gap.To - gap.From
	}
	seconds := c.seconds()
	return bins, func(second int64) int {
		passed := sort.Search(len(gaps), func(i int) bool { return gaps[i].From >= second })
		inGap := passed > 0 && second <= gaps[passed-1].To
		if second <= c.span.From || second > c.span.To || inGap {
			return -1
		}
		return int((second - c.span.From - skipped[passed] - 1) * int64(bins) / seconds)
	}
}

func (c cover) dayBins() (bins int, binOf func(second int64) int) {
	perDay := 1
	if len(c.days) < fewestDayBins {
		perDay = (fewestBins + len(c.days) - 1) / len(c.days)
	}
	return perDay * len(c.days), func(second int64) int {
		day, found := slices.BinarySearch(c.days, calendar.DayOf(second))
		if !found {
			return -1
		}
		return day*perDay + int(second%calendar.DaySeconds)*perDay/calendar.DaySeconds
	}
}

// isMark reports whether a second is the span's start or a gap's end.
func (c cover) isMark(second int64) bool {
	_, endsGap := slices.BinarySearchFunc(c.span.Gaps, second, func(gap table.Gap, to int64) int { return cmp.Compare(gap.To, to) })
	return second == c.span.From || endsGap
}
