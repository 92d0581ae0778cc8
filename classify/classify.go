// Package classify turns a run's pages into one deduplicated, tagged table with no identifiers.
//
// Every choice is made on the posts' own content, so neither the order of files nor the number of cores changes a row.
package classify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"xstudy/classify/sheet"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
	"xstudy/queries/usage"
)

// ErrNoPages means that a run's raw pages have been deleted.
var ErrNoPages = errors.New("has no raw pages")

// A Result is a run's table, with the private keys to its rows. Only Table is ever stored.
type Result struct {
	Table *table.Table
	// Copies counts the posts on the pages, repeats included.
	Copies int
	// Notes say what was wrong with the label sheet.
	Notes []string

	run   *store.Run
	pages []*store.Attempt
	// keys has one entry for each row.
	keys []key
}

// A key finds a row's post again.
type key struct {
	id   uint64
	page int32
}

// ID is the id of a row's post.
func (r *Result) ID(row int32) uint64 { return r.keys[row].id }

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
	return build(ctx, run, study, attempts)
}

func build(ctx context.Context, run *store.Run, study *queries.Study, attempts store.Attempts) (*Result, error) {
	result := &Result{run: run, pages: attempts.Pages()}
	if len(result.pages) > 0 && !run.HasPages() {
		return nil, hint.With(fmt.Errorf("%s %w", run.Dir, ErrNoPages), "its table, if any, is kept and `xstudy analyze` still reads it; restore raw/ to work on the posts again")
	}
	origin, labels, err := inputs(run, study, attempts)
	if err != nil {
		return nil, err
	}
	found, err := readCopies(ctx, run, study, result.pages)
	if err != nil {
		return nil, err
	}
	result.Copies = len(found.copies)
	weigh(run, result.pages, found)
	result.merge(study, found, origin)
	if run.Source == store.FromImport {
		result.Table.Origin.Gaps = result.findGaps(found)
	}
	return result, result.attachLabels(labels)
}

// inputs identifies what the table would be made from now, and returns the label sheet if there is one.
func inputs(run *store.Run, study *queries.Study, attempts store.Attempts) (table.Origin, []byte, error) {
	origin := table.Origin{Format: store.Format, Version: store.Version, Pages: attempts.Digest(), Study: store.Digest(study.Source)}
	labels, err := os.ReadFile(run.Path(store.SheetFile))
	if errors.Is(err, fs.ErrNotExist) {
		return origin, nil, nil
	}
	// A sheet without answers changes no figure, so it is no input.
	if parsed, unreadable := sheet.Parse(labels, study.TagNames()); unreadable != nil || parsed.Marked {
		origin.Sheet = store.Digest(labels)
	}
	return origin, labels, err
}

// A Change names the input that differs from the one a table was made from.
type Change string

// The changes, and their absence.
const (
	Unchanged      Change = ""
	ChangedPages   Change = "the run's pages have changed"
	ChangedStudy   Change = "the study file in the run has been edited"
	ChangedSheet   Change = "the label sheet has changed"
	ChangedVersion Change = "another version of xstudy made it"
)

// Changed compares a table's origin with the run as it is now.
func Changed(made table.Origin, run *store.Run, study *queries.Study, attempts store.Attempts) (Change, error) {
	now, _, err := inputs(run, study, attempts)
	switch {
	case made.Pages != now.Pages:
		return ChangedPages, err
	case made.Study != now.Study:
		return ChangedStudy, err
	case made.Sheet != now.Sheet && run.HasPages(): // Without pages, the table's own labels are all that can be used.
		return ChangedSheet, err
	case made.Version != now.Version:
		return ChangedVersion, err
	}
	return Unchanged, err
}

// Current reports whether the run has a table made from its present pages, study and labels.
func Current(run *store.Run) bool {
	origin, noTable := table.ReadOrigin(run.Path(store.TableFile))
	if noTable != nil {
		return false
	}
	study, noStudy := run.LoadStudy()
	attempts, noLog := run.ReadLog()
	if noStudy != nil || noLog != nil {
		return false
	}
	change, err := Changed(origin, run, study, attempts)
	return err == nil && change == Unchanged
}
