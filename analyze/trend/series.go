package trend

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/montanaflynn/stats"

	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// A Day is one day of a series, and the run that it comes from.
type Day struct {
	summary.Day
	Run      string `json:"run,omitempty"`
	Imported bool   `json:"imported,omitzero"`
	Spike    bool   `json:"spike,omitzero"`
}

// merge takes each day from its best pass, and marks the days between that no pass covers.
func merge(passes []pass) []Day {
	best := map[calendar.Day]Day{}
	for _, p := range passes {
		for _, read := range p.Latest.Days {
			day := Day{Day: read, Run: p.run.Run, Imported: p.run.Cost.Estimated}
			// Of equals the later run wins: it has the same pages, and any author excluded since.
			// A run that finds a day's emptiness to be an outage overrules those that took it for a zero.
			if held, ok := best[day.Date]; !ok || compare(day, held) <= 0 || day.Outage && held.Posts != nil && *held.Posts == 0 {
				best[day.Date] = day
			}
		}
	}
	series := []Day{}
	if dates := slices.Sorted(maps.Keys(best)); len(dates) > 0 {
		for date := dates[0]; date <= dates[len(dates)-1]; date++ {
			day, ok := best[date]
			if !ok || day.Posts == nil {
				day = Day{Date: date, How: store.Missing}
			}
			series = append(series, day)
		}
	}
	markSpikes(series)
	return series
}

// compare puts the better reading of a day first: of two that were bought again the later, else the one read sooner.
func compare(a, b Day) int {
	if a.rank() != b.rank() || a.ReadAfterDays == nil || b.ReadAfterDays == nil {
		return cmp.Compare(a.rank(), b.rank())
	}
	if a.rank() == 0 {
		a, b = b, a
	}
	return cmp.Compare(*a.ReadAfterDays, *b.ReadAfterDays)
}

func (d Day) rank() int {
	return slices.Index([]bool{
		d.Rebought && d.How.Whole(),
		!d.Imported && d.How == store.Counted,
		!d.Imported && d.How == store.Sampled,
		!d.Imported && d.How == store.PartlyRead,
		d.How == store.Counted,
		d.How == store.PartlyRead,
		true,
	}, true)
}

func plain(series []Day) []summary.Day {
	days := make([]summary.Day, len(series))
	for i := range series {
		days[i] = series[i].Day
	}
	return days
}

// lastWhole is the midnight that ends the last whole day, or 0.
func lastWhole(days []summary.Day) calendar.Day {
	for _, day := range slices.Backward(days) {
		if day.How.Whole() {
			return day.Date + 1
		}
	}
	return 0
}

// A spike is at least twice the median of the days around it, and four deviations above it.
const (
	spikeReach      = 14
	spikeNeighbours = 7
	spikePosts      = 10
	// madToSigma turns a median absolute deviation into a standard one.
	madToSigma = 1.4826
)

func markSpikes(series []Day) {
	for i := range series {
		if !series[i].How.Whole() || *series[i].Posts < spikePosts {
			continue
		}
		var around []float64
		for _, day := range series[max(0, i-spikeReach):min(len(series), i+spikeReach+1)] {
			if day.How.Whole() && day.Date != series[i].Date {
				around = append(around, *day.Posts)
			}
		}
		usual, _ := stats.Median(around)
		if posts := *series[i].Posts; len(around) >= spikeNeighbours && posts >= 2*usual {
			deviation, _ := stats.MedianAbsoluteDeviation(around)
			series[i].Spike = posts >= usual+4*max(math.Sqrt(usual), madToSigma*deviation)
		}
	}
}

// Gaps lists the stretches of a series that no run covers whole, leaving out its partly covered ends.
func Gaps(series []Day) []calendar.Window {
	return stretches(series, func(day Day) bool {
		atEnd := day.Date == series[0].Date || day.Date == series[len(series)-1].Date
		return day.How == store.Missing || day.How == store.PartlyRead && !atEnd
	})
}

// stretches joins the consecutive days that pass.
func stretches(series []Day, pass func(Day) bool) []calendar.Window {
	var found []calendar.Window
	for _, day := range series {
		if !pass(day) {
			continue
		}
		if len(found) == 0 || found[len(found)-1].To != day.Date {
			found = append(found, calendar.Window{From: day.Date})
		}
		found[len(found)-1].To = day.Date + 1
	}
	return found
}
