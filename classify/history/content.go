package history

import (
	"slices"

	"xstudy/classify"
	"xstudy/classify/cover"
	"xstudy/classify/table"
	"xstudy/queries/calendar"
)

// content is what a month's table is built from. It is cached, so that a page is decoded once.
type content struct {
	// Days has, for each search, the best reading of each day that has one.
	Days    [][]table.Day
	Batches []*batch
	// Links pair ids with handles, as other months do.
	Links []classify.Account
}

// A batch is the month's posts from one part.
type batch struct {
	Search int
	// Reading identifies a window's day in its run, as the run then was. It is empty for a part of a stream.
	Reading string
	Part    *classify.Part
	Scan    *classify.Scan
	// Dates are the days whose best reading this is.
	Dates []calendar.Day
	// Span is the time that a stream covers.
	Span table.Span
}

// sources lists the month's posts in a window, without the strays.
func (c *content) sources(window calendar.Window) []classify.Source {
	var sources []classify.Source
	for _, b := range c.Batches {
		dates := slices.DeleteFunc(slices.Clone(b.Dates), func(date calendar.Day) bool { return !within(window, date) })
		if len(dates) == 0 {
			continue
		}
		source := classify.Source{Part: b.Part, Sample: b.Search, Locate: classify.WeighOnce}
		held := cover.Cover{Span: b.Span}
		if b.Reading != "" {
			at := slices.IndexFunc(c.Days[b.Search], func(day table.Day) bool { return day.Date == dates[0] })
			source.Locate = c.Days[b.Search][at].Locate
		}
		source.Sightings = where(b.Scan.Sightings, func(seen *classify.Sighting) bool {
			_, chosen := slices.BinarySearch(dates, calendar.DayOf(seen.Row.Time))
			return chosen && !seen.Stray && (b.Reading != "" || held.Holds(seen.Row.Time))
		})
		sources = append(sources, source)
	}
	return sources
}

// where returns the sightings that pass. If they lie side by side, as they mostly do, it copies none.
func where(sightings []classify.Sighting, pass func(*classify.Sighting) bool) []classify.Sighting {
	first, last, count := 0, -1, 0
	for i := range sightings {
		if !pass(&sightings[i]) {
			continue
		}
		if count == 0 {
			first = i
		}
		last = i
		count++
	}
	stretch := sightings[first : last+1]
	if count == len(stretch) {
		return stretch
	}
	passed := make([]classify.Sighting, 0, count)
	for i := range stretch {
		if pass(&stretch[i]) {
			passed = append(passed, stretch[i])
		}
	}
	return passed
}
