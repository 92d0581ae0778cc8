// Package change tells real changes in a series from its ordinary movement. It is pure statistics, and words nothing.
//
// Posting comes in bursts, and one day resembles the day before, so no test here takes counts to be Poisson. Each
// judges a movement against what the series itself did earlier, and uses chance and sampling error only as a floor.
//
// Days are always consecutive, oldest first, missing ones included.
package change

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

const (
	// alpha is how often a test may find a change where there is none.
	alpha = 1 - estimate.Confidence
	// A ratio is judged against this many earlier ones.
	fewestRatios, mostRatios = 2, 12
	// fewestPosts is how many posts two periods must have shown between them for a verdict.
	fewestPosts = 10
)

// The reasons for having no ratio.
const (
	NotCovered   = "not every day of the two periods is covered"
	MixedSources = "imported days meet collected ones"
)

// Compare sets the period of days that ends at end against the period before. Every day of both must be whole.
//
// The ratio says what happened, and its interval allows for sampling alone. The verdict says whether that is unusual
// for this series.
func Compare(days []summary.Day, end calendar.Day, period int) summary.Change {
	change := summary.Change{Verdict: summary.TooLittle, Days: period}
	last, reason := pairEnding(days, end, period)
	if reason != "" {
		change.Ratio = estimate.Withhold(reason)
		change.Before = summary.Number{Withheld: reason}
		change.After = summary.Number{Withheld: reason}
		return change
	}
	change.Period = calendar.Window{From: end - calendar.Day(period), To: end}
	change.Ratio = last.after.Over(last.before)
	change.Before = summary.NewNumber(last.before.Value / float64(period))
	change.After = summary.NewNumber(last.after.Value / float64(period))
	change.LateDays = MixesLateDays(last.days)
	change.Imported = imported(last.days[0])

	earlier := earlierRatios(days, end, period)
	if len(earlier) < fewestRatios || last.before.Seen+last.after.Seen < fewestPosts {
		return change
	}
	limit := max(usualMovement(earlier), normalQuantile(1-alpha/2)*last.noise())
	change.Detectable = estimate.Round(math.Exp(limit))
	change.Verdict = summary.Unclear
	if math.Abs(last.logRatio()) > limit {
		change.Verdict = direction(last.logRatio())
	}
	return change
}

// MixesLateDays reports whether some of the days were read late and others were not, which can look like a change.
func MixesLateDays(days []summary.Day) bool { return mixed(days, summary.Day.Late) }

// A pair is two periods of the same length, one right after the other.
type pair struct {
	before, after estimate.Total
	days          []summary.Day
}

// pairEnding gives the pair that ends at end, or the reason that its periods cannot be compared.
func pairEnding(days []summary.Day, end calendar.Day, period int) (p pair, reason string) {
	middle := end - calendar.Day(period)
	start := middle - calendar.Day(period)
	before, hasBefore := summary.TotalOf(days, calendar.Window{From: start, To: middle})
	after, hasAfter := summary.TotalOf(days, calendar.Window{From: middle, To: end})
	if !hasBefore || !hasAfter {
		return pair{}, NotCovered
	}
	both := summary.Within(days, calendar.Window{From: start, To: end})
	if mixed(both, imported) {
		return pair{}, MixedSources
	}
	return pair{before, after, both}, ""
}

func (p pair) logRatio() float64 { return logCount(p.after.Value) - logCount(p.before.Value) }

// noise is the standard error of the log ratio from sampling and from Poisson chance.
func (p pair) noise() float64 {
	variance := 0.0
	for _, total := range []estimate.Total{p.before, p.after} {
		posts := total.Value + 0.5
		variance += 1/posts + total.Variance/(posts*posts)
	}
	return math.Sqrt(variance)
}

// earlierRatios lists the log ratios of the pairs before the one that ends at end, newest first. It reaches past gaps.
func earlierRatios(days []summary.Day, end calendar.Day, period int) []float64 {
	var ratios []float64
	source := imported(days[end-1-days[0].Date])
	for at := end - calendar.Day(period); at > days[0].Date && len(ratios) < mostRatios; at -= calendar.Day(period) {
		p, reason := pairEnding(days, at, period)
		if reason == "" && imported(p.days[0]) == source {
			ratios = append(ratios, p.logRatio())
		}
	}
	return ratios
}

// usualMovement is the size of log ratio that the next one stays within, unless something has changed. Neighbouring
// ratios share a period, so each is worth two thirds of a degree of freedom.
func usualMovement(ratios []float64) float64 {
	squares := 0.0
	for _, ratio := range ratios {
		squares += ratio * ratio
	}
	count := float64(len(ratios))
	student := distuv.StudentsT{Sigma: 1, Nu: 2 * count / 3}
	return student.Quantile(1-alpha/2) * math.Sqrt(squares/count)
}

// logCount is a logarithm that a count of zero has too.
func logCount(count float64) float64 { return math.Log(count + 0.5) }

func normalQuantile(p float64) float64 { return distuv.UnitNormal.Quantile(p) }

func direction(difference float64) summary.Verdict {
	if difference < 0 {
		return summary.Down
	}
	return summary.Up
}

func imported(day summary.Day) bool { return day.How == store.FromFiles }

// mixed reports whether some days have a property and others lack it.
func mixed(days []summary.Day, has func(summary.Day) bool) bool {
	return slices.ContainsFunc(days, func(day summary.Day) bool { return has(day) != has(days[0]) })
}
