package main

import (
	"context"
	"fmt"
	"math"

	"xstudy/analyze/summary"
	"xstudy/collect/simulator"
	"xstudy/queries"
)

const windowDays = 4 * week

// A volume is one search of the volume trial, and its figures.
type volume struct {
	query  string
	perDay float64
	pages  int

	bias, error, rivalError, errorRatio *figure
}

var (
	windowRates  = interval("posts a day over 28 days")
	searchRatios = interval("one search's posts over another's")
)

// volumeTrial sets a sampled window against newest-first paging that has the same credits.
func volumeTrial() trial {
	t := trial{name: "volume"}
	volumes := []*volume{
		{query: "busy", perDay: 180, pages: defaultPages},
		{query: "loud", perDay: 2000, pages: defaultPages},
		{query: "cheap", perDay: 2000, pages: 1},
	}
	for _, v := range volumes {
		v.bias = &figure{
			what:   fmt.Sprintf("Bias of the 28-day rate at %.0f posts a day, `pages_per_day = %d`", v.perDay, v.pages),
			target: between(-0.025, 0.025),
		}
		v.error = &figure{what: "Its median error", statistic: median}
		v.rivalError = &figure{what: "That of newest-first paging, for the same credits", statistic: median}
		v.errorRatio = &figure{what: "The first as a part of the second", statistic: medianOverRivals, target: atMost(0.25)}
		t.figures = append(t.figures, v.bias, v.error, v.rivalError, v.errorRatio)
	}
	t.figures = append(t.figures, windowRates, searchRatios)
	t.observe = func(ctx context.Context, l *lab) error { return observeVolumes(ctx, l, volumes) }
	return t
}

func observeVolumes(ctx context.Context, l *lab, volumes []*volume) error {
	var topics []simulator.Topic
	var windows string
	for _, v := range volumes {
		topics = append(topics, simulator.Realistic(v.query, v.perDay))
		windows += window(v.query, windowDays, v.pages)
	}
	l.serve(topics...)
	sampled, err := l.study(ctx, windows+"[[ratio]]\nof = 'loud'\nto = 'busy'\n[[ratio]]\nof = 'cheap'\nto = 'busy'\n")
	if err != nil {
		return err
	}
	// Newest-first paging starts at the moment that the window ends.
	l.now = l.end.Time()
	paged, err := l.study(ctx, newestFirst(sampled, volumes))
	if err != nil {
		return err
	}
	perDay := func(query string) float64 { return l.total(query, l.last(windowDays)) / windowDays }
	for _, v := range volumes {
		rate := sampled.Searches[v.query].Latest.PerDay
		ours := rate.Value/perDay(v.query) - 1
		theirs := paged.Searches[v.query].Latest.PerDay.Value/perDay(v.query) - 1
		l.record(v.bias, ours)
		l.record(v.error, math.Abs(ours))
		l.record(v.rivalError, math.Abs(theirs))
		l.observations[v.errorRatio] = []observation{{math.Abs(ours), math.Abs(theirs)}}
		l.checkInterval(windowRates, rate, perDay(v.query))
	}
	for _, ratio := range sampled.Ratios {
		l.checkInterval(searchRatios, ratio.Ratio, perDay(ratio.Of)/perDay(ratio.To))
	}
	return nil
}

// newestFirst gives each search the pages that its window's credits would buy.
func newestFirst(sampled *summary.Summary, volumes []*volume) (searches string) {
	pagePrice := queries.ListPrices().Page(queries.PageSize)
	for _, v := range volumes {
		pages := (sampled.Cost.Samples[v.query+".latest"].Credits + pagePrice - 1) / pagePrice
		searches += fmt.Sprintf("[[search]]\nname = %[1]q\nquery = %[1]q\nlatest_pages = %d\n", v.query, pages)
	}
	return searches
}
