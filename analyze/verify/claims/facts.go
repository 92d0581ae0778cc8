package claims

import (
	"math"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

// A fact is a figure of a summary or a trend, and what it is a figure of.
type fact struct {
	value float64
	unit  unit
	// search is empty for a figure of the whole run. otherSearch is what a ratio divides by.
	search, otherSearch string
	topic               topic
	// measure is what a plain number counts, and needs are the cues without which a sentence does not mean this fact.
	measure, needs cue
	// window is set for a day's, a week's or a month's figure. The cues in recency, if any, also name that time.
	window  calendar.Window
	recency cue
	// isBound is set for an end of an interval, and isChange for a figure of how something moved.
	isBound, isChange bool
	// direction is rose or fell for a percentage by which something moved, and for the figures of a finding.
	direction cue
}

// These four return a fact that is narrowed in one way.

func (f fact) of(t topic) fact {
	f.topic = t
	return f
}

func (f fact) counting(measure cue) fact {
	f.unit = plain
	f.measure = measure
	return f
}

func (f fact) in(u unit) fact {
	f.unit = u
	f.measure = 0
	return f
}

func (f fact) needing(cues cue) fact {
	f.needs |= cues
	return f
}

// facts are all that a memo may say.
type facts struct {
	list  []fact
	dates map[date]bool
	words *vocabulary
}

func factsOf(sources Sources, words *vocabulary) *facts {
	all := &facts{dates: map[date]bool{}, words: words}
	all.addStudy(sources.Study)
	all.addSummary(sources.Summary)
	if sources.Trend != nil {
		all.addTrend(sources.Trend)
	}
	for d := range all.dates {
		if d.year != 0 && d.day == 0 {
			all.add(fact{}, float64(d.year))
		}
	}
	return all
}

func (all *facts) add(f fact, values ...float64) {
	for _, value := range values {
		f.value = value
		all.list = append(all.list, f)
	}
}

func (all *facts) count(f fact, measure cue, counts ...int) {
	for _, n := range counts {
		all.add(f.counting(measure), float64(n))
	}
}

func (all *facts) number(f fact, n summary.Number) {
	if n.Known() {
		all.add(f, n.Value)
	}
}

// eachEnd visits an estimate's value and the ends of its interval.
func eachEnd(f fact, e estimate.Estimate, visit func(fact, float64)) {
	if !e.Known() || e == (estimate.Estimate{}) {
		return
	}
	visit(f, e.Value)
	f.isBound = true
	for _, bound := range []*float64{e.Low, e.High} {
		if bound != nil {
			visit(f, *bound)
		}
	}
}

func (all *facts) estimate(f fact, e estimate.Estimate) {
	eachEnd(f, e, func(f fact, value float64) { all.add(f, value) })
}

func (all *facts) share(f fact, s summary.Share) {
	all.estimate(f.in(fraction), s.Estimate)
	if s.Known() && s.Of > 0 {
		counted := posts
		if f.needs&perAccount != 0 {
			counted = authors
		}
		all.count(f, counted|reposts|replies, s.Count)
		all.count(f.of(topic{}), counted, s.Of)
	}
}

// ratio adds a ratio as a multiple, and as the percentage by which it is more or less.
func (all *facts) ratio(f fact, e estimate.Estimate) {
	eachEnd(f, e, func(f fact, ratio float64) {
		all.add(f.in(multiple), ratio)
		f.isChange = true
		f.direction = rose
		if ratio < 1 {
			f.direction = fell
		}
		all.add(f.in(fraction), math.Abs(ratio-1))
	})
}

func (all *facts) addDates(dates ...date) {
	for _, d := range dates {
		for _, known := range []date{d, {0, d.month, d.day}, {d.year, d.month, 0}} {
			all.dates[known] = true
		}
	}
}

// addWindow makes its days known, the one after them too, and its length.
func (all *facts) addWindow(window calendar.Window) {
	if window.Days() == 0 {
		return
	}
	for day := window.From; day <= window.To; day++ {
		all.addDates(dateOf(day))
	}
	all.count(fact{}, days, window.Days())
	all.count(fact{}, weeks, window.Days()/summary.Week)
}

// knows takes any month's name alone, since "May" and "March" are also words.
func (all *facts) knows(d date) bool { return all.dates[d] || d.year == 0 && d.day == 0 }
