package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/montanaflynn/stats"
)

// A figure is one row of the table: a statistic of what was observed over all the worlds.
type figure struct {
	what   string
	target target
	// statistic is the mean if left out.
	statistic func([]observation) float64
	// unit follows a figure that is no percentage.
	unit string
}

// An observation is one value, and the rival's value where two ways are compared.
type observation struct {
	value, rival float64
}

// observations holds what was seen of each figure.
type observations map[*figure][]observation

func (o observations) record(f *figure, value float64) {
	o[f] = append(o[f], observation{value: value})
}

// count records whether something happened, so that the figure is the share of times that it did.
func (o observations) count(f *figure, happened bool) {
	if happened {
		o.record(f, 1)
	} else {
		o.record(f, 0)
	}
}

// measure is NaN where nothing was observed, which misses any target.
func (f *figure) measure(seen []observation) float64 {
	if len(seen) == 0 {
		return math.NaN()
	}
	if f.statistic != nil {
		return f.statistic(seen)
	}
	mean, _ := values(seen).Mean()
	return mean
}

func (f *figure) format(value float64) string {
	if f.unit != "" {
		return fmt.Sprintf("%.3g %s", value, f.unit)
	}
	return fmt.Sprintf("%g%%", math.Round(1000*value)/10+0)
}

func values(seen []observation) stats.Float64Data {
	all := make(stats.Float64Data, len(seen))
	for i, one := range seen {
		all[i] = one.value
	}
	return all
}

func least(seen []observation) float64 { return slices.Min(values(seen)) }

func median(seen []observation) float64 {
	middle, _ := values(seen).Median()
	return middle
}

func medianOverRivals(seen []observation) float64 {
	rivals := make([]observation, len(seen))
	for i, one := range seen {
		rivals[i].value = one.rival
	}
	return median(seen) / median(rivals)
}

// A target is the range in which a figure must lie. The zero target is that of a figure given only for information.
type target struct {
	set       bool
	low, high float64
}

func between(low, high float64) target { return target{true, low, high} }
func atLeast(low float64) target       { return between(low, math.Inf(1)) }
func atMost(high float64) target       { return between(math.Inf(-1), high) }

func (t target) allows(value float64) bool { return !t.set || t.low <= value && value <= t.high }

func (t target) describe(format func(float64) string) string {
	switch {
	case !t.set:
		return ""
	case math.IsInf(t.high, 1):
		return "at least " + format(t.low)
	case math.IsInf(t.low, -1):
		return "at most " + format(t.high)
	}
	return format(t.low) + " to " + format(t.high)
}
