// Package finding turns figures into findings: statements that the figures support, as typed data with a rank.
//
// Go code decides what is found. Templates only word it.
package finding

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"xstudy/analyze/change"
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

// A Search is what is known of one search over time.
type Search struct {
	Name string
	// Days are consecutive, and Periods of each unit are oldest first.
	Days    []summary.Day
	Periods []summary.Period
	// Breaks are the first days under new rules. Where imported days meet collected ones is seen from Days.
	Breaks []calendar.Day
	// MinAuthors is the fewest accounts that a published figure may describe.
	MinAuthors int
	// Evidence gives spikes their causes. It may be nil.
	Evidence Evidence
}

// OverTime lists a search's spikes, steps and unusual weeks, and the topics, languages and engagement that rose or
// fell, most important first. The tags and events must already be masked.
func OverTime(search Search, tags []summary.Tag, events []summary.Event) ([]summary.Finding, error) {
	if len(search.Days) == 0 {
		return nil, nil
	}
	f := finder{
		Search:    search,
		tags:      tags,
		events:    events,
		stretches: change.Stretches(search.Days, search.Breaks),
		figures:   indexFigures(search),
	}
	var findings []summary.Finding
	for _, days := range f.stretches {
		spikes, err := f.spikes(days)
		if err != nil {
			return nil, err
		}
		findings = slices.Concat(findings, spikes, f.steps(days), f.unusualWeeks(days))
	}
	findings = append(findings, f.shifts()...)
	Rank(findings, search.Days[len(search.Days)-1].Date+1)
	return findings, nil
}

type finder struct {
	Search
	tags   []summary.Tag
	events []summary.Event
	// stretches are the runs of days that may be compared.
	stretches [][]summary.Day
	figures   figures
}

// newsDays is the longest that a finding about a lasting change is dated past the change.
const newsDays = 28

// found starts a finding that compares two figures.
func (f finder) found(
	kind summary.Kind, name string, w calendar.Window, before, after estimate.Estimate,
) summary.Finding {
	direction := summary.Up
	if after.Value < before.Value {
		direction = summary.Down
	}
	parts := []string{string(kind), f.Name, name, string(direction), w.From.String()}
	return summary.Finding{
		ID:        strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ":"),
		Kind:      kind,
		Search:    f.Name,
		Name:      name,
		Window:    w,
		Direction: direction,
		Before:    before,
		After:     after,
	}
}

// eventsIn lists the events from one day up to, but not including, another.
func (f finder) eventsIn(from, to calendar.Day) []summary.Event {
	return slices.DeleteFunc(slices.Clone(f.events), func(e summary.Event) bool {
		return e.Date < from || e.Date >= to
	})
}

// Same reports whether two findings tell of one change, although later days may have refined its dates.
func Same(a, b summary.Finding) bool {
	if a.Kind != b.Kind || a.Search != b.Search || a.Name != b.Name || a.Direction != b.Direction {
		return false
	}
	if a.Kind == summary.Spike || a.Kind == summary.VolumeChange {
		return a.Overlaps(b.Window)
	}
	const furthestRefinement = 21
	return a.ID == b.ID || a.Overlaps(b.Window) || max(a.From-b.From, b.From-a.From) <= furthestRefinement
}

// Rank scores findings over time by their size and by their age at the day end, and sorts them.
func Rank(findings []summary.Finding, end calendar.Day) {
	const halfLife = 56.0
	for i, f := range findings {
		fresh := math.Exp2(-float64(max(0, end-f.To)) / halfLife)
		doublings := math.Abs(math.Log2((f.After.Value + 1) / (f.Before.Value + 1)))
		points := math.Abs(f.After.Value - f.Before.Value)
		// A score of 1 is a lasting doubling, or a topic that gains a quarter of the posts. What lasts fades less.
		passing := 0.1 + 0.9*fresh
		lasting := 0.6 + 0.4*fresh
		var score float64
		switch f.Kind {
		case summary.Spike:
			score = 0.3 * doublings * passing
		case summary.VolumeChange:
			score = 0.8 * doublings * passing
		case summary.Step:
			score = doublings * lasting
		case summary.TopicChange:
			score = 4 * points * lasting
		case summary.LanguageChange:
			score = 2 * points * lasting
		default:
			score = 0.3 * doublings * lasting
		}
		if slices.ContainsFunc(findings, func(other summary.Finding) bool { return explains(other, f) }) {
			score /= 10
		}
		findings[i].Rank = estimate.Round(1 + score)
	}
	Sort(findings)
}

// explains reports whether one finding already tells what a lesser one does: a step tells of the busy week and days
// with which it began, and a spike of the week whose rise it makes up.
func explains(greater, lesser summary.Finding) bool {
	if greater.Direction != lesser.Direction || greater.Search != lesser.Search {
		return false
	}
	start := calendar.Window{From: greater.From - eventReach, To: greater.From + summary.Week}
	switch {
	case greater.Kind == summary.Step && lesser.Kind == summary.VolumeChange:
		return lesser.Overlaps(start)
	case greater.Kind == summary.Step && lesser.Kind == summary.Spike:
		return lesser.Overlaps(greater.Window) && lesser.After.Value < 2*greater.After.Value
	case greater.Kind == summary.Spike && lesser.Kind == summary.VolumeChange:
		excess := greater.After.Value - greater.Before.Value
		return lesser.Overlaps(greater.Window) && excess > (lesser.After.Value-lesser.Before.Value)/2
	}
	return false
}

// Sort puts the most important findings first.
func Sort(findings []summary.Finding) {
	slices.SortStableFunc(findings, func(a, b summary.Finding) int {
		return cmp.Or(cmp.Compare(b.Rank, a.Rank), cmp.Compare(a.ID, b.ID))
	})
}
