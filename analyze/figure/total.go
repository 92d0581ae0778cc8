package figure

import (
	"math"

	"xstudy/analyze/disclose"
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// A sampledDay is a day whose posts were read in some cells only, and where they lie in the list.
type sampledDay struct {
	*table.Day
	disclose.Stretch
}

func (p *Posts) sampledDays() []sampledDay {
	if p.Len() == 0 {
		return nil
	}
	var days []sampledDay
	for _, day := range p.daysIn(p.touched()) {
		if day.How == store.Sampled {
			days = append(days, sampledDay{&day, p.locate(calendar.OneDay(day.Date))})
		}
	}
	return days
}

// touched is the days from the oldest post's to the newest's. There must be a post.
func (p *Posts) touched() calendar.Window {
	return calendar.Window{From: calendar.DayOf(p.Row(p.Len() - 1).Time), To: calendar.DayOf(p.Row(0).Time) + 1}
}

// window is the days that the sample lists.
func (s *source) window() calendar.Window {
	days := s.sample.Days
	if len(days) == 0 {
		return calendar.Window{}
	}
	return calendar.Window{From: days[0].Date, To: days[len(days)-1].Date + 1}
}

func (s *source) daysIn(window calendar.Window) []table.Day {
	all := s.window()
	if window = window.Intersect(all); window.Days() == 0 {
		return nil
	}
	return s.sample.Days[window.From-all.From : window.To-all.From]
}

// samplingVariance is that of the weighted sum of a value that each post has.
func (p *Posts) samplingVariance(value func(at int) float64) float64 {
	var variance float64
	var sums []float64
	for _, day := range p.cells() {
		sums = sums[:0]
		for at := day.From; at < day.To; at++ {
			cell := int(p.members[at].Cell)
			for len(sums) <= cell {
				sums = append(sums, 0)
			}
			sums[cell] += value(at)
		}
		variance += day.Variance(sums)
	}
	return variance
}

// total estimates how many posts a set stands for. A nil set is all of them.
func (p *Posts) total(posts disclose.Set) estimate.Total {
	var total estimate.Total
	for at, member := range p.members {
		if holds(posts, at) {
			total.Value += member.Weight
			total.Seen++
		}
	}
	total.Variance = p.samplingVariance(func(at int) float64 { return indicator(holds(posts, at)) })
	return total
}

func holds(posts disclose.Set, at int) bool { return posts == nil || posts.Has(at) }

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// Days gives the volume of each day that the sample lists. A search's volume is never withheld.
func (p *Posts) Days() []summary.Day {
	// A day that was cut short shows the posts that were seen, although they weigh nothing.
	seen := p.posts(p.sample.Members)
	days := make([]summary.Day, len(p.sample.Days))
	for i, read := range p.sample.Days {
		days[i] = summary.Day{Date: read.Date, How: read.How, Outage: read.Stop == store.EmptyDay}
		if read.How == store.Missing {
			continue
		}
		total := p.During(calendar.OneDay(read.Date)).total(nil)
		if read.How == store.PartlyRead && total.Seen == 0 {
			total.Value = float64(seen.During(calendar.OneDay(read.Date)).Len())
		}
		fillDay(&days[i], &read, total)
	}
	return days
}

func fillDay(day *summary.Day, read *table.Day, total estimate.Total) {
	posts := total.Per(1)
	day.Posts = &posts.Value
	day.Low = posts.Low
	day.High = posts.High
	day.Rebought = read.Rebought
	if read.How == store.Sampled {
		day.Seen = total.Seen
		day.StandardError = estimate.Round(math.Sqrt(total.Variance))
	}
	if !read.Read.IsZero() {
		late := float64(max(0, read.Read.Unix()-(read.Date+1).Unix())) / calendar.DaySeconds
		day.ReadAfterDays = new(math.Round(late*100) / 100)
	}
}
