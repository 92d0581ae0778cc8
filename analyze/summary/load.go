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
		return nil, hint.With(fmt.Errorf("%s is damaged: %w", path, err), "restore it, or write it again with `xstudy analyze`")
	}
	return s, nil
}

// LoadAll reads every summary under a study's reports, oldest run first.
func LoadAll(dir string) ([]*Summary, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() })
	all := make([]*Summary, len(entries))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range entries {
		readers.Go(func() error {
			s, err := Load(filepath.Join(dir, entry.Name()))
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			// A copy of a report under another name is no further run.
			if err == nil && s.Run == entry.Name() {
				all[i] = s
			}
			return err
		})
	}
	err = readers.Wait()
	return slices.DeleteFunc(all, func(s *Summary) bool { return s == nil }), err
}
