package summary

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"xstudy/collect/store"
	"xstudy/queries/hint"
)

// File is the summary's name in a report folder.
const File = "summary.json"

// Load reads the summary in a report folder, and refuses one that has been edited past use.
func Load(dir string) (*Summary, error) {
	path := filepath.Join(dir, File)
	s, err := store.ReadJSON[Summary](path)
	if err != nil {
		return nil, err
	}
	if err := s.check(); err != nil {
		return nil, hint.With(fmt.Errorf("%s is %w: %w", path, store.ErrDamaged, err), "restore it, or write it again with `xstudy analyze`")
	}
	return s, nil
}

// LoadReadable reads every summary under a study's reports, oldest run first. One that is damaged is named through
// the workspace and passed over.
func LoadReadable(ws store.Workspace, study string) ([]*Summary, error) {
	dir := ws.Reports(study)
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() })
	loaded := make([]*Summary, len(entries))
	faults := make([]error, len(entries))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range entries {
		readers.Go(func() error {
			loaded[i], faults[i] = Load(filepath.Join(dir, entry.Name()))
			return nil
		})
	}
	_ = readers.Wait() // Faults are kept in order, so that the same one is named each time.
	var all []*Summary
	for i, s := range loaded {
		switch fault := faults[i]; {
		case errors.Is(fault, store.ErrDamaged):
			ws.PassOver(fault)
		case errors.Is(fault, fs.ErrNotExist):
		case fault != nil:
			return nil, fault
		case s.Run == entries[i].Name(): // A copy of a report under another name is no further run.
			all = append(all, s)
		}
	}
	return all, nil
}
