package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect"
	"xstudy/collect/store"
	"xstudy/queries"
)

// A workspace holds one study.
type workspace struct{ store.Workspace }

// workspaceAt gives a workspace that does not sync its pages to disk, which would take most of the time of making it.
func workspaceAt(dir string) workspace { return workspace{store.Workspace{Dir: dir, Volatile: true}} }

func (w workspace) studyPath() string { return filepath.Join(w.Dir, "queries", studyName+".toml") }

func (w workspace) writeStudy(file []byte) error {
	return store.WriteFile(w.studyPath(), file, store.PublicFile)
}

// keep finds a workspace that an earlier run of the benchmark made, or has it filled. Work that changes it must be
// done in a copy.
func (b *bench) keep(name string, fill func(workspace) error) (workspace, error) {
	w := workspaceAt(filepath.Join(b.dir, name))
	finished := w.Dir + ".made"
	if pipeline.Exists(finished) {
		return w, nil
	}
	fmt.Fprintln(os.Stderr, "speed: making", w.Dir)
	if err := os.RemoveAll(w.Dir); err != nil {
		return w, err
	}
	if err := fill(w); err != nil {
		return w, err
	}
	return w, os.WriteFile(finished, nil, store.PublicFile)
}

// buy collects a study as it would have been on the morning when the days before a midnight had settled. It returns
// a pipeline whose clock stands at that morning.
func (b *bench) buy(w workspace, file []byte, midnight time.Time) (*pipeline.Pipeline, *queries.Study, error) {
	if err := w.writeStudy(file); err != nil {
		return nil, nil, err
	}
	study, err := queries.Load(w.studyPath())
	if err != nil {
		return nil, nil, err
	}
	unlock, err := w.Lock(studyName)
	if err != nil {
		return nil, nil, err
	}
	defer unlock()
	now := func() time.Time { return midnight.Add(30 * time.Hour) }
	p := &pipeline.Pipeline{Dir: w.Dir, Key: apiKey, BaseURL: b.baseURL(), Transport: b.service(now), Now: now}
	_, err = collect.Collect(b.ctx, w.Workspace, study, collect.Options{
		Key: p.Key, BaseURL: p.BaseURL, Transport: p.Transport, Now: now, Rate: unlimited,
	})
	return p, study, err
}

// replay is buy, and then the rest of `xstudy run`.
func (b *bench) replay(w workspace, file []byte, midnight time.Time) error {
	p, study, err := b.buy(w, file, midnight)
	if err != nil {
		return err
	}
	_, _, err = p.Run(b.ctx, study, pipeline.CollectOptions{Rate: unlimited})
	return err
}

// collected keeps a workspace whose one run has only been collected.
func (b *bench) collected(name string, file []byte) (workspace, error) {
	return b.keep(name, func(w workspace) error {
		_, _, err := b.buy(w, file, end)
		return err
	})
}

// window is collected for four weeks of one topic.
func (b *bench) window(query string) (workspace, error) {
	return b.collected(query, studyFile(windowDays, eightTags, query))
}

// scratch holds the workspaces that last for one group of rows.
func (b *bench) scratch() string { return filepath.Join(b.dir, "scratch") }

// empty is a new workspace with nothing but a study file.
func (b *bench) empty(file []byte) (workspace, error) {
	w, err := b.newScratch()
	if err != nil {
		return w, err
	}
	return w, w.writeStudy(file)
}

func (b *bench) newScratch() (workspace, error) {
	if err := os.MkdirAll(b.scratch(), 0o700); err != nil {
		return workspace{}, err
	}
	dir, err := os.MkdirTemp(b.scratch(), "")
	return workspaceAt(dir), err
}

// copyOf copies a workspace by hard links. That is safe since xstudy replaces files, and appends only to the log of an
// unfinished run.
func (b *bench) copyOf(w workspace) (workspace, error) {
	copied, err := b.newScratch()
	if err != nil {
		return copied, err
	}
	return copied, fs.WalkDir(os.DirFS(w.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(filepath.Join(copied.Dir, name), 0o700)
		}
		return os.Link(filepath.Join(w.Dir, name), filepath.Join(copied.Dir, name))
	})
}

// copyAfter is a copy of a workspace in which some commands have been run.
func (b *bench) copyAfter(w workspace, lines ...string) (workspace, error) {
	copied, err := b.copyOf(w)
	if err != nil {
		return copied, err
	}
	_, err = b.commands(lines...)(copied)
	return copied, err
}

// A diskUse is what lies at or under a path. A file with several names counts once among the bytes.
type diskUse struct {
	paths int
	bytes int64
}

func (u diskUse) megabytes() float64 { return float64(u.bytes) / 1e6 }

func measureFiles(root string) (diskUse, error) {
	var use diskUse
	bySize := map[int64][]fs.FileInfo{}
	err := filepath.Walk(root, func(_ string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		use.paths++
		if info.IsDir() {
			return nil
		}
		for _, seen := range bySize[info.Size()] {
			if os.SameFile(info, seen) {
				return nil
			}
		}
		bySize[info.Size()] = append(bySize[info.Size()], info)
		use.bytes += info.Size()
		return nil
	})
	return use, err
}
