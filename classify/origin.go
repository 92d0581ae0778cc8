package classify

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"xstudy/classify/sheet"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
)

// inputs identifies what the table would be made from now, and returns the label sheet if there is one.
func inputs(run *store.Run, study *queries.Study, attempts store.Attempts) (table.Origin, []byte, error) {
	origin := table.Origin{
		Format: store.Format, Version: store.Version, Pages: attempts.Digest(), Study: store.Digest(study.Source),
	}
	labels, err := os.ReadFile(run.Path(store.SheetFile))
	if errors.Is(err, fs.ErrNotExist) {
		return origin, nil, nil
	}
	// A sheet without answers changes no figure, so it is no input.
	parsed, unreadable := sheet.Parse(labels, study.TagNames())
	if unreadable != nil || parsed.Marked {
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

// CheckCurrent refuses a table that is out of date. Another version's table is as good as this one's, and may be all
// that is left of the run.
func CheckCurrent(t *table.Table, run *store.Run, study *queries.Study, attempts store.Attempts) error {
	change, err := Changed(t.Origin, run, study, attempts)
	if err != nil {
		return err
	}
	if change == Unchanged || change == ChangedVersion {
		if slices.Equal(t.Tags, study.TagNames()) {
			return nil
		}
		change = ChangedStudy
	}
	return hint.With(fmt.Errorf("the table of %s is out of date: %s", run.Dir, change),
		"run `xstudy classify %s` first", run.Dir)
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
