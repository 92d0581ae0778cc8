package store

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// indexFile caches the entries of a study's runs, so that a year of runs lists as fast as a month. It can be deleted.
const indexFile = ".index.json"

// An Entry describes a run without opening it.
type Entry struct {
	// Manifest lacks its samples' Days, which are most of its size.
	Manifest `json:"manifest"`
	// Stamp changes whenever the run's manifest is written.
	Stamp string `json:"stamp"`
	// Dir is absolute.
	Dir string `json:"-"`

	ws  Workspace
	run *Run
}

// Open reads the whole run, once. It returns nil for a run that is damaged or gone, and names the damage.
func (e *Entry) Open() *Run {
	if e.run != nil {
		return e.run
	}
	run, err := Open(e.Dir)
	if err != nil {
		e.ws.PassOver(err)
		return nil
	}
	run.Disk = e.ws.Disk
	e.run = run
	return run
}

// List describes a study's runs, oldest first. A damaged run is named and passed over.
func (w Workspace) List(study string) ([]*Entry, error) {
	dir := w.Data(study)
	folders, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	index := readIndex(dir)
	var entries []*Entry
	for _, folder := range folders {
		if folder.Type().IsRegular() || strings.HasPrefix(folder.Name(), ".") {
			continue
		}
		entry, err := w.entry(filepath.Join(dir, folder.Name()), index[folder.Name()])
		switch {
		case err == nil:
			entries = append(entries, entry)
		case errors.Is(err, ErrDamaged):
			w.PassOver(err)
		case !errors.Is(err, ErrNotRun):
			return nil, err
		}
	}
	return entries, nil
}

// entry describes the run in a folder. cached, which may be nil, is used if the manifest has not been written since.
func (w Workspace) entry(dir string, cached *Entry) (*Entry, error) {
	entry := &Entry{Dir: dir, ws: w, Stamp: stampOf(filepath.Join(dir, ManifestFile))}
	if cached != nil && cached.Stamp == entry.Stamp {
		entry.Manifest = cached.Manifest
		return entry, nil
	}
	run, err := Open(dir)
	if err != nil {
		return nil, err
	}
	run.Disk = w.Disk
	entry.run = run
	entry.Manifest = run.Manifest
	entry.Samples = slices.Clone(run.Samples)
	for i := range entry.Samples {
		entry.Samples[i].Days = nil
	}
	return entry, nil
}

// stampOf changes whenever a file is written. It is empty for a file that is not there.
func stampOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%d-%d", info.Size(), info.ModTime().UnixNano())
}

// An index holds entries by the name of their folder.
type index struct {
	Version string            `json:"version"`
	Runs    map[string]*Entry `json:"runs"`
}

// decodedIndexes maps a study's folder to its index, since each stage of a command lists the runs again. An index
// that is out of date does no harm: every entry is checked against its run's stamp.
var decodedIndexes sync.Map

// readIndex returns nothing for an index that is missing, damaged or another release's.
func readIndex(dir string) map[string]*Entry {
	if known, ok := decodedIndexes.Load(dir); ok {
		return known.(index).Runs
	}
	data, err := os.ReadFile(filepath.Join(dir, indexFile))
	if err != nil {
		return nil
	}
	var stored index
	if json.Unmarshal(data, &stored) != nil || stored.Version != Version {
		return nil
	}
	decodedIndexes.Store(dir, stored)
	return stored.Runs
}

// SaveIndex spares later calls of List from opening the study's finished runs. The caller holds the study's lock.
func (w Workspace) SaveIndex(study string) error {
	entries, err := w.List(study)
	if err != nil {
		return err
	}
	stored := index{Version: Version, Runs: map[string]*Entry{}}
	for _, entry := range entries {
		if entry.State.Finished() {
			stored.Runs[filepath.Base(entry.Dir)] = &Entry{Manifest: entry.Manifest, Stamp: entry.Stamp}
		}
	}
	data, err := json.Marshal(stored, json.Deterministic(true))
	if err != nil {
		return err
	}
	decodedIndexes.Store(w.Data(study), stored)
	return w.WriteFile(filepath.Join(w.Data(study), indexFile), data, PrivateFile)
}

// Runs opens all of a study's runs, oldest first. A damaged run is named and passed over.
func (w Workspace) Runs(study string) ([]*Run, error) {
	entries, err := w.List(study)
	var runs []*Run
	for _, entry := range entries {
		if run := entry.Open(); run != nil {
			runs = append(runs, run)
		}
	}
	return runs, err
}
