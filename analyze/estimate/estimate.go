// Package estimate gives every figure its 95% interval, or the reason that there is no figure.
//
// Posting comes in bursts, so Poisson intervals are far too narrow. Rates and ratios here take their spread from the
// data, and use the exact Poisson and binomial intervals only as a floor.
package estimate

import (
	"encoding/json/v2"
	"math"
)

// Confidence is the level of every interval.
const Confidence = 0.95

const (
	tail = (1 - Confidence) / 2
	// z is the normal quantile at 1 - tail.
	z = 1.959963984540054
)

// An Estimate is a value with its interval. A bound that the data cannot give is nil.
type Estimate struct {
	Value float64  `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
	// Withheld is the reason that there is no figure. The other fields then mean nothing, and are not stored.
	Withheld string `json:"withheld,omitempty"`
}

// New rounds a value and its bounds for storing. NaN or an infinity is no bound.
func New(value, low, high float64) Estimate {
	return Estimate{Value: Round(value), Low: bound(low), High: bound(high)}
}

// Withhold gives a reason instead of a figure.
func Withhold(reason string) Estimate { return Estimate{Withheld: reason} }

// Known reports whether there is a figure.
func (e Estimate) Known() bool { return e.Withheld == "" }

// Bounds returns the interval, with NaN for a missing bound.
func (e Estimate) Bounds() (low, high float64) {
	low, high = math.NaN(), math.NaN()
	if e.Low != nil {
		low = *e.Low
	}
	if e.High != nil {
		high = *e.High
	}
	return low, high
}

// Exceeds reports whether e is above other by more than their intervals explain.
func (e Estimate) Exceeds(other Estimate) bool {
	low, _ := e.Bounds()
	_, high := other.Bounds()
	return e.Known() && other.Known() && e.Value-other.Value > math.Hypot(e.Value-low, high-other.Value)
}

// Coarse rounds the value to a multiple of step, and the bounds outward.
func (e Estimate) Coarse(step float64) Estimate {
	if !e.Known() {
		return e
	}
	low, high := e.Bounds()
	return New(math.Round(e.Value/step)*step, math.Floor(Round(low/step))*step, math.Ceil(Round(high/step))*step)
}

// MarshalJSON writes a withheld figure with no number.
func (e Estimate) MarshalJSON() ([]byte, error) {
	if !e.Known() {
		return json.Marshal(struct {
			Withheld string `json:"withheld"`
		}{e.Withheld})
	}
	type plain Estimate
	return json.Marshal(plain(e))
}

// Round keeps 6 decimal places, so that processors agree on what is stored.
func Round(x float64) float64 { return math.Round(x*1e6)/1e6 + 0 }

func bound(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	x = Round(x)
	return &x
}
