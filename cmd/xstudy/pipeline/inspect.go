package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"xstudy/classify"
	"xstudy/classify/history"
	"xstudy/classify/inspect"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
	"xstudy/queries/hint"
)

// Inspect opens the posts that a filter is about: the history's where arg is a study and the filter has dates, and
// otherwise RUN's. A study's posts are tagged by its file as it is now.
// Unlike the results of the stages, they are private.
func (p *Pipeline) Inspect(ctx context.Context, arg string, filter inspect.Filter) (inspect.Source, error) {
	if filter.Window.Days() > 0 && p.isStudy(arg) {
		study, err := p.currentStudy(arg)
		if err != nil {
			return inspect.Source{}, err
		}
		if inHistory(study, filter.Search) {
			return p.openHistory(ctx, study, filter.Window)
		}
	}
	var edited *queries.Study
	if p.isStudy(arg) {
		name, study, err := p.StudyName(arg)
		if err != nil {
			return inspect.Source{}, err
		}
		arg = name
		edited = study
	}
	run, study, err := p.OpenTagged(arg)
	if err != nil {
		return inspect.Source{}, err
	}
	study = cmp.Or(edited, study)
	result, err := classify.Build(ctx, run, study)
	return inspect.Source{Result: result, Study: study, Run: run.ID}, err
}

// InspectHistory opens some days of the history of STUDY, or of the study that RUN belongs to. They are private.
func (p *Pipeline) InspectHistory(ctx context.Context, arg string, window calendar.Window) (inspect.Source, error) {
	if !p.isStudy(arg) {
		run, notRun := p.OpenRun(arg)
		if notRun == nil {
			p.Dir = p.workspaceOf(run).Dir
			arg = run.Study
		}
	}
	study, err := p.currentStudy(arg)
	if err != nil {
		return inspect.Source{}, err
	}
	return p.openHistory(ctx, study, window)
}

func (p *Pipeline) isStudy(arg string) bool {
	if Exists(filepath.Join(arg, store.ManifestFile)) || strings.HasPrefix(filepath.Base(arg), "memo.") {
		return false
	}
	_, missing := p.StudyPath(arg)
	return missing == nil || isName(arg) && hasHistory(p.Workspace(), arg)
}

// currentStudy is STUDY's file or, for a name that has none, the rules that were last used.
func (p *Pipeline) currentStudy(arg string) (*queries.Study, error) {
	name, study, err := p.StudyName(arg)
	if err != nil || study != nil {
		return study, err
	}
	study = history.LastStudy(p.Workspace(), name)
	if study != nil {
		return study, nil
	}
	_, study, err = p.OpenTagged(name)
	return study, err
}

// inHistory reports whether a name picks a search that has days. Top pages and timelines are only in their runs.
func inHistory(study *queries.Study, name string) bool {
	return slices.ContainsFunc(study.Searches, func(s queries.Search) bool {
		return inspect.Names(name, s.SampleName(queries.Latest)) && (s.Windowed() || s.LatestPages > 0)
	})
}

// openHistory brings the history up to date first. While another process holds the study, it reads the pages instead.
func (p *Pipeline) openHistory(ctx context.Context, study *queries.Study, w calendar.Window) (inspect.Source, error) {
	source := inspect.Source{Study: study}
	ws := p.Workspace()
	if !Exists(ws.Data(study.Name)) {
		return source, hint.With(fmt.Errorf("%s has no posts in %s, so no date was ever read", study.Name, ws.Dir),
			"collect or import some, or name another workspace with --dir")
	}
	open := history.Update
	unlock, err := ws.Lock(study.Name)
	switch {
	case errors.Is(err, store.ErrLocked):
		open = history.Build
	case err != nil:
		return source, err
	default:
		defer unlock()
	}
	past, err := open(ctx, ws, study)
	if err != nil {
		return source, err
	}
	source.Result, err = past.Open(ctx, w)
	return source, err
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
