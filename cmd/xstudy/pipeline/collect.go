package pipeline

import (
	"context"

	"xstudy/analyze/summary"
	"xstudy/collect"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

// CollectOptions are the choices that plan, collect and run share. See collect.Options.
type CollectOptions struct {
	Rate    float64
	Fresh   bool
	AsOf    calendar.Day
	Rebuy   calendar.Window
	Ceiling *money.Credits
}

// Collected is a run after collection. Its counts are of the whole run, without the pages that it reused.
type Collected struct {
	Path        string         `json:"path"`
	Status      store.State    `json:"status"`
	Action      collect.Action `json:"action"`
	Requests    int            `json:"requests"`
	Posts       int            `json:"posts_returned"`
	Credits     money.Credits  `json:"credits"`
	USD         float64        `json:"usd"`
	ReusedPages int            `json:"reused_pages"`
	// Cuts are the samples that lack something.
	Cuts []Cut `json:"cuts,omitempty"`
	// Spent is what this call added to the bill, held credits included.
	Spent money.Credits `json:"-"`
}

// A Cut says why a sample is incomplete, and what to do.
type Cut struct {
	Sample string     `json:"sample"`
	Stop   store.Stop `json:"stop"`
	Reason string     `json:"reason"`
	Mend   string     `json:"hint"`
	// Detail is the service's own wording, which is for a person's eyes and not an agent's.
	Detail string `json:"-"`
}

func (p *Pipeline) collectOptions(ws store.Workspace, study *queries.Study, opts CollectOptions) (collect.Options, error) {
	options := collect.Options{
		Key: p.Key, BaseURL: p.BaseURL, Rate: opts.Rate, Fresh: opts.Fresh, AsOf: opts.AsOf, Rebuy: opts.Rebuy, Ceiling: opts.Ceiling,
		Simulated: p.Simulated, Notify: p.Notify, Progress: p.Progress, Transport: p.Transport, Now: p.Now,
	}
	if study.MonthlyBudget == 0 {
		return options, nil
	}
	reports, err := summary.LoadAll(ws.Reports(study.Name))
	options.Remembered = map[string]money.Credits{}
	for _, s := range reports {
		options.Remembered[s.Run] = s.Cost.Spent()
	}
	return options, err
}

// Collect buys a study's pages, or resumes its unfinished run. Where a run exists, the result is given even with an
// error, so that the caller learns what was spent.
func (p *Pipeline) Collect(ctx context.Context, study *queries.Study, opts CollectOptions) (collected *Collected, err error) {
	err = p.withStudy(study.Name, func(ws store.Workspace) error {
		collected, _, err = p.collect(ctx, ws, study, opts, nil)
		return err
	})
	return collected, err
}

func (p *Pipeline) collect(ctx context.Context, ws store.Workspace, study *queries.Study, opts CollectOptions, unreported func(*store.Run) bool) (*Collected, *store.Run, error) {
	options, err := p.collectOptions(ws, study, opts)
	if err != nil {
		return nil, nil, err
	}
	options.Unreported = unreported
	result, err := collect.Collect(ctx, ws, study, options)
	if result == nil {
		return nil, nil, err
	}
	run := result.Run
	collected := &Collected{Path: run.Dir, Status: run.State.Status(), Action: result.Action, Spent: result.Spent}
	for _, outcome := range run.Samples {
		if !outcome.Stop.Whole() {
			collected.Cuts = append(collected.Cuts, Cut{outcome.Name, outcome.Stop, outcome.Stop.Reason(), outcome.Stop.Mend(), outcome.Detail})
		}
	}
	if err != nil {
		return collected, run, err
	}
	attempts, err := run.ReadLog()
	total := attempts.Tally()
	collected.Requests, collected.Posts, collected.Credits, collected.ReusedPages = total.Requests, total.Posts, total.Credits, total.ReusedPages
	collected.USD = study.Prices.USD(total.Credits)
	return collected, run, err
}

// Run takes a study through every stage that it lacks, a partial run included.
func (p *Pipeline) Run(ctx context.Context, study *queries.Study, opts CollectOptions) (collected *Collected, reported *Reported, err error) {
	err = p.withStudy(study.Name, func(ws store.Workspace) error {
		unreported := func(run *store.Run) bool { return !hasReport(ws, run) }
		var run *store.Run
		if collected, run, err = p.collect(ctx, ws, study, opts, unreported); err != nil {
			return err
		}
		if reported, err = p.report(ctx, ws, run); err != nil {
			return err
		}
		// Runs that were given up were paid for too, and only a report outlives data/.
		earlier, err := ws.Runs(study.Name)
		if err != nil {
			return err
		}
		for _, old := range earlier {
			if !old.State.Finished() || !unreported(old) {
				continue
			}
			if _, err := p.report(ctx, ws, old); err != nil {
				p.notify("warning: the earlier run %s has no report: %v", old.ID, err)
			}
		}
		trended, err := writeTrend(ws, study.Name, summary.Week)
		if err == nil {
			reported.Trend = trended.Path
		}
		return err
	})
	return collected, reported, err
}
