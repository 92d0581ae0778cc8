package chart

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
)

// known reports whether a value can be drawn. The ceiling is far past any count, and keeps axes finite.
func known(v float64) bool { return v >= 0 && v <= 1e15 }

// largest returns the largest known value, or 0.
func largest(values ...float64) float64 {
	most := 0.0
	for _, v := range values {
		if known(v) {
			most = max(most, v)
		}
	}
	return most
}

// roundStep returns the smallest of 1, 2 or 5 times a power of ten that is at least v.
func roundStep(v float64) float64 {
	for exponent := -6; ; exponent++ {
		for _, digit := range []float64{1, 2, 5} {
			if step := digit * math.Pow10(exponent); step >= v {
				return step
			}
		}
	}
}

// linearAxis runs from 0 to the first round tick that holds most.
func linearAxis(most float64, format func(float64) string) plot.Axis {
	const maxSteps, slack = 5, 1 - 1e-9
	if most < 1e-6 {
		most = 1
	}
	step := roundStep(most * slack / maxSteps)
	var ticks plot.ConstantTicks
	for i := range int(math.Ceil(most*slack/step)) + 1 {
		v := float64(i) * step
		ticks = append(ticks, plot.Tick{Value: v, Label: format(v)})
	}
	return newAxis(plot.LinearScale{}, 0, ticks[len(ticks)-1].Value, ticks)
}

// logAxis runs from 0 through the powers of ten to the first that holds most.
func logAxis(most float64) plot.Axis {
	const maxLabels = 8
	decades := 1
	for math.Pow10(decades) < most {
		decades++
	}
	ticks := plot.ConstantTicks{{Label: "0"}}
	for power := decades; power >= 0; power -= 1 + decades/maxLabels {
		ticks = append(ticks, plot.Tick{Value: math.Pow10(power), Label: formatCount(math.Pow10(power))})
	}
	return newAxis(zeroLogScale{}, 0, math.Pow10(decades), ticks)
}

// zeroLogScale is logarithmic from 1 up, and linear from 0 to 1, which takes the room of one decade.
type zeroLogScale struct{}

func (zeroLogScale) Normalize(_, top, v float64) float64 {
	if v > 1 {
		v = 1 + math.Log10(v)
	}
	return v / (1 + math.Log10(top))
}

func newAxis(scale plot.Normalizer, from, to float64, ticks plot.ConstantTicks) plot.Axis {
	axis := plot.Axis{Min: from, Max: to, Scale: scale}
	axis.Tick.Marker = ticks
	return axis
}

func ticksOf(axis plot.Axis) []plot.Tick { return axis.Tick.Marker.Ticks(axis.Min, axis.Max) }

func formatCount(v float64) string {
	for _, unit := range []struct {
		size   float64
		suffix string
	}{{1e12, "T"}, {1e9, "B"}, {1e6, "M"}, {1e3, "k"}} {
		if v >= unit.size {
			return formatNumber(v/unit.size) + unit.suffix
		}
	}
	return formatNumber(v)
}

func formatPercent(v float64) string { return formatNumber(100*v) + "%" }

func formatNumber(v float64) string { return strconv.FormatFloat(math.Round(v*1e6)/1e6, 'f', -1, 64) }
