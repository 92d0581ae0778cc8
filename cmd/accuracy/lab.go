package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"xstudy/analyze"
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify"
	"xstudy/collect"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
	"xstudy/queries"
)

const day = 24 * time.Hour

// A lab is one world, its service and a scratch workspace.
type lab struct {
	service *simulator.Service
	ws      store.Workspace
	// end is the midnight at which windows end. now starts just after they have settled.
	end, now time.Time
	// rate is the collector's. 0 finds it from the account.
	rate float64
}

// inLab builds a world around its window's end, which moves with the seed so that weekdays and hours do too.
func inLab[T any](seed int, config simulator.Config, topics func(end time.Time) []simulator.Topic, measure func(*lab) (T, error)) (result T, err error) {
	dir, err := os.MkdirTemp("", "xstudy-accuracy-")
	if err != nil {
		return result, err
	}
	l := &lab{ws: store.Workspace{Dir: dir, Disk: store.Disk{Volatile: true}}, end: time.Date(2026, 1, 1+seed%200, 0, 0, 0, 0, time.UTC)}
	l.now = l.end.Add(day + time.Hour)
	if config.Latency == 0 {
		config.Rate, l.rate = -1, 1e9
	}
	config.Now, config.WideLoss = func() time.Time { return l.now }, true
	l.service = simulator.New(simulator.World{Seed: uint64(seed), Topics: topics(l.end)}, config)
	result, err = measure(l)
	return result, errors.Join(err, os.RemoveAll(dir))
}

// overWorlds measures every seed, on all cores.
func overWorlds[T any](worlds int, topics func(end time.Time) []simulator.Topic, measure func(*lab) (T, error)) ([]T, error) {
	results := make([]T, worlds)
	var labs errgroup.Group
	labs.SetLimit(runtime.GOMAXPROCS(0))
	for seed := range worlds {
		labs.Go(func() (err error) {
			results[seed], err = inLab(seed+1, simulator.Config{ShortPages: 0.07}, topics, measure)
			return err
		})
	}
	return results, labs.Wait()
}

// collect buys a study, given as the body of its file.
func (l *lab) collect(ctx context.Context, body string) (*store.Run, *queries.Study, error) {
	study, err := queries.Parse("lab.toml", []byte("name = 'lab'\nquestion = 'How much?'\nbudget_usd = 100\n"+body))
	if err != nil {
		return nil, nil, err
	}
	unlock, err := l.ws.Lock(study.Name)
	if err != nil {
		return nil, nil, err
	}
	defer unlock()
	result, err := collect.Collect(ctx, l.ws, study, collect.Options{
		Key: "simulated-key", BaseURL: "http://127.0.0.1", Transport: l.service, Rate: l.rate, Simulated: true, Now: func() time.Time { return l.now },
	})
	if err != nil {
		return nil, nil, err
	}
	return result.Run, study, nil
}

func summarize(ctx context.Context, run *store.Run, study *queries.Study) (*summary.Summary, error) {
	result, err := classify.Build(ctx, run, study)
	if err != nil {
		return nil, err
	}
	return analyze.Summarize(run, study, result.Table)
}

func (l *lab) study(ctx context.Context, body string) (*summary.Summary, error) {
	run, study, err := l.collect(ctx, body)
	if err != nil {
		return nil, err
	}
	return summarize(ctx, run, study)
}

// truth is the posts of a window that ends at l.end.
func (l *lab) truth(query string, days int) []simulator.Post {
	return l.service.Truth(query, l.end.AddDate(0, 0, -days), l.end)
}

// window is a search whose name is its query.
func window(query string, days, pagesPerDay int) string {
	return fmt.Sprintf("[[search]]\nname = %[1]q\nquery = %[1]q\ndays = %d\npages_per_day = %d\n", query, days, pagesPerDay)
}

func newestFirst(query string, pages int) string {
	return fmt.Sprintf("[[search]]\nname = %[1]q\nquery = %[1]q\nlatest_pages = %d\n", query, pages)
}

// holds is false for a withheld figure.
func holds(e estimate.Estimate, truth float64) bool {
	low, high := e.Bounds()
	return low <= truth && truth <= high
}

// fraction is how many of the results pass.
func fraction[T any](results []T, pass func(T) bool) float64 {
	passed := 0
	for _, result := range results {
		if pass(result) {
			passed++
		}
	}
	return float64(passed) / float64(len(results))
}
