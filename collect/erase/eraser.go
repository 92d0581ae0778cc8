package erase

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/usage"
)

// Stages are the parts of the pipeline that make things from pages. Erasure calls them with the study's lock held.
type Stages interface {
	// Close ends an unfinished run for good.
	Close(run *store.Run) error
	// CleanSheet returns a label sheet without the forgotten, and how many rows went.
	CleanSheet(sheet []byte, list *List) (clean []byte, rows int, err error)
	// Rebuild makes again the table and report that a run had.
	Rebuild(ctx context.Context, run *store.Run) error
	// DropHistory deletes what a study has cached of its posts, and RefreshTrend makes again the trend that it had.
	DropHistory(study string) error
	RefreshTrend(ctx context.Context, study string) error
}

// An Eraser erases from a whole workspace.
type Eraser struct {
	Workspace store.Workspace
	Stages    Stages
}

// A Scope is the study that a request was made of. Erasure reaches every other study too.
type Scope struct {
	Study string
	// Organizations are those that its study file lists, and File is that file's path. Both are empty if it is gone.
	Organizations []queries.Organization
	File          string
}

// Preview says what Forget would do, and changes nothing.
func (e Eraser) Preview(ctx context.Context, scope Scope, request Request) (*Result, error) {
	j, err := e.open(ctx, scope, request)
	if err != nil {
		return nil, err
	}
	j.unlock()
	return j.result, nil
}

// Forget erases authors and posts from every run in the workspace, keeps them out of later ones, and rebuilds what was
// made from them. A study that another process holds is left for Finish.
func (e Eraser) Forget(ctx context.Context, scope Scope, request Request) (*Result, error) {
	unlockList, err := e.Workspace.LockPrivate(listFile)
	if err != nil {
		return nil, err
	}
	defer unlockList()
	j, err := e.open(ctx, scope, request)
	if err != nil {
		return nil, err
	}
	defer j.unlock()
	if err := j.apply(ctx); err != nil {
		return nil, err
	}
	for _, study := range j.studies {
		j.result.OutOfReach = append(j.result.OutOfReach, j.list.reportsNaming(e.Workspace.Reports(study))...)
	}
	return j.result, nil
}

// Finish erases from the studies that the list has not been applied to: after a forget that was killed, or where a
// study was restored or copied in. The Result is nil if no study needed it. The caller holds no study's lock.
func (e Eraser) Finish(ctx context.Context) (*Result, error) {
	j := &job{Eraser: e}
	pending, err := j.pending()
	if !pending {
		return nil, err
	}
	unlockList, err := e.Workspace.LockPrivate(listFile)
	if err != nil {
		return nil, err
	}
	defer unlockList()
	// A forget that was running may have ended meanwhile.
	pending, err = j.pending()
	if !pending {
		return nil, err
	}
	defer j.unlock()
	if _, err := j.lock(j.behind); err != nil {
		return nil, err
	}
	if err := j.plan(ctx); err != nil {
		return nil, err
	}
	return j.result, j.apply(ctx)
}

// pending reads the list, and reports whether any file that should match it does not.
func (j *job) pending() (bool, error) {
	var err error
	j.list, j.expected, err = read(j.Workspace)
	if err != nil || len(j.list.sets) == 0 {
		return false, err
	}
	data, err := j.list.encode()
	if err != nil {
		return false, err
	}
	j.behind = slices.DeleteFunc(j.Workspace.Studies(), func(study string) bool {
		return holds(copyPath(j.Workspace, study), data)
	})
	return len(j.behind) > 0 || j.list.Requests() > j.expected || !holds(j.Workspace.Private(listFile), data), nil
}

// open takes the studies' locks and plans a request. Unless it fails, the caller releases them.
func (e Eraser) open(ctx context.Context, scope Scope, request Request) (_ *job, err error) {
	j := &job{Eraser: e}
	defer func() {
		if err != nil {
			j.unlock()
		}
	}()
	ws := e.Workspace
	named := filepath.Base(ws.Data(scope.Study))
	unlock, err := ws.Lock(named)
	if err != nil {
		return nil, err
	}
	j.studies = []string{named}
	j.unlocks = []func(){unlock}
	busy, err := j.lock(slices.DeleteFunc(ws.Studies(), func(study string) bool { return study == named }))
	if err != nil {
		return nil, err
	}
	// The list is read twice, to tell what this request adds to it.
	before, _, err := read(ws)
	if err != nil {
		return nil, err
	}
	j.list, j.expected, err = read(ws)
	if err != nil {
		return nil, err
	}
	request.addTo(j.list)
	if err := j.plan(ctx); err != nil {
		return nil, err
	}
	if err := j.check(scope, request, before); err != nil {
		return nil, err
	}
	j.result.Path = ws.Data(named)
	j.result.OutOfReach = append(j.survey.remnants(studyFiles(ws, scope.File)), Elsewhere)
	for _, study := range busy {
		j.problem("another process holds the study %s; the next command erases them from it", study)
	}
	return j, nil
}

// studyFiles lists the workspace's study files, and one more that may lie elsewhere.
func studyFiles(ws store.Workspace, named string) []string {
	var paths []string
	entries, _ := os.ReadDir(filepath.Join(ws.Dir, "queries")) // A workspace need not have the folder.
	for _, entry := range entries {
		paths = append(paths, filepath.Join(ws.Dir, "queries", entry.Name()))
	}
	path, err := filepath.Abs(named)
	if named != "" && err == nil && !slices.Contains(paths, path) {
		paths = append(paths, path)
	}
	return paths
}

// lock takes those of the studies that are free, and returns the others.
func (j *job) lock(studies []string) (busy []string, err error) {
	for _, study := range studies {
		unlock, err := j.Workspace.Lock(study)
		if errors.Is(err, store.ErrLocked) {
			busy = append(busy, study)
			continue
		}
		if err != nil {
			return nil, err
		}
		j.studies = append(j.studies, study)
		j.unlocks = append(j.unlocks, unlock)
	}
	return busy, nil
}

func (j *job) unlock() {
	for _, unlock := range j.unlocks {
		unlock()
	}
}

// check refuses a request that could not succeed. before is the list without it.
func (j *job) check(scope Scope, request Request, before *List) error {
	// With the list lost, the files that held the author may be lost too.
	lost := before.Requests() < j.expected
	for _, target := range request.targets {
		id := target.names[0].text
		if target.freeText && !lost && !j.survey.authors[id] && !before.has(authorKind, id) {
			return errNoAuthor
		}
	}
	added := func(handle string) bool { return j.list.has(handleKind, handle) && !before.has(handleKind, handle) }
	for _, organization := range scope.Organizations {
		if added(organization.Handle) {
			return listedError(organization.Handle, "the study file", "remove its [[organization]] from the study file")
		}
	}
	for _, held := range j.survey.runs {
		for _, sample := range held.run.Samples {
			if sample.Kind == queries.Timeline && added(sample.Query) {
				place := fmt.Sprintf("run %s of %s", held.run.ID, held.study)
				return listedError(sample.Query, place, "delete the runs that list it from data/ and reports/")
			}
		}
	}
	return nil
}

func listedError(handle, place, mend string) error {
	return &usage.Error{
		Problem: fmt.Sprintf("@%s is a listed organization in %s, so reports and folders name it", handle, place),
		Mend:    mend + ", then repeat the command; --post erases single posts of it",
	}
}
