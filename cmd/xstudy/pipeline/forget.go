package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"xstudy/analyze/disclose"
	"xstudy/analyze/export"
	"xstudy/analyze/summary"
	"xstudy/analyze/trend"
	"xstudy/classify/history"
	"xstudy/classify/sheet"
	"xstudy/collect"
	"xstudy/collect/erase"
	"xstudy/collect/store"
)

// Forget erases authors and posts from STUDY and every other study in its workspace. Unless confirmed, it only says
// what it would do.
func (p *Pipeline) Forget(
	ctx context.Context, studyArg string, request erase.Request, confirmed bool,
) (*erase.Result, error) {
	name, study, err := p.StudyNameAsStored(studyArg)
	if err != nil {
		return nil, err
	}
	scope := erase.Scope{Study: name}
	if study != nil {
		scope.Organizations = study.Organizations
		scope.File, _ = p.StudyPath(studyArg) // The study has just been read from it.
	}
	eraser := p.eraser(p.Workspace())
	if !confirmed {
		return eraser.Preview(ctx, scope, request)
	}
	return eraser.Forget(ctx, scope, request)
}

// FinishErasure completes a forget that was cut short in a workspace, and says so. The caller holds no study's lock.
// Only a signal is an error: what else goes wrong is a warning, and is tried again by the next command.
func (p *Pipeline) FinishErasure(ctx context.Context, ws store.Workspace) error {
	result, err := p.eraser(ws).Finish(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		p.notify("warning: an earlier forget cannot be finished: %v", err)
		return nil
	}
	if result == nil || len(result.Runs) == 0 {
		return nil
	}
	p.notify("finished an earlier forget, which had left runs to erase: %d", len(result.Runs))
	for _, problem := range result.Problems {
		p.notify("warning: %s", problem)
	}
	return nil
}

func (p *Pipeline) eraser(ws store.Workspace) erase.Eraser {
	return erase.Eraser{Workspace: ws, Stages: stages{p, ws}}
}

// stages gives erasure the later stages of the pipeline, which it cannot import.
type stages struct {
	p  *Pipeline
	ws store.Workspace
}

func (stages) Close(run *store.Run) error { return collect.Close(run) }

func (stages) CleanSheet(saved []byte, list *erase.List) (clean []byte, rows int, err error) {
	clean, rows, err = sheet.Without(saved, list.HasPost)
	if err != nil {
		return nil, 0, err
	}
	clean, err = sheet.Masked(clean, list.Mask)
	return clean, rows, err
}

func (s stages) Rebuild(ctx context.Context, run *store.Run) error {
	if hasReport(s.ws, run) {
		_, err := s.p.report(ctx, s.ws, run)
		// A search or tag that is named after them cannot be masked. The pages can give the report again.
		if errors.Is(err, disclose.ErrPrivateName) && run.HasPages() {
			return cmp.Or(os.RemoveAll(s.ws.Report(run)), fmt.Errorf("its report was deleted: %w", err))
		}
		return err
	}
	if Exists(run.Path(store.TableFile)) {
		if err := s.p.refreshTable(ctx, run); err != nil {
			return err
		}
	}
	return export.Refresh(ctx, s.ws, run)
}

func (s stages) DropHistory(study string) error { return dropHistory(s.ws, study) }

func (s stages) RefreshTrend(ctx context.Context, study string) error {
	return s.p.refreshTrend(ctx, s.ws, study)
}

// dropHistory keeps only the history's copy of the study, which gives the rules last used.
func dropHistory(ws store.Workspace, study string) error {
	dir := filepath.Join(ws.Data(study), history.Folder)
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, file := range files {
		if file.Name() == store.StudyFile {
			continue
		}
		if err := os.RemoveAll(filepath.Join(dir, file.Name())); err != nil {
			return err
		}
	}
	return trend.DropCache(ws, study)
}

func hasReport(ws store.Workspace, run *store.Run) bool {
	return Exists(filepath.Join(ws.Report(run), summary.File))
}
