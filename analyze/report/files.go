// Package report holds what the memo and the trend share: how a figure is worded, how a template becomes Markdown
// and HTML, and how the files reach the disk.
package report

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"xstudy/collect/store"
)

// Files are a report's contents by file name.
type Files map[string][]byte

// chartPrefix starts the name of every chart, so that one that is no longer drawn can be told from a user's file.
const chartPrefix = "chart-"

// Write puts the files in a folder, leaving alone those that have not changed and those that a person added.
// The file named last is written once the rest are there, so that its presence means a whole report.
func Write(disk store.Disk, dir string, files Files, last string) error {
	put := func(name string) error {
		path := filepath.Join(dir, name)
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, files[name]) {
			return nil
		}
		return disk.WriteFile(path, files[name], store.PublicFile)
	}
	var writers errgroup.Group
	writers.SetLimit(32)
	for name := range files {
		if name != last {
			writers.Go(func() error { return put(name) })
		}
	}
	if err := writers.Wait(); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, chartPrefix) && strings.HasSuffix(name, ".svg") && files[name] == nil {
			err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
		}
	}
	if err != nil {
		return err
	}
	return put(last)
}
