package pipeline

import (
	"context"
	"fmt"
	"time"

	"xstudy/collect"
	"xstudy/collect/archive"
	"xstudy/collect/erase"
	"xstudy/collect/store"
)

// Expired says which old runs were deleted, or would be.
type Expired struct {
	// Path is the study's private folder.
	Path   string       `json:"path"`
	Status store.State  `json:"status"`
	Runs   []ExpiredRun `json:"runs"`
	// Kept counts the runs that stay.
	Kept       int             `json:"kept"`
	OutOfReach []erase.Remnant `json:"out_of_reach"`
	// Problems say why an old run was kept.
	Problems []string `json:"problems,omitempty"`
}

// An ExpiredRun is a run whose folder goes.
type ExpiredRun struct {
	Run string `json:"run"`
	// NeedsReport is set where a report is written first.
	NeedsReport bool `json:"needs_report"`
}

// Expire deletes the folders of STUDY's runs that started more than age ago, and keeps their reports. Unless
// confirmed, it only says what it would do.
func (p *Pipeline) Expire(
	ctx context.Context, studyArg string, age time.Duration, confirmed bool,
) (expired *Expired, err error) {
	name, _, err := p.StudyNameAsStored(studyArg)
	if err != nil {
		return nil, err
	}
	err = p.withStudy(name, func(ws store.Workspace) error {
		runs, err := ws.Runs(name)
		if err != nil {
			return err
		}
		expired = &Expired{Path: ws.Data(name), Status: erase.Previewed, Runs: []ExpiredRun{}}
		var old []*store.Run
		for _, run := range runs {
			if p.now().Sub(run.Started) <= age {
				continue
			}
			line := ExpiredRun{run.ID, needsReport(ws, run)}
			if confirmed && line.NeedsReport {
				err := p.lastReport(ctx, ws, run)
				if ctx.Err() != nil {
					return ctx.Err()
				}
				if err != nil {
					problem := fmt.Sprintf("run %s is kept, since its report cannot be written: %v", run.ID, err)
					expired.Problems = append(expired.Problems, problem)
					continue
				}
			}
			old = append(old, run)
			expired.Runs = append(expired.Runs, line)
			expired.OutOfReach = erase.AppendOriginals(expired.OutOfReach, &run.Manifest)
		}
		expired.Kept = len(runs) - len(old)
		expired.OutOfReach = append(expired.OutOfReach, erase.Elsewhere)
		if !confirmed {
			return nil
		}
		expired.Status = erase.StatusOf(expired.Problems)
		return p.deleteRuns(ctx, ws, name, old)
	})
	return expired, err
}

// needsReport tells a run whose report is missing, or may be behind its bill or an erasure. Any other stays as it is.
func needsReport(ws store.Workspace, run *store.Run) bool {
	behind := !run.State.Finished() || run.Erasure == store.ErasureBegun
	return !hasReport(ws, run) || behind && run.HasPages()
}

func (p *Pipeline) lastReport(ctx context.Context, ws store.Workspace, run *store.Run) error {
	if err := collect.Close(run); err != nil {
		return err
	}
	_, err := p.report(ctx, ws, run)
	return err
}

// deleteRuns first publishes what only the runs can tell: their spend, and the figures of their days.
func (p *Pipeline) deleteRuns(ctx context.Context, ws store.Workspace, study string, runs []*store.Run) error {
	if len(runs) == 0 {
		return nil
	}
	if err := archive.Settle(ws, study, p.now()); err != nil {
		return err
	}
	if _, err := p.updateTrend(ctx, ws, study, nil); err != nil {
		return err
	}
	if err := dropHistory(ws, study); err != nil {
		return err
	}
	for _, run := range runs {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := ws.Delete(run); err != nil {
			return err
		}
	}
	return ws.SaveIndex(study)
}
