package pipeline

import (
	"context"

	"xstudy/classify"
	"xstudy/classify/inspect"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// Inspect opens the posts that a filter is about: the history's where arg is a study and the filter has dates, and
// otherwise RUN's. Unlike the results of the stages, they are private.
func (p *Pipeline) Inspect(ctx context.Context, arg string, filter inspect.Filter) (inspect.Source, error) {
	run, study, err := p.OpenTagged(arg)
	if err != nil {
		return inspect.Source{}, err
	}
	result, err := classify.Build(ctx, run, study)
	return inspect.Source{Result: result, Study: study}, err
}

func (p *Pipeline) InspectHistory(ctx context.Context, arg string, window calendar.Window) (inspect.Source, error) {
	return p.Inspect(ctx, arg, inspect.Filter{})
}

// A LabelSheet is a sheet that is ready to fill in.
type LabelSheet struct {
	Path   string      `json:"path"`
	Status store.State `json:"status"`
	classify.Drawn
}

// LabelSheet adds up to size posts to RUN's label sheet, from those with a tag if one is named.
func (p *Pipeline) LabelSheet(ctx context.Context, runArg string, size int, tag string) (*LabelSheet, error) {
	var sheet LabelSheet
	err := p.withRun(runArg, func(_ store.Workspace, run *store.Run) error {
		study, err := run.LoadStudy()
		if err != nil {
			return err
		}
		sheet.Path = run.Path(store.SheetFile)
		sheet.Status = run.State.Status()
		sheet.Drawn, err = classify.DrawLabels(ctx, run, study, size, tag)
		return err
	})
	return &sheet, err
}
