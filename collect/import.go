package collect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"xstudy/collect/erase"
	"xstudy/collect/saved"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
)

// batchBytes is how much of a sample's small files one worker reads into shared pages.
const batchBytes = 12 << 20

// An Imported says what an import found.
type Imported struct {
	Run *store.Run
	// Files counts those that held posts. Posts counts each once; Duplicates are the further copies.
	// Forgotten posts are left out, and counted in the run.
	Files, Posts, Duplicates int
	// Problems name what could not be read, with its place. Passed are files that held no posts.
	Problems, Passed []string
}

// Import makes a run from files that something else saved, which it never changes. The caller holds the study's lock.
//
// The run keeps only the fields that the study uses, as pages in the service's own vocabulary.
func Import(ctx context.Context, ws store.Workspace, study *queries.Study, inputs []Input, now time.Time) (*Imported, error) {
	originals, passed, err := findOriginals(study, inputs)
	if err != nil {
		return nil, err
	}
	forgotten, err := erase.Load(ws, study.Name)
	if err != nil {
		return nil, err
	}
	result := &Imported{Passed: passed}
	manifest := store.Manifest{Source: store.FromImport, State: store.Complete, Started: now.UTC(), Ended: now.UTC()}
	for _, input := range inputs {
		manifest.Originals = append(manifest.Originals, absolute(input.Path))
	}
	result.Run, err = ws.Create(study, manifest, func(run *store.Run) error {
		pages := newImportedPages(run, forgotten)
		readings, err := readOriginals(ctx, originals, pages)
		attempts, unwritten := pages.wait()
		if err := cmp.Or(unwritten, err); err != nil {
			return err
		}
		if err := result.tally(run, originals, readings); err != nil {
			return err
		}
		result.Posts, result.Duplicates = pages.count()
		run.Erased = attempts.Erased()
		result.Posts -= run.Erased
		return run.WriteLog(attempts)
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// A reading is what came of one original.
type reading struct {
	saved.Report
	err error
}

func readOriginals(ctx context.Context, originals []original, pages *importedPages) ([]reading, error) {
	readings := make([]reading, len(originals))
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for next := 0; next < len(originals); {
		from, size := next, int64(0)
		for ; next < len(originals) && size < batchBytes && originals[next].sample == originals[from].sample; next++ {
			size += originals[next].size
		}
		to := next
		workers.Go(func() error {
			batch := pages.batch(originals[from].sample.Name, from)
			for i := from; i < to && ctx.Err() == nil; i++ {
				readings[i].Report, readings[i].err = saved.Read(ctx, originals[i].path, batch.adder(i))
			}
			batch.flush()
			return context.Cause(ctx)
		})
	}
	return readings, workers.Wait()
}

// tally fills in the result and the run's outcomes, or explains why there is no post.
func (im *Imported) tally(run *store.Run, originals []original, readings []reading) error {
	var unreadable error
	for i, r := range readings {
		file := originals[i]
		if r.Posts > 0 || r.EmptyPages > 0 {
			if im.Files++; run.Outcome(file.sample.Name) == nil {
				run.Samples = append(run.Samples, store.Outcome{Sample: file.sample, Stop: store.Imported})
			}
		} else if !file.expected || r.err == nil && r.ProblemCount == 0 {
			im.Passed = append(im.Passed, file.path)
			continue
		}
		for _, problem := range r.Problems {
			place := file.path
			if problem.Line > 0 {
				place = fmt.Sprintf("%s:%d", place, problem.Line)
			}
			im.Problems = append(im.Problems, place+": "+problem.Cause)
		}
		if run.ImportProblems += r.ProblemCount; r.err != nil {
			run.ImportProblems++
			im.Problems, unreadable = append(im.Problems, r.err.Error()), cmp.Or(unreadable, r.err)
		}
	}
	if run.ImportProblems > 0 {
		run.State = store.Partial
	}
	const mend = "import reads JSON or JSON Lines saved from TwitterAPI.io, its MCP server, Apify or X API v2"
	switch {
	case slices.ContainsFunc(readings, func(r reading) bool { return r.Posts > 0 }):
		return nil
	case unreadable != nil:
		return hint.With(fmt.Errorf("no posts were found: %w", unreadable), "%s", cmp.Or(hint.Of(unreadable), mend))
	case len(im.Problems) > 0:
		return hint.With(errors.New("no posts were found: "+im.Problems[0]), mend)
	}
	return hint.With(fmt.Errorf("no posts were found (files read: %d)", len(originals)), mend)
}
