package change

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"xstudy/analyze/summary"
)

const (
	// shiftReach is the most points on either side of a comparison.
	shiftReach = 12
	// mostTries bounds the correction for looking at many dates, so the error rate is that of any 26 points.
	mostTries = 52
	// sharedFreedom is what the other tracks and the points' own intervals are worth as evidence of usual movement.
	sharedFreedom = 8
	// jitterMargin allows for points that resemble their neighbours by chance.
	jitterMargin = 1.5
	// gradualLevel is the evidence needed that a shift, already found, went on across more points.
	gradualLevel = 0.01
)

// A Shift is a move in a track that its usual movement does not explain.
type Shift struct {
	// Track is the index of the track.
	Track int
	// Before and After are the points that are compared. Any between them are those over which it moved.
	Before, After Span
	Direction     summary.Verdict
}

// Shifts finds the shifts in a family of tracks. Holm's correction covers every track and every date that is tried, so
// a family in which nothing changes gives a shift about one time in twenty at most.
func Shifts(tracks []*Track) []Shift {
	floor := sharedDispersion(tracks)
	type tested struct {
		shiftTest
		index int
		p     float64
	}
	var family []tested
	for i, track := range tracks {
		if track.len() < 2 {
			continue
		}
		test := shiftTest{track, floor}
		_, p := test.clearest(Span{0, track.len()})
		family = append(family, tested{test, i, p})
	}
	slices.SortStableFunc(family, func(a, b tested) int { return cmp.Compare(a.p, b.p) })

	var shifts []Shift
	for rank, member := range family {
		level := alpha / float64(len(family)-rank)
		if member.p > level {
			break
		}
		for _, shift := range member.all(Span{0, member.len()}, level) {
			shift.Track = member.index
			shifts = append(shifts, shift)
		}
	}
	return shifts
}

// sharedDispersion is how many times more than chance explains the family's tracks usually move from one point to the
// next. It is never less than 1.
func sharedDispersion(tracks []*Track) float64 {
	const fewestMoves, medianOfChiSquared = 10, 0.455
	var moves []float64
	for _, track := range tracks {
		for i := range track.len() - 1 {
			moves = append(moves, track.deviance(Span{i, i + 2}))
		}
	}
	if len(moves) < fewestMoves {
		return 1
	}
	return max(1, median(moves)/medianOfChiSquared)
}

// A shiftTest looks for shifts in one track, which is taken to have at least the given dispersion.
type shiftTest struct {
	*Track
	floor float64
}

// all finds the clearest shift within a span, and then those on either side of it.
func (t shiftTest) all(within Span, level float64) []Shift {
	shift, p := t.clearest(within)
	if p > level {
		return nil
	}
	for shift.Before.len() >= 4 && t.goesOn(shift.Before, shift.Direction) {
		shift.Before.To -= shift.Before.len() / 2
	}
	for shift.After.len() >= 4 && t.goesOn(shift.After, shift.Direction) {
		shift.After.From += shift.After.len() / 2
	}
	earlier := t.all(Span{within.From, shift.Before.To}, level)
	later := t.all(Span{shift.After.From, within.To}, level)
	return slices.Concat(earlier, []Shift{shift}, later)
}

// clearest tries each date within a span, for a brief shift and for a lasting one. The p-value allows for every try
// that the whole track offers.
func (t shiftTest) clearest(within Span) (Shift, float64) {
	var best Shift
	bestP := 1.0
	for at := within.From + 1; at < within.To; at++ {
		for _, length := range []int{1, 3, shiftReach} {
			before := Span{max(within.From, at-shiftReach), at}
			after := Span{at, min(within.To, at+length)}
			p := t.pValue(before, after)
			if p < bestP {
				best = Shift{Before: before, After: after, Direction: direction(t.Mean(after) - t.Mean(before))}
				bestP = p
			}
		}
	}
	// The tries overlap so much that three at a date are worth fewer than two.
	return best, bestP * float64(min(mostTries, 2*t.len()-3))
}

// goesOn reports whether the later half of a span has moved on from the earlier half.
func (t shiftTest) goesOn(s Span, way summary.Verdict) bool {
	earlier := Span{s.From, s.From + s.len()/2}
	later := Span{earlier.To, s.To}
	return direction(t.Mean(later)-t.Mean(earlier)) == way && t.pValue(earlier, later) < gradualLevel
}

// pValue is that of a quasi-likelihood F test between two neighbouring spans.
func (t shiftTest) pValue(before, after Span) float64 {
	// No lower F is ever of interest, and the distribution is slow to evaluate.
	const leastF = 6
	both := Span{before.From, after.To}
	within := t.deviance(before) + t.deviance(after)
	freedom := float64(both.len() - 2)
	between := t.deviance(both) - within
	if between < leastF*t.floor {
		return 1
	}
	// A gradual shift also spreads the points on each side, but it hardly shows from one point to the next.
	own := min(within, jitterMargin*(t.jitter(before)+t.jitter(after))) / max(1, freedom)
	dispersion := max(t.floor, own)
	f := between / dispersion
	// The further the track's own dispersion is above the family's, the less the family vouches for it.
	total := freedom + sharedFreedom*t.floor/dispersion
	return distuv.Beta{Alpha: total / 2, Beta: 0.5}.CDF(total / (total + f))
}
