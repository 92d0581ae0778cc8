package erase

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"xstudy/collect/store"
)

// A job applies the list to some studies. Each of its steps can be repeated.
type job struct {
	Eraser
	list *List
	// expected is how many requests reports/ says that the list holds.
	expected int
	// behind are the studies whose copy of the list differs from it. studies are those that the job has locked.
	behind, studies []string
	unlocks         []func()

	survey   *survey
	affected []*holding
	result   *Result
}

func (j *job) problem(format string, args ...any) {
	j.result.Problems = append(j.result.Problems, fmt.Sprintf(format, args...))
}

// plan finds the runs that must change, and counts what goes from each.
func (j *job) plan(ctx context.Context) error {
	found, err := look(ctx, j.Workspace, j.studies, j.list)
	if err != nil {
		return err
	}
	j.survey = found
	j.result = &Result{Status: Previewed, Posts: len(found.posts), Runs: []ErasedRun{}}
	for _, held := range found.runs {
		run := held.run
		sheet, rows, unreadable := j.cleanSheet(run)
		if held.pages == 0 && sheet == nil && !j.hasTraces(run) {
			continue
		}
		if unreadable != nil {
			j.problem("%s keeps its rows: %v", run.Path(store.SheetFile), unreadable)
		}
		j.affected = append(j.affected, held)
		j.result.Runs = append(j.result.Runs, ErasedRun{
			Study: held.study, Run: run.ID, Posts: held.posts, Copies: held.copies, Pages: held.pages,
			LabelRows: rows, Closes: !run.State.Finished(),
		})
	}
	for _, study := range j.studies {
		j.result.Problems = append(j.result.Problems, found.damagedRuns(j.Workspace, study)...)
	}
	return nil
}

// hasTraces reports whether a run needs erasing although its pages and its label sheet are clean.
func (j *job) hasTraces(run *store.Run) bool {
	// A run that posts were kept out of has cursors for as long as it might go on.
	hasCursors := run.Erased > 0 && run.Erasure == "" && run.State.Finished() && run.Source != store.FromImport
	onlyIDs := !run.HasPages() && j.list.inFile(run.Path(store.IDsFile))
	// A memo repeats the study's own text.
	inMemo := j.list.namedIn(run.Path(store.StudyFile)) &&
		j.list.namedIn(filepath.Join(j.Workspace.Report(run), "memo.md"))
	return hasCursors || onlyIDs || inMemo || run.Erasure == store.ErasureBegun
}

// cleanSheet returns a run's label sheet without the forgotten, or nil if it needs no change, and how many rows go.
func (j *job) cleanSheet(run *store.Run) (clean []byte, rows int, err error) {
	saved, err := os.ReadFile(run.Path(store.SheetFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	}
	if err != nil {
		return nil, 0, err
	}
	clean, rows, err = j.Stages.CleanSheet(saved, j.list)
	if err != nil || bytes.Equal(clean, saved) {
		return nil, 0, err
	}
	return clean, rows, nil
}

// apply cleans every run before anything is rebuilt, so that a report that cannot be built holds no erasure up.
// It ends by giving each study its copy of the list.
func (j *job) apply(ctx context.Context) error {
	if err := j.list.save(j.Workspace, j.expected); err != nil {
		return err
	}
	if err := j.eraseRuns(ctx); err != nil {
		return err
	}
	if err := j.rebuild(ctx); err != nil {
		return err
	}
	data, err := j.list.encode()
	if err != nil {
		return err
	}
	for _, study := range j.studies {
		if err := j.Workspace.WriteFile(copyPath(j.Workspace, study), data, store.PrivateFile); err != nil {
			return err
		}
	}
	if lost := j.expected - j.list.Requests(); lost > 0 {
		j.problem("the earlier list was lost, and collection waits until %d more of its requests are repeated", lost)
	}
	j.result.Status = StatusOf(j.result.Problems)
	return nil
}

func (j *job) eraseRuns(ctx context.Context) error {
	var memo pageMemo[*successor]
	for _, held := range j.survey.runs {
		var err error
		switch {
		case ctx.Err() != nil:
			err = ctx.Err()
		case slices.Contains(j.affected, held):
			err = j.eraseRun(ctx, held.run, &memo)
		case held.run.State != store.Complete:
			err = sweep(held.run) // A crash may have left a body that the log does not name, and nobody has searched.
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (j *job) eraseRun(ctx context.Context, run *store.Run, memo *pageMemo[*successor]) error {
	if err := j.Stages.Close(run); err != nil {
		return err
	}
	if err := j.list.erasePages(ctx, run, memo); err != nil {
		return err
	}
	// An unreadable sheet is among the plan's problems.
	if sheet, _, _ := j.cleanSheet(run); sheet != nil {
		if err := run.WriteFile(store.SheetFile, sheet); err != nil {
			return err
		}
	}
	for _, name := range erasedWhole {
		if err := os.Remove(run.Path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// rebuild makes again whatever had been made from the affected runs, and only then marks their erasure as done.
// What cannot be rebuilt is a problem, not an error: the posts are gone all the same.
func (j *job) rebuild(ctx context.Context) error {
	if len(j.affected) == 0 {
		return nil
	}
	// A study's history may draw on any other study's runs.
	for _, study := range j.studies {
		if err := j.Stages.DropHistory(study); err != nil {
			return err
		}
	}
	var done []*store.Run
	for _, held := range j.affected {
		err := j.Stages.Rebuild(ctx, held.run)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			j.problem("run %s of %s cannot be rebuilt: %v", held.run.ID, held.study, err)
		}
		// Without pages, trying again would not help.
		if err == nil || !held.run.HasPages() {
			done = append(done, held.run)
		}
	}
	for _, study := range j.studies {
		err := j.Stages.RefreshTrend(ctx, study)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			j.problem("the trend of %s is out of date until `xstudy trend %[1]s` succeeds: %v", study, err)
		}
	}
	for _, run := range done {
		run.Erasure = store.ErasureDone
		if err := run.Save(); err != nil {
			return err
		}
	}
	return nil
}
