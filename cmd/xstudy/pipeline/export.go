package pipeline

import (
	"context"

	"xstudy/analyze/export"
	"xstudy/collect/store"
)

// Exported is a written file of rows.
type Exported struct {
	Path    string      `json:"path"`
	Status  store.State `json:"status"`
	Rows    int         `json:"rows"`
	Dropped int         `json:"dropped"`
}

// Export writes RUN's rows that may be published or, with ids, its private list of post ids.
func (p *Pipeline) Export(ctx context.Context, runArg string, ids bool) (exported *Exported, err error) {
	err = p.withRun(runArg, func(ws store.Workspace, run *store.Run) (err error) {
		var result *export.Result
		if ids {
			result, err = export.WriteIDs(ctx, run)
		} else {
			result, err = export.Write(ws, run)
		}
		if err == nil {
			exported = &Exported{result.Path, run.State.Status(), result.Rows, result.Dropped}
		}
		return err
	})
	return exported, err
}
