package pipeline

import (
	"context"
	"fmt"
	"time"

	"xstudy/collect"
	"xstudy/collect/store"
)

// Expired says which old runs were deleted, or would be.
type Expired struct {
	// Path is the study's private folder.
	Path   string       `json:"path"`
	Status store.State  `json:"status"`
	Runs   []ExpiredRun `json:"runs"`
	// Kept counts the runs that stay.
	Kept       int       `json:"kept"`
	OutOfReach []Remnant `json:"out_of_reach"`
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
func (p *Pipeline) Expire(ctx context.Context, studyArg string, age time.Duration, confirmed bool) (expired *Expired, err error) {
	name, _, err := p.StudyName(studyArg)
	if err != nil {
		return nil, err
	}
	err = p.withStudy(name, func(ws store.Workspace) error {
		runs, err := ws.Runs(name)
		if err != nil {
			return err
		}
		expired = &Expired{Path: ws.Data(name), Status: Previewed, Runs: []ExpiredRun{}}
		var old []*store.Run
		for _, run := range runs {
			if p.now().Sub(run.Started) <= age {
				continue
			}
			line := ExpiredRun{run.ID, needsReport(ws, run)}
			if confirmed && line.NeedsReport {
				if err := p.lastReport(ctx, ws, run); ctx.Err() != nil {
					return ctx.Err()
				} else if err != nil {
					expired.Problems = append(expired.Problems, fmt.Sprintf("run %s is kept, since its report cannot be written: %v", run.ID, err))
					continue
				}
			}
			old, expired.Runs, expired.OutOfReach = append(old, run), append(expired.Runs, line), appendOriginals(expired.OutOfReach, run)
		}
		expired.Kept, expired.OutOfReach = len(runs)-len(old), append(expired.OutOfReach, elsewhere)
		if !confirmed {
			return nil
		}
		expired.Status = statusOf(expired.Problems)
		return deleteRuns(ctx, ws, name, old)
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

// deleteRuns brings the trend up to date first, while a repeat would still find the runs.
func deleteRuns(ctx context.Context, ws store.Workspace, study string, runs []*store.Run) error {
	if len(runs) == 0 {
		return nil
	}
	if err := refreshTrend(ws, study); err != nil {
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
	return nil
}
