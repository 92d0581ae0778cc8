package change

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

const (
	// A step is looked for among stepReach whole days at a time, starting anew every stepStride.
	stepReach, stepStride = 140, 70
	// stepDays is how many whole days must lie on each side.
	stepDays = 14
	// levelDays is how many whole days on each side say what the level was.
	levelDays = 56
	// stepScore is passed by the best split of about one flat series in twenty.
	stepScore = 3.2
	// stepTimes is the least change that is worth calling a step.
	stepTimes = 1.3
)

// A Step is a lasting change in the level of a series.
type Step struct {
	// Date is the first day at the new level.
	Date calendar.Day
	// Before and After are the days on each side that the levels are taken from.
	Before, After Level
}

// A Level is the volume of some days.
type Level struct {
	calendar.Window
	// PerDay averages the whole days. Its interval allows for sampling alone.
	PerDay estimate.Estimate
}

// Steps lists the steps, oldest first. A step's date may be refined as later days arrive.
func Steps(days []summary.Day) []Step {
	var steps []Step
	for _, stretch := range Stretches(days, nil) {
		weekdays := cycleOf(stretch)
		whole := slices.DeleteFunc(slices.Clone(stretch), func(day summary.Day) bool { return !day.Whole() })
		levels := weekdays.levels(whole)
		edges := slices.Concat([]int{0}, splits(levels, 0, len(levels)), []int{len(levels)})
		for i := 1; i < len(edges)-1; i++ {
			at := edges[i]
			from := max(edges[i-1], at-levelDays)
			to := min(edges[i+1], at+levelDays)
			step := Step{Date: whole[at].Date, Before: levelOf(whole[from:at]), After: levelOf(whole[at:to])}
			// Bursts can move the average one way while the usual day moves the other.
			usual := median(levels[at:to]) - median(levels[from:at])
			average := logCount(step.After.PerDay.Value) - logCount(step.Before.PerDay.Value)
			if min(usual, average) >= math.Log(stepTimes) || max(usual, average) <= -math.Log(stepTimes) {
				steps = append(steps, step)
			}
		}
	}
	return steps
}

func levelOf(days []summary.Day) Level {
	var total estimate.Total
	for _, day := range days {
		total = total.Plus(day.Total())
	}
	window := calendar.Window{From: days[0].Date, To: days[len(days)-1].Date + 1}
	return Level{Window: window, PerDay: total.Per(float64(len(days)))}
}

// splits finds the clearest step among levels[from:to], and then those on either side of it.
func splits(levels []float64, from, to int) []int {
	best := 0
	bestScore := stepScore
	for start := from; ; start += stepStride {
		start = max(from, min(start, to-stepReach))
		end := min(to, start+stepReach)
		at, score := clearestSplit(levels[start:end])
		if score > bestScore {
			best = start + at
			bestScore = score
		}
		if end == to {
			break
		}
	}
	if best == 0 {
		return nil
	}
	return slices.Concat(splits(levels, from, best), []int{best}, splits(levels, best, to))
}

// clearestSplit runs a rank test at every split, and scores the best.
func clearestSplit(levels []float64) (at int, score float64) {
	if len(levels) < 2*stepDays {
		return 0, 0
	}
	ranks := centredRanks(levels)
	count := float64(len(ranks))
	sums := floats.CumSum(make([]float64, len(ranks)), ranks)
	// explained[i] is the sum of squares that a split before day i accounts for.
	explained := make([]float64, len(ranks))
	for i := 1; i < len(ranks); i++ {
		explained[i] = sums[i-1] * sums[i-1] * count / float64(i*(len(ranks)-i))
	}
	at = sharpen(levels, max(1, floats.MaxIdx(explained)))
	// A change that is younger than this may yet be a burst.
	if at < stepDays || len(ranks)-at < stepDays {
		return 0, 0
	}

	// Ranks cannot tell a tenfold step from a slight one. The levels can, but bursts sway them, so they must say more.
	const levelsHandicap = 1.4
	return at, max(splitScore(ranks, at), splitScore(levels, at)/levelsHandicap)
}

// splitScore is Student's t between the values before and after a split, less what autocorrelation explains.
func splitScore(values []float64, at int) float64 {
	before := values[:at]
	after := values[at:]
	difference := math.Abs(stat.Mean(after, nil) - stat.Mean(before, nil))
	residuals := slices.Concat(centred(before), centred(after))
	squares := floats.Dot(residuals, residuals)
	if squares == 0 {
		return math.Inf(1)
	}
	count := float64(len(values))
	likeness := floats.Dot(residuals[1:], residuals[:len(residuals)-1]) / squares
	// Fitting two levels to a short series hides some of its autocorrelation.
	likeness = min(0.9, max(0, likeness+(3+6*likeness)/count))
	variance := squares / (count - 2) * (1 + likeness) / (1 - likeness)
	return difference / math.Sqrt(variance*count/float64(len(before)*len(after)))
}

// sharpen moves a split to where the days stop being nearer the earlier level, since ranks draw it toward the middle.
func sharpen(levels []float64, at int) int {
	before := median(levels[:at])
	after := median(levels[at:])
	if before == after {
		return at
	}
	var sum, lowest float64
	from := max(0, at-stepDays)
	at = from
	for i := from; i < min(len(levels), from+2*stepDays); i++ {
		progress := (levels[i] - before) / (after - before)
		sum += min(1.25, max(-0.25, progress)) - 0.5
		if sum < lowest {
			at = i + 1
			lowest = sum
		}
	}
	return at
}

// centredRanks ranks values about a mean of zero. Equal values share a rank.
func centredRanks(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	ranks := make([]float64, len(values))
	for i, value := range values {
		below, _ := slices.BinarySearch(sorted, value)
		upTo, _ := slices.BinarySearchFunc(sorted, value, func(a, b float64) int {
			return cmp.Or(cmp.Compare(a, b), -1)
		})
		ranks[i] = float64(below+upTo-len(values)) / 2
	}
	return ranks
}

func centred(values []float64) []float64 {
	mean := stat.Mean(values, nil)
	out := make([]float64, len(values))
	for i, value := range values {
		out[i] = value - mean
	}
	return out
}
