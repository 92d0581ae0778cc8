package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// ErrPageChanged means that a saved body no longer has the hash that the log gives.
var ErrPageChanged = errors.New("differs from the page that was logged")

// SavePage stores a body under raw/SAMPLE/name.json, and notes its file and hash in the attempt.
func (r *Run) SavePage(attempt *Attempt, name string, body []byte) error {
	file := path.Join(RawDir, attempt.Sample, name+".json")
	if err := r.WriteFile(file, body); err != nil {
		return err
	}
	attempt.File = file
	attempt.Bytes = len(body)
	attempt.SHA256 = Digest(body)
	return nil
}

// ReadPage returns a saved body, once its hash has been checked.
func (r *Run) ReadPage(attempt *Attempt) ([]byte, error) {
	body, err := os.ReadFile(r.Path(attempt.File))
	if err != nil {
		return nil, err
	}
	if Digest(body) != attempt.SHA256 {
		return nil, fmt.Errorf("%s %w", r.Path(attempt.File), ErrPageChanged)
	}
	return body, nil
}

// LinkPage shares another run's page with this one, by hard link or by a copy where links fail.
// It files the page under the attempt's sample, which may have been renamed since.
func (r *Run) LinkPage(from *Run, attempt *Attempt) error {
	original := *attempt
	attempt.File = path.Join(RawDir, attempt.Sample, path.Base(original.File))
	target := r.Path(attempt.File)
	if os.MkdirAll(filepath.Dir(target), PrivateDir) == nil && os.Link(from.Path(original.File), target) == nil {
		return nil
	}
	body, err := from.ReadPage(&original)
	if err != nil {
		return err
	}
	return r.WriteFile(attempt.File, body)
}

// HasPages reports whether the raw folder is still there. Users may delete it and keep the table.
func (r *Run) HasPages() bool {
	found := false
	_ = filepath.WalkDir(r.Path(RawDir), func(_ string, entry fs.DirEntry, err error) error {
		found = err == nil && !entry.IsDir()
		if found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// Sweep deletes what a crash left behind: half-written files, and raw files that the log does not name.
func (r *Run) Sweep(attempts Attempts) error {
	logged := make(map[string]bool, len(attempts))
	for i := range attempts {
		logged[r.Path(attempts[i].File)] = true
	}
	raw := r.Path(RawDir) + string(filepath.Separator)
	return filepath.WalkDir(r.Dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		if strings.HasPrefix(entry.Name(), tempPrefix) || strings.HasPrefix(file, raw) && !logged[file] {
			return os.Remove(file)
		}
		return nil
	})
}
