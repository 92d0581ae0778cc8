// Package pipeline is the sequence of stages, shared by the commands and the MCP tools.
//
// It finds studies and runs by the names that people type, holds the study's lock around whatever writes, and returns
// results that are paths, counts and aggregates: never a post or a private account.
package pipeline

import (
	"fmt"
	"net/http"
	"path/filepath"
	"time"

	"xstudy/classify"
	"xstudy/collect"
	"xstudy/collect/store"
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
	// Damaged is told of each damaged file that is passed over, perhaps more than once. It may be nil.
	Damaged func(error)
	// Simulated marks runs as made up, and skips syncing them to disk.
	Simulated bool
	// Transport replaces the network, and Now the calendar.
	Transport http.RoundTripper
	Now       func() time.Time

	// scans are the decoded pages of the run that was classified last, until the history takes them over.
	scans []*classify.Scan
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
	return store.Workspace{Dir: dir, Volatile: p.Simulated, Damaged: p.Damaged}
}

// workspaceOf is where a run's report goes.
func (p *Pipeline) workspaceOf(run *store.Run) store.Workspace {
	if holder, ok := store.Holding(run); ok && p.Dir == "" {
		holder.Damaged = p.Damaged
		return holder
	}
	return p.Workspace()
}

// withRun calls do on RUN while holding its study's lock. A run that was killed is first brought up to date.
func (p *Pipeline) withRun(arg string, do func(store.Workspace, *store.Run) error) error {
	run, err := p.OpenRun(arg)
	if err != nil {
		return err
	}
	ws := p.workspaceOf(run)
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
