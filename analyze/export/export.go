// Package export writes a run's posts as rows for other people to work on.
//
// An exact count or time finds a post again, so rows that may be published are coarse, and each hides among those of
// several authors. They never say what the summary withholds. Ids are written only inside the private run folder.
package export

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"xstudy/analyze"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/classify"
	"xstudy/classify/table"
	"xstudy/collect/store"
)

// The export's files in a report folder.
const (
	File           = "export.csv"
	DictionaryFile = "export-dictionary.md"
)

// A Result is a written file of rows.
type Result struct {
	Path string
	// Rows has one for each post in each sample. Dropped counts those that too few authors share.
	Rows, Dropped int
}

// Write puts the rows that may be published, and their dictionary, in the run's report folder. It reads no raw page,
// and refuses a table that is out of date. The caller holds the study's lock.
func Write(ws store.Workspace, run *store.Run) (*Result, error) {
	posts, s, err := load(run)
	if err != nil {
		return nil, err
	}
	rows := deidentify(posts, s)
	files, err := rows.render()
	if err != nil {
		return nil, err
	}
	for _, name := range []string{DictionaryFile, File} {
		if err := ws.WriteFile(filepath.Join(ws.Report(run), name), files[name], store.PublicFile); err != nil {
			return nil, err
		}
	}
	return &Result{Path: filepath.Join(ws.Report(run), File), Rows: rows.Kept, Dropped: rows.Dropped}, nil
}

// Render returns the files that Write would write for a table and its summary.
func Render(posts *table.Table, s *summary.Summary) (report.Files, error) {
	return deidentify(posts, s).render()
}

// Exists reports whether the run's report folder holds an export.
func Exists(ws store.Workspace, run *store.Run) bool {
	return present(filepath.Join(ws.Report(run), File))
}

// Refresh writes again whichever of the two exports the run has, from its present table. A list of ids is left as
// it is where the raw pages are gone. The caller holds the study's lock.
func Refresh(ctx context.Context, ws store.Workspace, run *store.Run) error {
	if Exists(ws, run) {
		if _, err := Write(ws, run); err != nil {
			return err
		}
	}
	if !present(run.Path(store.IDsFile)) || !run.HasPages() {
		return nil
	}
	_, err := WriteIDs(ctx, run)
	return err
}

// present takes a file that cannot be looked at to be there, so that a stale export is never passed over in silence.
func present(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func load(run *store.Run) (*table.Table, *summary.Summary, error) {
	study, err := run.LoadStudy()
	if err != nil {
		return nil, nil, err
	}
	posts, err := classify.LoadTable(run)
	if err != nil {
		return nil, nil, err
	}
	s, err := analyze.Summarize(run, study, posts)
	return posts, s, err
}
