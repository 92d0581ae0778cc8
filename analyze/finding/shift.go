package finding

import (
	"cmp"
	"math"
	"slices"

	"xstudy/analyze/change"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

// A shiftRule says how a move in one measure becomes a finding.
type shiftRule struct {
	kind summary.Kind
	// perAccount is the same measure with each account counting once, if there is one.
	perAccount summary.Measure
	// A move is worth telling from this difference and this ratio up.
	leastDifference, leastTimes float64
}

var shiftRules = map[summary.Measure]shiftRule{
	summary.TagShare:      {summary.TopicChange, summary.PerAccountShare, 0.01, 1.1},
	summary.LanguageShare: {summary.LanguageChange, "", 0.05, 1.1},
	summary.Median:        {summary.EngagementShift, summary.PerAccountMedian, 2, 1.5},
}

// A series is one figure in whole periods under the same rules, as a track.
type series struct {
	key
	// periods has one window for each point of the track.
	periods []calendar.Window
	track   *change.Track
}

func (s *series) window(span change.Span) calendar.Window {
	return calendar.Window{From: s.periods[span.From].From, To: s.periods[span.To-1].To}
}

// shifts tests weeks and months as one family. Months catch what is too thin or too slow for weeks.
func (f finder) shifts() []summary.Finding {
	var all []*series
	var tracks []*change.Track
	for _, k := range f.figures.keys {
		_, followed := shiftRules[k.measure]
		if !followed {
			continue
		}
		for _, points := range f.comparable(k) {
			s := f.seriesOf(k, points)
			all = append(all, s)
			tracks = append(tracks, s.track)
		}
	}
	// In the order of the keys, so that weeks tell a shift before months can.
	shifts := change.Shifts(tracks)
	slices.SortStableFunc(shifts, func(a, b change.Shift) int { return cmp.Compare(a.Track, b.Track) })

	var findings []summary.Finding
	for _, shift := range shifts {
		finding, worthTelling := f.shifted(all[shift.Track], shift)
		told := slices.ContainsFunc(findings, func(other summary.Finding) bool { return Same(other, finding) })
		if worthTelling && !told {
			findings = append(findings, finding)
		}
	}
	return findings
}

// comparable cuts a figure's points at every break, and wherever its own rules change.
func (f finder) comparable(k key) [][]point {
	var runs [][]point
	for _, days := range f.stretches {
		points := f.figures.within(k, windowOf(days))
		start := 0
		for end := 1; end <= len(points); end++ {
			if end == len(points) || points[end].figure.Rules != points[start].figure.Rules {
				runs = append(runs, points[start:end])
				start = end
			}
		}
	}
	return runs
}

func (f finder) seriesOf(k key, points []point) *series {
	if k.isMedian() {
		s := &series{key: k, track: change.NewMedianTrack()}
		for _, p := range points {
			low, high := p.figure.Estimate.Bounds()
			s.track.AddMedian(p.figure.Estimate.Value, low, high)
			s.periods = append(s.periods, p.Window)
		}
		return s
	}
	s := &series{key: k, track: change.NewShareTrack()}
	for i, share := range f.shares(points) {
		if share.Size > 0 {
			s.track.AddShare(share.Value, share.Size)
			s.periods = append(s.periods, points[i].Window)
		}
	}
	return s
}

func (f finder) shifted(s *series, shift change.Shift) (finding summary.Finding, worthTelling bool) {
	rule := shiftRules[s.measure]
	earlier := s.window(shift.Before)
	later := s.window(shift.After)
	before := f.pool(s.key, earlier)
	after := f.pool(s.key, later)
	first := s.periods[shift.After.From]
	window := calendar.Window{From: earlier.To, To: max(first.To, min(later.To, later.From+newsDays))}
	finding = f.found(rule.kind, s.name, window, before.Estimate, after.Estimate)

	said := statement{
		Finding: finding,
		Earlier: earlier,
		Later:   later,
		Pooled:  [2]pooled{before, after},
		// A gradual shift passes many events on its way, so only those at its start are named.
		Events: f.eventsIn(window.From-eventReach, s.periods[shift.Before.To].To),
	}
	if !s.isMedian() {
		said.Burst = f.burstIn(s.key, later, before, after)
	}
	at := slices.IndexFunc(f.tags, func(tag summary.Tag) bool { return tag.Name == s.name })
	if s.measure == summary.TagShare && at >= 0 {
		said.Tag = f.tags[at]
	}
	move := after.Value - before.Value
	evenBefore := f.pool(key{s.by, rule.perAccount, s.name}, earlier)
	evenAfter := f.pool(key{s.by, rule.perAccount, s.name}, later)
	said.PerAccount = [2]pooled{evenBefore, evenAfter}
	said.FewAccounts = evenBefore.Known() && evenAfter.Known() && (evenAfter.Value-evenBefore.Value)/move < 0.5
	finding.Text = word(string(rule.kind), said)

	large := math.Abs(move) >= rule.leastDifference &&
		max(before.Value, after.Value) >= rule.leastTimes*min(before.Value, after.Value)
	stated := s.bearsOut(before, shift.Before) && s.bearsOut(after, shift.After)
	return finding, large && stated && finding.Direction == shift.Direction
}

// A burst is one period that lifts a pooled share far above that of the periods beside it.
type burst struct {
	calendar.Window
	// Share is the period's own, and Rest that of the other periods.
	Share, Rest pooled
}

// burstIn finds the period that makes up over a fifth of a share's rise, and lies three times as far from the earlier
// share as the rest do. It gives nil if there is none.
func (f finder) burstIn(k key, later calendar.Window, before, after pooled) *burst {
	points := f.figures.within(k, later)
	if len(points) < 3 || after.Value <= before.Value {
		return nil
	}
	highest := slices.MaxFunc(points, func(a, b point) int {
		return cmp.Compare(a.figure.Estimate.Value, b.figure.Estimate.Value)
	})
	others := slices.DeleteFunc(points, func(p point) bool { return p.Window == highest.Window })
	rest := f.poolPoints(k, others)
	peak := highest.figure.Estimate
	lasting := rest.Value - before.Value
	if !rest.Known() || !peak.Exceeds(rest.Estimate) ||
		lasting > 0.8*(after.Value-before.Value) || peak.Value-before.Value < 3*lasting {
		return nil
	}
	return &burst{Window: highest.Window, Share: pooled{Estimate: peak}, Rest: rest}
}

// bearsOut reports whether a pooled figure is near what the test saw. A side with no share shown is worded as very
// few, which is wrong where it was the rest that were few.
func (s *series) bearsOut(figure pooled, span change.Span) bool {
	const furthest = 0.15
	return figure.Known() && !figure.Rough || !s.isMedian() && math.Abs(figure.Value-s.track.Mean(span)) < furthest
}
