// Package classify turns pages into one deduplicated, tagged table with no identifiers.
//
// A Tagger scans each Part of a run into sightings, and an Assembly makes the table of them. The history takes the
// same two steps. Every choice is made on the posts' own content, so neither the order of files nor the number of
// cores changes a row.
package classify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
	"xstudy/queries/usage"
)

// ErrNoPages means that a run's raw pages have been deleted.
var ErrNoPages = errors.New("has no raw pages")

// A Result is a table, with the private keys to its rows.
type Result struct {
	Table *table.Table
	// Samples says what each of the table's samples asked for.
	Samples []queries.Sample
	// Duplicates counts the appearances of posts beyond each one's first.
	Duplicates int
	// Notes say what was wrong with the label sheet.
	Notes []string
	// Scans are a run's decoded pages, which the history can take over.
	Scans []*Scan

	// run is nil for the history.
	run   *store.Run
	parts []*Part
	// keys has one entry for each row.
	keys []key
}

// Classify builds the run's table with the study's tags, and stores both in the run.
// The caller holds the study's lock.
func Classify(ctx context.Context, run *store.Run, study *queries.Study) (*Result, error) {
	related := func(search queries.Search) bool {
		return slices.ContainsFunc(run.Samples, func(o store.Outcome) bool { return o.Query == search.Query })
	}
	if study.Name != run.Study && !slices.ContainsFunc(study.Searches, related) {
		return nil, &usage.Error{
			Problem: fmt.Sprintf("the study %s shares no query with the run, which is of %s", study.Name, run.Study),
			Mend:    "copy the tags into the run's own study file, and classify with that",
		}
	}
	result, err := Build(ctx, run, study)
	if err != nil {
		return nil, err
	}
	if err := run.SetStudy(study); err != nil {
		return nil, err
	}
	return result, run.Disk.Stream(run.Path(store.TableFile), store.PrivateFile, func(w io.Writer) (int64, error) {
		return 0, result.Table.Write(w)
	})
}

// Build makes the run's table in memory, and writes nothing.
func Build(ctx context.Context, run *store.Run, study *queries.Study) (*Result, error) {
	attempts, err := run.ReadLog()
	if err != nil {
		return nil, err
	}
	parts := Parts(run, attempts)
	if len(parts) > 0 && !run.HasPages() {
		return nil, hint.With(fmt.Errorf("%s %w", run.Dir, ErrNoPages),
			"its table, if any, is kept and `xstudy analyze` still reads it; restore raw/ to work on the posts again")
	}
	origin, labels, err := inputs(run, study, attempts)
	if err != nil {
		return nil, err
	}
	tagger, err := NewTagger(study, requestsOf(run))
	if err != nil {
		return nil, err
	}
	scans, err := tagger.Scan(ctx, parts)
	if err != nil {
		return nil, err
	}
	result := assemblyOf(run, study, parts, scans).Build()
	result.run = run
	result.Scans = scans
	origin.Excluded = result.Table.Origin.Excluded
	for _, scan := range scans {
		origin.Names = origin.Names.Merge(scan.Names)
	}
	result.Table.Origin = origin
	result.attachLabels(labels)
	return result, nil
}
