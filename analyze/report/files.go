// Package report holds what the memo and the trend share: how a figure is worded, how a template becomes Markdown
// and HTML, and how the files reach the disk.
package report

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"xstudy/collect/store"
)

// Files are a report's contents by file name.
type Files map[string][]byte

// chartPrefix starts the name of every chart, so that one that is no longer drawn can be told from a user's file.
const chartPrefix = "chart-"

// Write puts the files in a folder, and removes the charts that are no longer among them. It leaves alone the files
// that a person added. The file named last is written once the rest are there, so its presence means a whole report.
func Write(disk store.Disk, dir string, files Files, last string) error {
	const mostWriters = 32
	var writers errgroup.Group
	writers.SetLimit(mostWriters)
	for name, content := range files {
		if name != last {
			writers.Go(func() error { return Put(disk, filepath.Join(dir, name), content) })
		}
	}
	if err := writers.Wait(); err != nil {
		return err
	}
	if err := removeOldCharts(dir, files); err != nil {
		return err
	}
	return Put(disk, filepath.Join(dir, last), files[last])
}

// Put writes one public file, unless it has that content already.
func Put(disk store.Disk, path string, content []byte) error {
	old, err := os.ReadFile(path)
	if err == nil && bytes.Equal(old, content) {
		return nil
	}
	return disk.WriteFile(path, content, store.PublicFile)
}

func removeOldCharts(dir string, files Files) error {
	charts, err := fs.Glob(os.DirFS(dir), chartPrefix+"*.svg")
	for _, name := range charts {
		if files[name] == nil {
			err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
		}
	}
	return err
}
