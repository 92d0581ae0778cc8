package pipeline

import (
	"context"

	"xstudy/analyze"
	"xstudy/analyze/transcript"
	"xstudy/classify"
	"xstudy/collect/store"
)

// Counted is the agents' token bill, as stored in a run.
type Counted struct {
	Path   string      `json:"path"`
	Status store.State `json:"status"`
	transcript.Totals
}

// Tokens stores the totals of some transcripts in RUN, and rebuilds its report if it has a current table.
func (p *Pipeline) Tokens(ctx context.Context, runArg string, paths []string) (counted *Counted, err error) {
	err = p.withRun(runArg, func(ws store.Workspace, run *store.Run) error {
		totals, err := transcript.Read(ctx, paths)
		if err != nil {
			return err
		}
		counted = &Counted{run.Dir, run.State.Status(), totals}
		if err := analyze.RecordTokens(run, totals.Usage); err != nil || !classify.Current(run) {
			return err
		}
		_, err = analyze.Analyze(ws, run)
		return err
	})
	return counted, err
}
