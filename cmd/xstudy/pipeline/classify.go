package pipeline

import (
	"context"
	"slices"

	"xstudy/classify"
	"xstudy/classify/history"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
)

// Classified is a run with its table.
type Classified struct {
	Path       string      `json:"path"`
	Status     store.State `json:"status"`
	Posts      int         `json:"posts"`
	Duplicates int         `json:"duplicates"`
	Excluded   int         `json:"excluded"`
	Labelled   int         `json:"labelled"`
}

// Classify writes RUN's table. A study that is not nil replaces the run's own, to tag it again.
func (p *Pipeline) Classify(ctx context.Context, runArg string, study *queries.Study) (*Classified, error) {
	var classified *Classified
	err := p.withRun(runArg, func(_ store.Workspace, run *store.Run) (err error) {
		if study == nil {
			study, err = run.LoadStudy()
		}
		if err != nil {
			return err
		}
		result, err := p.classify(ctx, run, study)
		if err != nil {
			return err
		}
		origin := result.Table.Origin
		classified = &Classified{
			Path: run.Dir, Status: run.State.Status(), Posts: len(result.Table.Rows),
			Duplicates: result.Duplicates, Excluded: origin.Excluded, Labelled: labelledPosts(origin.Labels),
		}
		return nil
	})
	return classified, err
}

// labelledPosts counts each post once. Its labels lie side by side.
func labelledPosts(labels []table.Label) int {
	return len(slices.CompactFunc(slices.Clone(labels), func(a, b table.Label) bool { return a.Row == b.Row }))
}

func (p *Pipeline) classify(ctx context.Context, run *store.Run, study *queries.Study) (*classify.Result, error) {
	result, err := classify.Classify(ctx, run, study)
	if err != nil {
		return nil, err
	}
	for _, note := range result.Notes {
		p.notify("warning: %s: %s", run.Path(store.SheetFile), note)
	}
	p.scans = result.Scans
	return result, nil
}

// updateHistory brings a study's history up to date, without decoding again the pages that were just classified.
// The caller holds the study's lock.
func (p *Pipeline) updateHistory(
	ctx context.Context, ws store.Workspace, study *queries.Study,
) (*history.History, error) {
	scans := p.scans
	p.scans = nil
	return history.Update(ctx, ws, study, scans...)
}

// refreshTable writes a run's table, unless that is current.
func (p *Pipeline) refreshTable(ctx context.Context, run *store.Run) error {
	if classify.Current(run) {
		return nil
	}
	study, err := run.LoadStudy()
	if err == nil {
		_, err = p.classify(ctx, run, study)
	}
	return err
}

// OpenTagged returns RUN with the study that tags it, for a researcher to look at. It takes no lock.
func (p *Pipeline) OpenTagged(runArg string) (*store.Run, *queries.Study, error) {
	run, err := p.OpenRun(runArg)
	if err != nil {
		return nil, nil, err
	}
	study, err := run.LoadStudy()
	return run, study, err
}
