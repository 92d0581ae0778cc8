package store

import (
	"time"

	"xstudy/queries/calendar"
)

// How says how a day's volume is known.
type How string

// The ways of knowing a day.
const (
	Counted    How = "counted"
	Sampled    How = "sampled"
	PartlyRead How = "partial"
	Missing    How = "missing"
	// FromFiles is a day that imported files cover. Nothing shows that they hold every post.
	FromFiles How = "imported"
)

// Whole reports whether the day's figure stands for the whole day.
func (h How) Whole() bool { return h == Counted || h == Sampled || h == FromFiles }

// A Day is what was read of one day of a window.
type Day struct {
	Date calendar.Day `json:"date"`
	How  How          `json:"how"`
	// Posts is the count, or for a sampled day the estimate, before any author is excluded.
	Posts float64 `json:"posts"`
	// Pages is the allowance under which the day was read.
	Pages int       `json:"pages,omitzero"`
	Read  time.Time `json:"read,omitzero"`
	// Stop says why a day is partial or missing.
	Stop Stop `json:"stop,omitzero"`
	// Cells are what was read of a sampled day. Format 1 recorded Probes instead.
	Cells    Cells   `json:"cells,omitempty"`
	Probes   []Probe `json:"probes,omitempty"`
	Rebought bool    `json:"rebought,omitzero"`
	// Provisional marks a counted zero that a passing fault would explain too. It is never reused.
	Provisional bool `json:"provisional,omitzero"`
	// EmptyBefore is set where an earlier run found the day empty and doubted it, and none found posts.
	EmptyBefore bool `json:"empty_before,omitzero"`
	// Confirmed is set once a day that was taken for an outage has been bought again by name, so that its zero stands.
	Confirmed  bool   `json:"confirmed,omitzero"`
	ReusedFrom string `json:"reused_from,omitempty"`
}

// Doubted reports whether the day came back empty and is to be asked for again.
func (d *Day) Doubted() bool { return d.Stop == EmptyDay || d.Provisional }

// A Probe is a stretch of a sampled day that was read in full: Seconds back from Until, wrapping round at midnight.
// A day's probes stand for equal parts of it.
type Probe struct {
	Until   int64 `json:"until"`
	Seconds int64 `json:"seconds"`
	// Weight is how many of the day's posts each post in the stretch stands for.
	Weight float64 `json:"weight"`
}

// Locate finds the cell that holds a Unix second of the day, and how many posts one made then stands for. Cells
// count from 0 and fit a uint16, and a counted day is one cell. The weight is 0 for a second that the day's figure
// does not rest on.
func (d *Day) Locate(at int64) (cell int, weight float64) {
	if d.How == Counted {
		return 0, 1
	}
	if len(d.Cells) > 0 {
		return d.Cells.locate(at - d.Date.Unix())
	}
	for i, probe := range d.Probes {
		age := (probe.Until - 1 - at + calendar.DaySeconds) % calendar.DaySeconds
		if age < probe.Seconds {
			return i, probe.Weight
		}
	}
	return 0, 0
}

// Variance is the sampling variance of a weighted total over the day. sums holds the unweighted sum in each cell,
// such as its posts or those with a tag, and cells past its end hold nothing. It is 0 for a day that was not sampled.
func (d *Day) Variance(sums []float64) float64 {
	if d.How != Sampled {
		return 0
	}
	padded := make([]float64, max(len(d.Cells), len(d.Probes)))
	copy(padded, sums)
	if len(d.Cells) > 0 {
		_, variance := d.Cells.estimate(padded, 1)
		return variance
	}
	return probeVariance(d.Probes, padded)
}

// probeVariance compares what the probes make of their parts of the day.
func probeVariance(probes []Probe, sums []float64) float64 {
	// loneSpread is how far one stretch's pace is from its day's, as a share of it, where no other stretch tells.
	const loneSpread = 0.5
	totals := make([]float64, len(probes))
	for i, probe := range probes {
		totals[i] = probe.Weight * sums[i]
	}
	observed, least := 0.0, 0.0
	for i, probe := range probes {
		if probe.Weight <= 1 {
			continue
		}
		spread := spreadAt(totals, i)
		if len(probes) == 1 {
			spread *= loneSpread * loneSpread
		}
		observed += (1 - 1/probe.Weight) * spread
		least += chanceVariance(probe.Weight, sums[i])
	}
	return max(observed, least)
}
