package change

import (
	"math"
	"slices"

	"github.com/montanaflynn/stats"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

// A cycle holds the log of how much busier each weekday is than a usual day.
type cycle [summary.Week]float64

// cycleOf learns the weekdays from the whole weeks among some days, each day against its own week, so that a change of
// level does not disturb it.
func cycleOf(days []summary.Day) cycle {
	var excesses [summary.Week][]float64
	for week := range slices.Chunk(days[len(days)%summary.Week:], summary.Week) {
		logs := new(cycle).levels(week)
		if len(logs) < summary.Week {
			continue
		}
		usual := median(logs)
		for i, day := range week {
			weekday := day.Date.Time().Weekday()
			excesses[weekday] = append(excesses[weekday], logs[i]-usual)
		}
	}
	var c, variances cycle
	weeks := float64(len(excesses[0]))
	if weeks < 2 {
		return c
	}
	for weekday, excess := range excesses {
		c[weekday] = median(excess)
		variances[weekday] = stat.Variance(excess, nil)
	}
	// The effects are shrunk by the part of their spread that the noise in a median would give by itself.
	const medianInefficiency = 1.5
	noise := medianInefficiency * median(variances[:]) / weeks
	spread := stat.Variance(c[:], nil)
	if spread <= noise {
		return cycle{}
	}
	floats.Scale(1-noise/spread, c[:])
	return c
}

func (c *cycle) effect(date calendar.Day) float64 { return c[date.Time().Weekday()] }

// levels gives the log posts of the whole days, with the weekday removed.
func (c *cycle) levels(days []summary.Day) []float64 {
	levels := make([]float64, 0, len(days))
	for _, day := range days {
		if day.Whole() {
			levels = append(levels, logCount(*day.Posts)-c.effect(day.Date))
		}
	}
	return levels
}

// postsAt undoes logCount.
func postsAt(level float64) float64 { return max(0, math.Exp(level)-0.5) }

// median is NaN for no values.
func median(values []float64) float64 {
	middle, _ := stats.Median(values)
	return middle
}

// Stretches cuts days wherever imported days meet collected ones, and before each of the given dates. Nothing should
// be compared from one stretch to another.
func Stretches(days []summary.Day, breaks []calendar.Day) [][]summary.Day {
	var stretches [][]summary.Day
	var lastWhole *summary.Day
	start := 0
	for i, day := range days {
		sourceChanged := day.Whole() && lastWhole != nil && imported(day) != imported(*lastWhole)
		if i > start && (sourceChanged || slices.Contains(breaks, day.Date)) {
			stretches = append(stretches, days[start:i])
			start = i
			lastWhole = nil
		}
		if day.Whole() {
			lastWhole = &days[i]
		}
	}
	if start < len(days) {
		stretches = append(stretches, days[start:])
	}
	return stretches
}
