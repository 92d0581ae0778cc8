// Package trend follows a study over time: every search's days, weeks and months, and what changed among them.
//
// Figures come from the history, classified by the study as it is now. Where the pages are gone, what was last
// published stays, marked with the rules that made it. Nothing is compared across a change of rules or of source.
package trend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"xstudy/analyze/digest"
	"xstudy/analyze/disclose"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/analyze/trendpage"
	"xstudy/classify"
	"xstudy/classify/history"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
	"xstudy/queries/hint"
)

// The trend's own files, in a study's reports. The page and its charts lie beside them.
const (
	File        = "trend.json"
	DaysFile    = "trend.csv"
	PeriodsFile = "periods.csv"
)

// Options say how a trend is shown. The zero Options are those that the trend was last written with.
type Options struct {
	// Period is the days on each side of a verdict.
	Period int
	// By is the period that the page draws. If only Period is set, it is the one that suits the length and volume.
	By calendar.Unit
	// Recheck reads every summary, and not only those that the trend has yet to take in.
	Recheck bool
}

// A Result is a trend and its files.
type Result struct {
	// Page is the path of trend.md.
	Page  string
	Trend *summary.Trend
	Files report.Files
}

// A Source gives the history under a study's rules, by history.Update or history.Build.
type Source func(context.Context, store.Workspace, *queries.Study) (*history.History, error)

// Write writes a study's trend. A nil study means the rules last used. The caller holds the study's lock.
func Write(
	ctx context.Context, ws store.Workspace, name string, study *queries.Study, source Source, opts Options,
) (*Result, error) {
	b, err := newBuilder(ws, name, study, opts)
	if err != nil {
		return nil, err
	}
	b.cache = loadCache(ws, name)
	result, err := b.build(ctx, remembering(source))
	if err != nil {
		return nil, err
	}
	err = b.published.saveDamaged(ws, name)
	if err != nil {
		return nil, err
	}
	dir := ws.Reports(name)
	err = report.Write(ws.Disk, dir, result.Files, File)
	if err != nil {
		return nil, err
	}
	return result, errors.Join(digest.Refresh(ws.Disk, dir, result.Trend), b.cache.save(ws, name))
}

// remembering also notes the private names that the history shows, so that they stay masked in every report.
func remembering(source Source) Source {
	return func(ctx context.Context, ws store.Workspace, study *queries.Study) (*history.History, error) {
		past, err := source(ctx, ws, study)
		if err != nil {
			return nil, err
		}
		return past, disclose.Remember(ws, study, past.Names())
	}
}

// Rebuild gives the trend as Write would write it now, with the options that it had. It trusts no cache, takes no
// lock and writes nothing. Scans that are in hand save decoding those pages again.
func Rebuild(
	ctx context.Context, ws store.Workspace, name string, study *queries.Study, scans ...*classify.Scan,
) (*Result, error) {
	b, err := newBuilder(ws, name, study, Options{})
	if err != nil {
		return nil, err
	}
	return b.build(ctx, func(ctx context.Context, ws store.Workspace, study *queries.Study) (*history.History, error) {
		return history.Build(ctx, ws, study, scans...)
	})
}

// A builder holds what one trend is made from.
type builder struct {
	ws   store.Workspace
	name string
	// study is nil where there is no study file and no run is left.
	study     *queries.Study
	options   Options
	runs      []*store.Entry
	published *published
	cache     *cache
	trend     *summary.Trend
}

func newBuilder(ws store.Workspace, name string, study *queries.Study, opts Options) (*builder, error) {
	runs, err := ws.List(name)
	if err != nil {
		return nil, err
	}
	old, err := loadPublished(ws, name, opts.Recheck)
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 && len(old.Runs) == 0 && len(old.summaries) == 0 {
		return nil, hint.With(fmt.Errorf("%s holds no report yet", ws.Reports(name)),
			"run `xstudy run` on the study first, or name its workspace with --dir")
	}
	if study == nil {
		study, err = lastRules(ws, name, runs)
		if err != nil {
			return nil, err
		}
	}
	if opts.Period == 0 {
		opts.Period = old.period()
		if old.ByAsked {
			opts.By = cmp.Or(opts.By, old.By)
		}
	}
	return &builder{ws: ws, name: name, study: study, options: opts, runs: runs, published: old, cache: &cache{}}, nil
}

// lastRules is the study that the history last went by, or else the newest run's, or else nil.
func lastRules(ws store.Workspace, name string, runs []*store.Entry) (*queries.Study, error) {
	study := history.LastStudy(ws, name)
	if study != nil {
		return study, nil
	}
	for _, entry := range slices.Backward(runs) {
		run := entry.Open()
		if run != nil {
			return run.LoadStudy()
		}
	}
	return nil, nil
}

func (b *builder) build(ctx context.Context, source Source) (*Result, error) {
	var past *history.History
	var err error
	if b.study != nil {
		past, err = source(ctx, b.ws, b.study)
		if err != nil {
			return nil, err
		}
	}
	current, err := b.outline(past)
	if err != nil {
		return nil, err
	}
	measured, err := b.measure(ctx, past, current)
	if err != nil {
		return nil, err
	}
	searches := b.searches(current, b.besideMemos(measured))
	b.trend = b.describe(current, searches)
	addSideBySide(searches, current.ratios)

	t := b.trend
	for _, s := range searches {
		t.Searches = append(t.Searches, s.name)
		if s.retired {
			t.Retired = append(t.Retired, s.name)
		}
		t.Series[s.name] = s.days
		t.Periods[s.name] = s.periods
		t.Changes[s.name] = s.lastChange(b.options.Period)
		t.Breaks = append(t.Breaks, s.breaks()...)
	}
	slices.SortStableFunc(t.Breaks, func(a, b summary.Break) int { return cmp.Compare(a.Date, b.Date) })
	t.By = cmp.Or(b.options.By, suitedUnit(searches))
	t.ByAsked = b.options.By != ""
	t.Findings, err = b.findings(searches)
	if err != nil {
		return nil, err
	}
	b.addRuns(searches)
	files, err := render(t, current.ratios, b.published)
	return &Result{Page: filepath.Join(b.ws.Reports(b.name), trendpage.File), Trend: t, Files: files}, err
}

// suitedUnit is the week, unless there are too many to draw or too few posts in each.
func suitedUnit(searches []*search) calendar.Unit {
	const mostWeeks, fewestMonths, fewestSeenInAWeek = 60, 4, 50
	var days int
	var busiest float64
	for _, s := range searches {
		days = max(days, len(s.days))
		var seen, whole float64
		for _, day := range s.days {
			if day.Whole() {
				seen += float64(day.Total().Seen)
				whole++
			}
		}
		busiest = max(busiest, summary.Week*seen/max(1, whole))
	}
	if days > mostWeeks*summary.Week || days >= 30*fewestMonths && busiest < fewestSeenInAWeek {
		return calendar.Month
	}
	return calendar.Week
}

func render(t *summary.Trend, ratios []queries.Ratio, old *published) (report.Files, error) {
	files, err := trendpage.Render(t)
	if err != nil {
		return nil, err
	}
	figures, err := store.IndentedJSON(newDocument(t, ratios, old))
	if err != nil {
		return nil, err
	}
	maps.Copy(files, report.Files{File: figures, DaysFile: daysCSV(t), PeriodsFile: periodsCSV(t)})
	return files, nil
}
