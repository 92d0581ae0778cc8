package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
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
	"xstudy/queries/calendar"
)

const (
	week = summary.Week
	// defaultPages is the pages_per_day of a study that gives none. With everyPost, no day is sampled.
	defaultPages, everyPost = 2, 100
)

// A lab is one world, its service and a scratch workspace.
type lab struct {
	observations
	seed    int
	service *simulator.Service
	ws      store.Workspace
	// end is the Monday at whose start windows end. now starts just after their last day has settled.
	end calendar.Day
	now time.Time
	// rate is the collector's. 0 finds it from the account.
	rate float64
}

// run observes the worlds on all cores.
func (t trial) run(ctx context.Context, worlds int) (observations, error) {
	if t.timed {
		worlds = 1
	}
	each := make([]observations, worlds)
	labs, ctx := errgroup.WithContext(ctx)
	labs.SetLimit(runtime.GOMAXPROCS(0))
	for i := range each {
		each[i] = observations{}
		labs.Go(func() error { return t.inWorld(ctx, i+1, each[i]) })
	}
	err := labs.Wait()
	all := observations{}
	for _, world := range each {
		for f, seen := range world {
			all[f] = append(all[f], seen...)
		}
	}
	return all, err
}

func (t trial) inWorld(ctx context.Context, seed int, seen observations) error {
	dir, err := os.MkdirTemp("", "xstudy-accuracy-")
	if err != nil {
		return err
	}
	// The end moves with the seed, because the sampler's choices follow from the date.
	monday := calendar.DayOf(time.Date(2026, time.January, 5, 0, 0, 0, 0, time.UTC).Unix())
	l := &lab{observations: seen, seed: seed, end: monday + calendar.Day(week*(seed%200))}
	l.ws = store.Workspace{Dir: dir, Volatile: true}
	l.now = (l.end + 1).Time().Add(time.Hour)
	err = t.observe(ctx, l)
	if err != nil {
		err = fmt.Errorf("world %d: %w", seed, err)
	}
	return errors.Join(err, os.RemoveAll(dir))
}

// serve makes the world, behind a service that answers at once.
func (l *lab) serve(topics ...simulator.Topic) {
	l.rate = 1e9
	l.serveWith(simulator.Config{Rate: -1, ShortPages: 0.07}, topics...)
}

func (l *lab) serveWith(config simulator.Config, topics ...simulator.Topic) {
	config.Now = l.clock
	config.WideLoss = true
	l.service = simulator.New(simulator.World{Seed: uint64(l.seed), Topics: topics}, config)
}

func (l *lab) clock() time.Time { return l.now }

// last is the days that end at the lab's end.
func (l *lab) last(days int) calendar.Window {
	return calendar.Window{From: l.end - calendar.Day(days), To: l.end}
}

// collect buys a study, given as the body of its file.
func (l *lab) collect(ctx context.Context, body string) (*store.Run, *queries.Study, error) {
	const head = "name = 'lab'\nquestion = 'How much?'\nlanguage = 'any'\nbudget_usd = 100\n"
	study, err := queries.Parse("lab.toml", []byte(head+body))
	if err != nil {
		return nil, nil, err
	}
	unlock, err := l.ws.Lock(study.Name)
	if err != nil {
		return nil, nil, err
	}
	defer unlock()
	result, err := collect.Collect(ctx, l.ws, study, collect.Options{
		Key:       "simulated-key",
		BaseURL:   "http://127.0.0.1",
		Transport: l.service,
		Rate:      l.rate,
		Simulated: true,
		Now:       l.clock,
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

// study buys a study and gives its figures.
func (l *lab) study(ctx context.Context, body string) (*summary.Summary, error) {
	run, study, err := l.collect(ctx, body)
	if err != nil {
		return nil, err
	}
	return summarize(ctx, run, study)
}

// truth is the posts that the world had on some days.
func (l *lab) truth(query string, days calendar.Window) []simulator.Post {
	return l.service.Truth(query, days.From.Time(), days.To.Time())
}

// total is how many they are.
func (l *lab) total(query string, days calendar.Window) float64 {
	return float64(l.service.Count(query, days.From.Time(), days.To.Time()))
}

// window is a search whose name is its query.
func window(query string, days, pagesPerDay int) string {
	return fmt.Sprintf("[[search]]\nname = %[1]q\nquery = %[1]q\ndays = %d\npages_per_day = %d\n", query, days, pagesPerDay)
}

// tagsFor gives each theme a tag whose name is its one keyword.
func tagsFor(themes []simulator.Theme) string {
	var tags strings.Builder
	for _, theme := range themes {
		fmt.Fprintf(&tags, "[tags.%s]\nkeywords = [%[1]q]\n", theme.Name)
	}
	return tags.String()
}

// checkInterval records whether a figure's interval holds the truth. A withheld figure claims nothing, and a bound
// that is left out rules nothing out.
func (l *lab) checkInterval(f *figure, e estimate.Estimate, truth float64) {
	if !e.Known() {
		return
	}
	low, high := e.Bounds()
	misses := truth < low || truth > high
	l.count(f, !misses)
}

// interval is the figure of how often a sort of 95% interval holds the truth.
func interval(what string) *figure {
	return &figure{what: "Intervals that hold the truth: " + what, target: between(0.9, 0.99)}
}
