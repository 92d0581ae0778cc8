// Package pipeline is the sequence of stages, shared by the commands and the MCP tools.
//
// It finds studies and runs by the names that people type, holds the study's lock around whatever writes, and returns
// results that are paths, counts and aggregates: never a post or a private account.
package pipeline

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"xstudy/classify/keyword"
	"xstudy/collect"
	"xstudy/collect/store"
	"xstudy/queries"
)

// A Pipeline runs stages in a workspace.
type Pipeline struct {
	// Dir is the workspace. Empty means the one that holds the run, else the current folder.
	Dir     string
	Key     string
	BaseURL string
	// Notify receives lines for the user, and Progress the pages in hand out of those expected. Either may be nil.
	Notify   func(string)
	Progress func(pages, expected int)
	// Simulated marks runs as made up, and skips syncing them to disk.
	Simulated bool
	// Transport replaces the network, and Now the calendar.
	Transport http.RoundTripper
	Now       func() time.Time
}

func (p *Pipeline) notify(format string, args ...any) {
	if p.Notify != nil {
		p.Notify(fmt.Sprintf(format, args...))
	}
}

func (p *Pipeline) now() time.Time {
	if p.Now != nil {
		return p.Now()
	}
	return time.Now()
}

// Workspace is where a study's data/ and reports/ are.
func (p *Pipeline) Workspace() store.Workspace {
	dir, err := filepath.Abs(p.Dir)
	if err != nil {
		dir = p.Dir
	}
	return store.Workspace{Dir: dir, Disk: store.Disk{Volatile: p.Simulated}}
}

// WorkspaceOf is where a run's report goes.
func (p *Pipeline) WorkspaceOf(run *store.Run) store.Workspace {
	if holder, ok := store.Holding(run); ok && p.Dir == "" {
		return holder
	}
	return p.Workspace()
}

// StudyPath resolves STUDY: a path, or the name of a file in the workspace's queries/.
func (p *Pipeline) StudyPath(arg string) (string, error) {
	folder := filepath.Join(p.Workspace().Dir, "queries")
	inQueries := filepath.Join(folder, arg)
	for _, path := range []string{arg, inQueries, inQueries + ".toml", arg + ".toml"} {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return path, nil
		}
	}
	return "", &queries.Error{
		Problem: fmt.Sprintf("there is no study file %s, here or in %s", arg, folder),
		Mend:    "give the file's path, or run `xstudy init` to write the shipped studies into queries/",
	}
}

// LoadStudy reads and checks STUDY.
func (p *Pipeline) LoadStudy(arg string) (*queries.Study, error) {
	path, err := p.StudyPath(arg)
	if err != nil {
		return nil, err
	}
	return loadStudy(path)
}

// StudyName resolves STUDY for a command that needs only its history, which may outlive the file.
// The study is nil where only the history is left.
func (p *Pipeline) StudyName(arg string) (string, *queries.Study, error) {
	path, missing := p.StudyPath(arg)
	if missing == nil {
		study, err := loadStudy(path)
		if err != nil {
			return "", nil, err
		}
		return study.Name, study, nil
	}
	ws := p.Workspace()
	if isName(arg) && (exists(ws.Reports(arg)) || exists(ws.Data(arg))) {
		return arg, nil, nil
	}
	return "", nil, missing
}

// OpenRun resolves RUN: a run folder, its report folder or memo, or a study's name for its newest run.
func (p *Pipeline) OpenRun(arg string) (*store.Run, error) {
	run, notRun := store.Open(arg)
	if notRun == nil {
		return run, nil
	}
	report, _ := filepath.Abs(arg)
	if strings.HasPrefix(filepath.Base(report), "memo.") {
		report = filepath.Dir(report)
	}
	study := filepath.Base(filepath.Dir(report))
	if ws := (store.Workspace{Dir: filepath.Join(report, "..", "..", "..")}); ws.Reports(study) == filepath.Dir(report) {
		return store.Open(filepath.Join(ws.Data(study), filepath.Base(report)))
	}
	if isName(arg) && !exists(filepath.Join(arg, store.ManifestFile)) {
		if runs, err := p.Workspace().Runs(arg); err != nil || len(runs) > 0 {
			return newest(runs), err
		}
	}
	return nil, notRun
}

func newest(runs []*store.Run) *store.Run {
	if len(runs) == 0 {
		return nil
	}
	return runs[len(runs)-1]
}

// WithRun calls do on RUN while holding its study's lock. A run that was killed is first brought up to date.
func (p *Pipeline) WithRun(arg string, do func(store.Workspace, *store.Run) error) error {
	run, err := p.OpenRun(arg)
	if err != nil {
		return err
	}
	ws := p.WorkspaceOf(run)
	guard := ws
	if holder, ok := store.Holding(run); ok {
		guard = holder
	}
	unlock, err := guard.Lock(run.Study)
	if err != nil {
		return err
	}
	defer unlock()
	// The run may have moved on before the lock was taken.
	if run, err = store.Open(run.Dir); err != nil {
		return err
	}
	run.Disk = ws.Disk
	if err := collect.Recount(run); err != nil {
		return err
	}
	return do(ws, run)
}

// withStudy calls do while holding a study's lock.
func (p *Pipeline) withStudy(name string, do func(store.Workspace) error) error {
	ws := p.Workspace()
	unlock, err := ws.Lock(name)
	if err != nil {
		return err
	}
	defer unlock()
	return do(ws)
}

func isName(arg string) bool { return arg != "" && !strings.ContainsAny(arg, `./\:`) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// loadStudy also compiles the keywords, so that a list that cannot be matched is refused before anything is bought.
func loadStudy(path string) (*queries.Study, error) {
	study, err := queries.Load(path)
	if err != nil {
		return nil, err
	}
	if _, err := keyword.Compile(study.Tags); err != nil {
		if mistake, ok := errors.AsType[*queries.Error](err); ok {
			mistake.File = path
		}
		return nil, err
	}
	return study, nil
}
