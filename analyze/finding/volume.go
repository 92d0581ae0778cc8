package finding

import (
	"math"
	"slices"

	"xstudy/analyze/change"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// eventReach is how many days an event may lie from a change and still be named with it.
const eventReach = 3

func (f finder) steps(days []summary.Day) []summary.Finding {
	var findings []summary.Finding
	for _, step := range change.Steps(days) {
		window := calendar.Window{From: step.Date, To: min(step.After.To, step.Date+newsDays)}
		finding := f.found(summary.Step, "", window, step.Before.PerDay, step.After.PerDay)
		compared := summary.Within(days, calendar.Window{From: step.Before.From, To: step.After.To})
		finding.Text = word("step", statement{
			Finding:     finding,
			Earlier:     step.Before.Window,
			Later:       step.After.Window,
			Imported:    imported(days),
			FewAccounts: f.byTopAccounts(finding, step.Before.Window, step.After.Window),
			Late:        change.MixesLateDays(compared),
			Events:      f.eventsIn(step.Date-eventReach, step.Date+eventReach+1),
		})
		findings = append(findings, finding)
	}
	return findings
}

// unusualWeeks lists the calendar weeks whose verdict is up or down, but for slight moves and returns to the usual.
func (f finder) unusualWeeks(days []summary.Day) []summary.Finding {
	const leastTimes = 1.2
	var findings []summary.Finding
	for week := range calendar.Week.Periods(windowOf(days)) {
		moved := change.Compare(days, week.To, summary.Week)
		if moved.Verdict != summary.Up && moved.Verdict != summary.Down {
			continue
		}
		weekBefore := calendar.Week.Period(week.From - 1)
		after, _ := summary.TotalOf(days, week)
		before, _ := summary.TotalOf(days, weekBefore)
		earlier, hasEarlier := summary.TotalOf(days, calendar.Week.Period(weekBefore.From-1))
		move := distance(before.Value, after.Value)
		if move < math.Log(leastTimes) || hasEarlier && distance(earlier.Value, after.Value) < move/2 {
			continue
		}
		finding := f.found(summary.VolumeChange, "", week, before.Per(1), after.Per(1))
		finding.Text = word("change", statement{
			Finding:     finding,
			Change:      moved,
			Imported:    moved.Imported,
			FewAccounts: f.byTopAccounts(finding, weekBefore, week),
			Late:        moved.LateDays,
			Events:      f.eventsIn(week.From-eventReach, week.To),
		})
		findings = append(findings, finding)
	}
	return findings
}

// Sentence says what happened to a search's volume, and then whether that is unusual, whatever the verdict.
func Sentence(search string, moved summary.Change) string {
	s := statement{Change: moved, Imported: moved.Imported, Late: moved.LateDays}
	s.Search = search
	s.Window = moved.Period
	s.Before.Value = moved.Before.Value * float64(moved.Days)
	s.After.Value = moved.After.Value * float64(moved.Days)
	if moved.Period.Days() == 0 {
		return word("no change", s)
	}
	return word("change", s)
}

// byTopAccounts reports whether each week's ten most active accounts make up most of a move in volume, and more than
// their part of it.
func (f finder) byTopAccounts(finding summary.Finding, earlier, later calendar.Window) bool {
	top := key{calendar.Week, summary.Makeup, summary.MakeupTopAccounts}
	before := f.pool(top, earlier)
	after := f.pool(top, later)
	move := finding.After.Value - finding.Before.Value
	theirs := after.Value*finding.After.Value - before.Value*finding.Before.Value
	return before.Known() && after.Known() && theirs/move > 0.5 && (after.Value-before.Value)/move > 0
}

// distance is how far apart two counts are on the log scale.
func distance(a, b float64) float64 { return math.Abs(math.Log((a + 0.5) / (b + 0.5))) }

func imported(days []summary.Day) bool {
	return slices.ContainsFunc(days, func(day summary.Day) bool { return day.How == store.FromFiles })
}

func windowOf(days []summary.Day) calendar.Window {
	return calendar.Window{From: days[0].Date, To: days[len(days)-1].Date + 1}
}
