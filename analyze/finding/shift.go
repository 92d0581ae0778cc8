package finding

import (
	"cmp"
	"math"
	"slices"

	"github.com/montanaflynn/stats"

	"xstudy/analyze/change"
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

// A key names one figure of a period.
type key struct {
	measure summary.Measure
	name    string
}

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

// A series is one figure in whole periods that may be compared.
type series struct {
	key
	by    calendar.Unit
	rules string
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
	for _, unit := range []calendar.Unit{calendar.Week, calendar.Month} {
		for _, days := range f.stretches {
			all = append(all, seriesOf(f.wholePeriods(unit, windowOf(days)))...)
		}
	}
	tracks := make([]*change.Track, len(all))
	for i, s := range all {
		tracks[i] = s.track
	}
	shifts := change.Shifts(tracks)
	slices.SortStableFunc(shifts, func(a, b change.Shift) int { return cmp.Compare(a.Track, b.Track) })

	var findings []summary.Finding
	for _, shift := range shifts {
		finding, worthTelling := f.shifted(all[shift.Track], shift)
		if worthTelling && !slices.ContainsFunc(findings, func(told summary.Finding) bool { return Same(told, finding) }) {
			findings = append(findings, finding)
		}
	}
	return findings
}

// wholePeriods lists the periods of a unit that were read whole and lie within a window.
func (f finder) wholePeriods(unit calendar.Unit, within calendar.Window) []summary.Period {
	var periods []summary.Period
	for _, period := range f.Periods {
		if period.By == unit && period.Whole() && within.Intersect(period.Window) == period.Window {
			periods = append(periods, period)
		}
	}
	return periods
}

// seriesOf starts a new series wherever a figure's rules change.
func seriesOf(periods []summary.Period) []*series {
	var all []*series
	current := map[key]*series{}
	languages := languagesIn(periods)
	for _, period := range periods {
		for _, figure := range slices.Concat(period.Figures, unlistedLanguages(period, languages)) {
			_, followed := shiftRules[figure.Measure]
			if !followed || !figure.Estimate.Known() || figure.Short > 0 {
				continue
			}
			k := key{figure.Measure, figure.Name}
			if current[k] == nil || current[k].rules != figure.Rules {
				current[k] = &series{key: k, by: period.By, rules: figure.Rules, track: change.NewShareTrack()}
				if k.measure == summary.Median {
					current[k].track = change.NewMedianTrack()
				}
				all = append(all, current[k])
			}
			current[k].add(period.Window, figure)
		}
	}
	return all
}

// add leaves out a figure whose error is unknown.
func (s *series) add(period calendar.Window, figure summary.Figure) {
	low, high := figure.Estimate.Bounds()
	switch {
	case s.measure == summary.Median && !math.IsNaN(low+high):
		s.track.AddMedian(figure.Estimate.Value, low, high)
	case s.measure != summary.Median && sizeOf(figure) > 0:
		s.track.AddShare(figure.Estimate.Value, sizeOf(figure))
	default:
		return
	}
	s.periods = append(s.periods, period)
}

func sizeOf(share summary.Figure) float64 {
	if share.Size > 0 {
		return share.Size
	}
	return change.SizeOf(share.Estimate)
}

func languagesIn(periods []summary.Period) []string {
	var codes []string
	for _, period := range periods {
		for _, figure := range period.Figures {
			if figure.Measure == summary.LanguageShare && !slices.Contains(codes, figure.Name) {
				codes = append(codes, figure.Name)
			}
		}
	}
	return codes
}

// unlistedLanguages gives a share of 0 to the languages that a period does not list, if those that it does list leave
// little over. A language is listed only where enough accounts wrote in it.
func unlistedLanguages(period summary.Period, codes []string) []summary.Figure {
	const nearlyAll = 0.9
	codes = slices.Clone(codes)
	none := summary.Figure{Measure: summary.LanguageShare, Size: math.Inf(1)}
	listed := 0.0
	for _, figure := range period.Figures {
		if figure.Measure != summary.LanguageShare {
			continue
		}
		codes = slices.DeleteFunc(codes, func(code string) bool { return code == figure.Name })
		if figure.Estimate.Known() && figure.Short == 0 {
			listed += figure.Estimate.Value
			none.Size = min(none.Size, sizeOf(figure))
			none.Rules = figure.Rules
		}
	}
	if listed < nearlyAll {
		return nil
	}
	figures := make([]summary.Figure, len(codes))
	for i, code := range codes {
		figures[i] = none
		figures[i].Name = code
	}
	return figures
}

func (f finder) shifted(s *series, shift change.Shift) (finding summary.Finding, worthTelling bool) {
	rule := shiftRules[s.measure]
	earlier := s.window(shift.Before)
	later := s.window(shift.After)
	before, _ := f.pooled(s.key, s.by, earlier)
	after, _ := f.pooled(s.key, s.by, later)
	first := s.periods[shift.After.From]
	window := calendar.Window{From: earlier.To, To: max(first.To, min(later.To, later.From+newsDays))}
	finding = f.found(rule.kind, s.name, window, before, after)

	said := statement{Finding: finding, Earlier: earlier, Later: later, Events: f.eventsIn(window.From-eventReach, first.To)}
	at := slices.IndexFunc(f.tags, func(tag summary.Tag) bool { return tag.Name == s.name })
	if s.measure == summary.TagShare && at >= 0 {
		said.Tag = f.tags[at]
	}
	move := after.Value - before.Value
	evenBefore, hasBefore := f.pooled(key{rule.perAccount, s.name}, s.by, earlier)
	evenAfter, hasAfter := f.pooled(key{rule.perAccount, s.name}, s.by, later)
	if hasBefore && hasAfter && (evenAfter.Value-evenBefore.Value)/move < 0.5 {
		said.FewAccounts = true
		said.PerAccountBefore = evenBefore
		said.PerAccountAfter = evenAfter
	}
	finding.Text = word(string(rule.kind), said)

	large := math.Abs(move) >= rule.leastDifference &&
		max(before.Value, after.Value) >= rule.leastTimes*min(before.Value, after.Value)
	return finding, large && finding.Direction == shift.Direction
}

// pooled combines a figure over the whole periods within a window. It uses published figures alone, so it reveals
// nothing more. Shares are weighted by their periods' posts, and of medians the middle one is taken.
func (f finder) pooled(k key, unit calendar.Unit, within calendar.Window) (pooled estimate.Estimate, known bool) {
	var values []float64
	var only estimate.Estimate
	var posts, hits, squares float64
	for _, period := range f.wholePeriods(unit, within) {
		at := slices.IndexFunc(period.Figures, func(figure summary.Figure) bool { return key{figure.Measure, figure.Name} == k })
		if at < 0 || !period.Figures[at].Estimate.Known() || period.Figures[at].Short > 0 {
			continue
		}
		only = period.Figures[at].Estimate
		total, _ := summary.TotalOf(f.Days, period.Window)
		values = append(values, only.Value)
		posts += total.Value
		hits += total.Value * only.Value
		squares += total.Value * total.Value / max(1, change.SizeOf(only))
	}
	switch {
	case len(values) == 0 || posts == 0:
		return estimate.Withhold(estimate.FewAuthors), false
	case len(values) == 1:
		return only, true
	case k.measure == summary.Median || k.measure == summary.PerAccountMedian:
		middle, _ := stats.Median(values)
		return estimate.Estimate{Value: middle}, true
	}
	return estimate.Wilson(hits/posts, estimate.Kish(posts, squares)), true
}
