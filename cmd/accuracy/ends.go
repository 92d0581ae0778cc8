package main

import (
	"context"
	"fmt"
	"time"

	"xstudy/collect/simulator"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

// A falseEnd is one way in which a service ends lists too early, and its figures.
type falseEnd struct {
	what        string
	last, empty float64

	counted, held, mended *figure
}

// endsTrial counts days while the service ends lists too early, and runs the study again once it is well.
func endsTrial() trial {
	t := trial{name: "ends"}
	faults := []*falseEnd{
		{what: "Every full page claims to be last", last: 1},
		{what: "30% of pages are wrongly empty", empty: 0.3},
	}
	for _, f := range faults {
		f.counted = &figure{what: f.what + ": days that are counted all the same"}
		f.held = &figure{what: "Of their posts, a search's counted days hold", target: atLeast(0.98)}
		f.mended = &figure{what: "Days counted with 98% of their posts once the service is well", target: atLeast(0.98)}
		t.figures = append(t.figures, f.counted, f.held, f.mended)
	}
	t.observe = func(ctx context.Context, l *lab) error {
		for i, f := range faults {
			err := f.observe(ctx, l, fmt.Sprint("quiet", i), fmt.Sprint("busy", i))
			if err != nil {
				return err
			}
		}
		return nil
	}
	return t
}

func (f *falseEnd) observe(ctx context.Context, l *lab, quiet, busy string) error {
	l.serve(simulator.Realistic(quiet, 8), simulator.Realistic(busy, 100))
	study := window(quiet, 2*week, everyPost) + window(busy, week, everyPost)
	l.service.SetFalsePages(f.last, f.empty)
	run, _, err := l.collect(ctx, study)
	if err != nil {
		return err
	}
	for _, sample := range run.Samples {
		var found, posts float64
		for _, day := range sample.Days {
			l.count(f.counted, day.How == store.Counted)
			if day.How == store.Counted {
				found += day.Posts
				posts += l.total(sample.Query, calendar.OneDay(day.Date))
			}
		}
		if posts > 0 {
			l.record(f.held, found/posts)
		}
	}

	l.service.SetFalsePages(0, 0)
	l.now = l.now.Add(2 * time.Hour)
	run, _, err = l.collect(ctx, study)
	if err != nil {
		return err
	}
	for _, sample := range run.Samples {
		for _, day := range sample.Days {
			l.count(f.mended, day.How == store.Counted && day.Posts >= 0.98*l.total(sample.Query, calendar.OneDay(day.Date)))
		}
	}
	return nil
}

// checksTrial prices the requests that only check an end, on a service that is well.
func checksTrial() trial {
	t := trial{name: "checks"}
	var topics []simulator.Topic
	var study string
	for i, search := range []struct {
		perDay float64
		pages  int
	}{{50, everyPost}, {50, defaultPages}, {180, defaultPages}, {2000, defaultPages}} {
		query := fmt.Sprint("search", i)
		topics = append(topics, simulator.Realistic(query, search.perDay))
		study += window(query, week, search.pages)
		where := fmt.Sprintf("%.0f posts a day, `pages_per_day = %d`", search.perDay, search.pages)
		t.figures = append(t.figures, &figure{what: "Extra credits for checked ends at " + where, target: atMost(0.1)})
	}
	t.observe = func(ctx context.Context, l *lab) error {
		l.serve(topics...)
		run, _, err := l.collect(ctx, study)
		if err != nil {
			return err
		}
		log, err := run.ReadLog()
		for i, topic := range topics {
			l.record(t.figures[i], costOfChecks(log, topic.Query+".latest"))
		}
		return err
	}
	return t
}

// costOfChecks is what a window's checks add to the price of its other requests. One who believed the service would
// follow each cell's cursors and stop, so all from the first request that starts a cell anew is a check.
func costOfChecks(log store.Attempts, sample string) float64 {
	var checks, others money.Credits
	checking := false
	for _, page := range log.Pages() {
		checking = page.Step > 0 && (checking || page.Params.Cursor == "")
		switch {
		case page.Sample != sample:
		case checking:
			checks += page.Credits
		default:
			others += page.Credits
		}
	}
	return float64(checks) / float64(others)
}
