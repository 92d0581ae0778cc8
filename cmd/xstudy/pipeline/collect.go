package pipeline

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"xstudy/analyze/summary"
	"xstudy/collect"
	"xstudy/collect/archive"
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
	Action      archive.Action `json:"action"`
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

func (p *Pipeline) collectOptions(
	ws store.Workspace, study *queries.Study, opts CollectOptions,
) (collect.Options, error) {
	options := collect.Options{
		Key: p.Key, BaseURL: p.BaseURL, Simulated: p.Simulated,
		Rate: opts.Rate, Fresh: opts.Fresh, AsOf: opts.AsOf, Rebuy: opts.Rebuy, Ceiling: opts.Ceiling,
		Notify: p.Notify, Progress: p.Progress, Transport: p.Transport, Now: p.Now,
	}
	var err error
	if study.MonthlyBudget > 0 {
		options.Remembered, err = reportedSpend(ws, study, store.MonthOf(p.now()))
	}
	return options, err
}

// reportedSpend gives, by run, the credits in the reports of a month. A damaged one counts as a whole budget.
func reportedSpend(ws store.Workspace, study *queries.Study, month store.Month) (map[string]money.Credits, error) {
	spent := map[string]money.Credits{}
	for _, spelling := range ws.Spellings(study.Name) {
		for _, id := range ws.ReportIDs(spelling) {
			if !month.Holds(id) {
				continue
			}
			report, err := loadReport(ws, spelling, id)
			switch {
			case errors.Is(err, store.ErrNewerFormat):
				return nil, err
			case err != nil:
				ws.PassOver(err)
				spent[id] = study.Budget
			case report != nil:
				spent[id] = report.Cost.Spent()
			}
		}
	}
	return spent, nil
}

// loadReport returns nil for a folder with no summary, and for a copy of a report under another name.
func loadReport(ws store.Workspace, study, id string) (*summary.Summary, error) {
	report, err := summary.Load(filepath.Join(ws.Reports(study), id))
	if errors.Is(err, fs.ErrNotExist) || err == nil && report.Run != id {
		return nil, nil
	}
	return report, err
}

// Collect buys a study's pages, or resumes its unfinished run. Where a run exists, the result is given even with an
// error, so that the caller learns what was spent.
func (p *Pipeline) Collect(ctx context.Context, study *queries.Study, opts CollectOptions) (*Collected, error) {
	var collected *Collected
	err := p.withCleanStudy(ctx, study.Name, func(ws store.Workspace) (err error) {
		collected, _, err = p.collect(ctx, ws, study, opts, nil)
		return err
	})
	return collected, err
}

// withCleanStudy is withStudy for work that may reuse pages, which an unfinished erasure must leave first.
func (p *Pipeline) withCleanStudy(ctx context.Context, name string, do func(store.Workspace) error) error {
	if err := p.FinishErasure(ctx, p.Workspace()); err != nil {
		return err
	}
	return p.withStudy(name, do)
}

func (p *Pipeline) collect(
	ctx context.Context, ws store.Workspace, study *queries.Study, opts CollectOptions,
	unreported func(*store.Run) bool,
) (*Collected, *store.Run, error) {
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
		if stop := outcome.Stop; !stop.Whole() {
			collected.Cuts = append(collected.Cuts, Cut{outcome.Name, stop, stop.Reason(), stop.Mend(), outcome.Detail})
		}
	}
	if err != nil {
		return collected, run, err
	}
	attempts, err := run.ReadLog()
	if err != nil {
		return collected, run, err
	}
	total := attempts.Tally()
	collected.Requests = total.Requests
	collected.Posts = total.Posts
	collected.Credits = total.Credits
	collected.USD = study.Prices.USD(total.Credits)
	collected.ReusedPages = total.ReusedPages
	ws.SweepReports(study.Name)
	return collected, run, errors.Join(ws.SaveIndex(study.Name), archive.Settle(ws, study.Name, p.now()))
}

// Run takes a study through every stage that it lacks, a partial run included, and brings its trend up to date.
func (p *Pipeline) Run(ctx context.Context, study *queries.Study, opts CollectOptions) (*Collected, *Reported, error) {
	var collected *Collected
	var reported *Reported
	err := p.withCleanStudy(ctx, study.Name, func(ws store.Workspace) (err error) {
		var run *store.Run
		collected, run, err = p.collect(ctx, ws, study, opts, func(run *store.Run) bool { return !hasReport(ws, run) })
		if err != nil {
			return err
		}
		reported, err = p.report(ctx, ws, run)
		if err != nil {
			return err
		}
		if err := p.reportEarlier(ctx, ws, study.Name); err != nil {
			return err
		}
		trended, err := p.updateTrend(ctx, ws, study.Name, study)
		if err != nil {
			return err
		}
		reported.addTrend(trended)
		return nil
	})
	return collected, reported, err
}

// reportEarlier writes the reports that finished runs lack. Those were paid for too, and only a report outlives data/.
func (p *Pipeline) reportEarlier(ctx context.Context, ws store.Workspace, study string) error {
	entries, err := ws.List(study)
	reports := ws.Reports(study)
	for _, entry := range entries {
		if !entry.State.Finished() || Exists(filepath.Join(reports, entry.ID, summary.File)) {
			continue
		}
		run := entry.Open()
		if run == nil {
			continue
		}
		if _, err := p.report(ctx, ws, run); err != nil && ctx.Err() == nil {
			p.notify("warning: the earlier run %s has no report: %v", run.ID, err)
		}
	}
	return cmp.Or(err, ctx.Err())
}
