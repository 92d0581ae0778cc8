package pipeline

import (
	"context"

	"xstudy/analyze"
	"xstudy/analyze/estimate"
	"xstudy/analyze/export"
	"xstudy/analyze/summary"
	"xstudy/analyze/trend"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries/money"
)

// Reported is a written memo, with its headline figures.
type Reported struct {
	Path   string      `json:"path"`
	Status store.State `json:"status"`
	// Run is the run's folder, and Trend the trend page where that was rebuilt too.
	Run      string        `json:"run"`
	Trend    string        `json:"trend,omitempty"`
	Posts    int           `json:"posts"`
	Requests int           `json:"requests"`
	Credits  money.Credits `json:"credits"`
	USD      float64       `json:"usd"`
	// Findings are most important first.
	Findings []summary.Finding `json:"findings"`
	Searches []Headline        `json:"searches"`
	Ratios   []summary.Ratio   `json:"ratios"`
	Notes    []string          `json:"notes"`
}

// A Headline is a search in a line.
type Headline struct {
	Name   string            `json:"name"`
	Posts  int               `json:"posts"`
	PerDay estimate.Estimate `json:"per_day"`
	// Cut is set where a sample of the search was not read in full.
	Cut bool `json:"cut,omitzero"`
}

// Analyze writes RUN's report from its table.
func (p *Pipeline) Analyze(ctx context.Context, runArg string) (reported *Reported, err error) {
	err = p.withRun(runArg, func(ws store.Workspace, run *store.Run) error {
		// A table of format 1 does not say which words of the study are people's names, so it is made again if it can be.
		origin, noTable := table.ReadOrigin(run.Path(store.TableFile))
		if noTable == nil && origin.Format == 1 && run.HasPages() {
			reported, err = p.report(ctx, ws, run)
		} else {
			reported, err = publish(ctx, ws, run)
		}
		if err != nil || !trend.DependsOnMemo(run.Samples) {
			return err
		}
		return p.refreshTrend(ctx, ws, run.Study)
	})
	return reported, err
}

// publish writes a run's report, and any export that would otherwise contradict it.
func publish(ctx context.Context, ws store.Workspace, run *store.Run) (*Reported, error) {
	result, err := analyze.Analyze(ws, run)
	if err != nil {
		return nil, err
	}
	if err := export.Refresh(ctx, ws, run); err != nil {
		return nil, err
	}
	return headlines(run, result), remask(ctx, ws, run.Study)
}

// report writes a run's table, unless that is current, and then its report.
func (p *Pipeline) report(ctx context.Context, ws store.Workspace, run *store.Run) (*Reported, error) {
	if err := p.refreshTable(ctx, run); err != nil {
		return nil, err
	}
	return publish(ctx, ws, run)
}

func headlines(run *store.Run, result *analyze.Result) *Reported {
	s := result.Summary
	reported := &Reported{
		Path:     result.Memo,
		Status:   s.Status,
		Run:      run.Dir,
		Posts:    s.Cost.Posts(),
		Requests: s.Cost.Requests,
		Credits:  s.Cost.Credits,
		USD:      s.Cost.USD,
		Findings: s.Findings,
		Searches: []Headline{},
		Ratios:   s.Ratios,
		Notes:    s.Notes,
	}
	for _, name := range s.Method.Searches {
		search := s.Searches[name]
		line := Headline{name, search.Posts, estimate.Withhold("Top posts give no rate"), search.Cut()}
		if search.Latest != nil {
			line.PerDay = search.Latest.PerDay
		}
		reported.Searches = append(reported.Searches, line)
	}
	return reported
}
