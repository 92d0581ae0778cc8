package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"xstudy/analyze/export"
	"xstudy/analyze/summary"
	"xstudy/classify"
	"xstudy/collect/store"
)

// rebuild makes again whatever had been made from some runs, and only then marks their erasure as done. A run that
// cannot be rebuilt is a problem, not an error: its posts are gone all the same.
func (p *Pipeline) rebuild(ctx context.Context, ws store.Workspace, study string, runs []*store.Run) (problems []string, err error) {
	var done []*store.Run
	for _, run := range runs {
		err := p.rebuildRun(ctx, ws, run)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			problems = append(problems, fmt.Sprintf("the table and report of run %s are out of date: %v", run.ID, err))
		}
		// Without pages, trying again would not help.
		if err == nil || errors.Is(err, classify.ErrNoPages) {
			done = append(done, run)
		}
	}
	if len(done) == 0 {
		return problems, nil
	}
	if err := refreshTrend(ws, study); err != nil {
		return nil, err
	}
	for _, run := range done {
		if run.Erasure = store.ErasureDone; ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err := run.Save(); err != nil {
			return nil, err
		}
	}
	return problems, nil
}

func (p *Pipeline) rebuildRun(ctx context.Context, ws store.Workspace, run *store.Run) error {
	switch {
	case hasReport(ws, run):
		_, err := p.report(ctx, ws, run)
		return err
	case Exists(run.Path(store.TableFile)):
		if err := p.refreshTable(ctx, run); err != nil {
			return err
		}
	}
	return export.Refresh(ctx, ws, run)
}

func hasReport(ws store.Workspace, run *store.Run) bool {
	return Exists(filepath.Join(ws.Report(run), summary.File))
}
