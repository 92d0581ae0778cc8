// Package importer makes a run from files that something else saved, which it never changes.
//
// A container (CSV, a workbook, Parquet, JSON or a zip of them) gives records. Package record finds their columns and
// makes posts of them. The run keeps only the fields that a study uses, as pages in the service's own vocabulary.
package importer

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"xstudy/collect/erase"
	"xstudy/collect/importer/record"
	"xstudy/collect/store"
	"xstudy/queries"
)

// batchBytes is how much of a sample's small files one worker reads into shared pages.
const batchBytes = 12 << 20

// A Request says what to import.
type Request struct {
	Study  *queries.Study
	Inputs []Input
	// Map and Zone are as in record.Options.
	Map  map[record.Field]string
	Zone *time.Location
	Now  time.Time
}

// A Result says what an import found.
type Result struct {
	// Run is nil after a dry run.
	Run *store.Run
	// State is partial if posts may have been lost.
	State store.State
	// Files counts those that held posts. Posts counts each once; Duplicates are the further copies.
	// Forgotten posts are left out, and counted in the run.
	Files, Posts, Duplicates int
	// Problems name what could not be read, with its place. Passed are files that held no posts.
	Problems, Passed []string
	Layouts          []Layout

	samples      []store.Outcome
	problemCount int
}

// A Layout says how the columns of some files were read.
type Layout struct {
	// File is the first of them. It is private, as a file's name can be a handle.
	File    string         `json:"file"`
	Files   int            `json:"files"`
	Columns record.Columns `json:"columns"`
}

// Import makes a run. The caller holds the study's lock.
// A doubt about a file's columns is a *usage.Error, and then nothing is stored.
func Import(ctx context.Context, ws store.Workspace, request Request) (*Result, error) {
	originals, passed, err := findOriginals(request.Study, request.Inputs)
	if err != nil {
		return nil, err
	}
	forgotten, err := erase.Load(ws, request.Study.Name)
	if err != nil {
		return nil, err
	}
	manifest := store.Manifest{Source: store.FromImport, Started: request.Now.UTC(), Ended: request.Now.UTC()}
	for _, input := range request.Inputs {
		manifest.Originals = append(manifest.Originals, absolute(input.Path))
	}
	result := &Result{Passed: passed}
	result.Run, err = ws.Create(request.Study, manifest, func(run *store.Run) error {
		pages := newPageWriter(run, forgotten)
		err := result.read(ctx, request, originals, pages.write)
		attempts, unwritten := pages.wait()
		if err := cmp.Or(unwritten, err); err != nil {
			return err
		}
		run.State = result.State
		run.Samples = result.samples
		run.ImportProblems = result.problemCount
		run.Erased = attempts.Erased()
		result.Posts -= run.Erased
		return run.WriteLog(attempts)
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// DryRun reads the files as Import would, and stores nothing.
func DryRun(ctx context.Context, request Request) (*Result, error) {
	originals, passed, err := findOriginals(request.Study, request.Inputs)
	if err != nil {
		return nil, err
	}
	result := &Result{Passed: passed}
	if err := result.read(ctx, request, originals, func(page) {}); err != nil {
		return nil, err
	}
	return result, nil
}

// read reads batches of files side by side, passes their pages to write, and fills in the result.
func (r *Result) read(ctx context.Context, request Request, originals []original, write func(page)) error {
	options := record.Options{Map: request.Map, Zone: request.Zone, Now: request.Now}
	outcomes := make([][]outcome, len(originals))
	var batches []*batch
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for next := 0; next < len(originals); {
		from := next
		to := batchEnd(originals, from)
		b := &batch{place: store.Place{Sample: originals[from].sample.Name, Probe: from}, write: write}
		batches = append(batches, b)
		workers.Go(func() error {
			for i := from; i < to && ctx.Err() == nil; i++ {
				files := reader{ctx: ctx, options: options, emit: b.adder(i)}
				files.read(originals[i].file)
				outcomes[i] = files.outcomes
			}
			b.flush()
			b.posts = nil
			return context.Cause(ctx)
		})
		next = to
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	r.Posts, r.Duplicates = countPosts(batches)
	return r.tally(originals, outcomes, request.Map)
}

func batchEnd(originals []original, from int) int {
	to, size := from, int64(0)
	for to < len(originals) && size < batchBytes && originals[to].sample == originals[from].sample {
		size += originals[to].size
		to++
	}
	return to
}
