// Package hook checks a teammate's work when Claude Code says that it is done.
//
// It believes the disk, not the teammate. It is also a guest in every team of the project, and nothing else limits how
// often it blocks: so it passes over what is not its own, and lets go after three tries. A brief that has not passed
// leaves reports/ at once, so letting go never publishes one.
package hook

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"xstudy/cmd/xstudy/pipeline"
)

const maxBlocks = 3

// A Decision is the answer to an event.
type Decision struct {
	Block bool
	// Lines tell a blocked teammate what to do next, or the user why unfinished work was let go. They quote no file.
	Lines []string
}

// Decide reads one event. dir is the workspace, or empty to look for it from the event's folder upward.
// With an error, nothing could be decided and the teammate should not be held.
func Decide(ctx context.Context, input io.Reader, dir string, now time.Time) (Decision, error) {
	e, err := readEvent(input)
	if err != nil || !e.concernsARole() {
		return Decision{}, err
	}
	if dir == "" {
		dir = findWorkspace(e.Cwd)
	}
	if !pipeline.Exists(dir) {
		return Decision{}, fmt.Errorf("there is no workspace %s", dir)
	}
	p := &pipeline.Pipeline{Dir: dir}
	notes := notebook{ws: p.Workspace(), event: e, now: now}
	task := notes.task()
	w := findWork(p, task.Study, now)

	// This comes before all else that can fail, and does not depend on whose task it is.
	var refused *lack
	if e.concernsTheWriter() {
		refused = w.checkBriefs(ctx)
	}
	notes.keepTask(task)
	if ctx.Err() != nil {
		return Decision{}, ctx.Err()
	}
	switch {
	case refused != nil && (task.Scope == foreign || e.role() != writer):
		return Decision{Lines: []string{"warning: " + refused.lines[0]}}, nil
	case refused != nil:
		return notes.block(refused)
	case task.Scope != ours, e.Teammate != "" && w.awaitedBy(e.role()):
		return Decision{}, nil
	}
	missing := w.check(e.role())
	if missing == nil {
		return Decision{}, notes.resetBlocks()
	}
	return notes.block(missing)
}

// findWorkspace returns the nearest folder at or above cwd that xstudy has set up, or else cwd.
func findWorkspace(cwd string) string {
	cwd, _ = filepath.Abs(cwd)
	for dir := cwd; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		for _, sign := range []string{".claude/xstudy-team.md", "data/.gitignore", "queries"} {
			if pipeline.Exists(filepath.Join(dir, sign)) {
				return dir
			}
		}
	}
	return cwd
}
