// Package hook checks a teammate's work when Claude Code says that it is done.
//
// It believes the disk, not the teammate. It is also a guest in every team of the project, and nothing else limits how
// often it blocks: so it passes over what is not its own, and lets go after three tries.
package hook

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"xstudy/cmd/xstudy/pipeline"
)

const (
	maxInputBytes = 4 << 20
	maxBlocks     = 3

	taskCompleted = "TaskCompleted"
	teammateIdle  = "TeammateIdle"
)

// A role is the stage that a teammate owns.
type role string

const (
	collector  role = "collector"
	classifier role = "classifier"
	writer     role = "writer"
)

var (
	// A second teammate of the same name gets a number.
	teammateName = regexp.MustCompile(`(?i)^(?:x-)?(collector|classifier|writer)(?:-\d+)?$`)
	// kitSubject is the form that the spawn prompt asks for.
	kitSubject = regexp.MustCompile("(?i)^\\W*(collector|classifier|writer): +(?:collect|classify|write the brief for) +[`\"']?([^\\s`\"']+?)[`\"'.]*\\s*$")
)

// An event is what Claude Code sends.
type event struct {
	Name     string `json:"hook_event_name"`
	Session  string `json:"session_id"`
	Cwd      string `json:"cwd"`
	Teammate string `json:"teammate_name"`
	Task     string `json:"task_id"`
	Subject  string `json:"task_subject"`
}

// owner returns whose work the event is about, if it is a role's, and the study, if the subject names one.
// The subject tells the role only where no teammate is named, as when the lead closes a task.
func (e event) owner() (who role, study string) {
	if match := kitSubject.FindStringSubmatch(e.Subject); match != nil {
		who, study = role(strings.ToLower(match[1])), match[2]
	}
	if e.Teammate == "" {
		return who, study
	}
	if match := teammateName.FindStringSubmatch(e.Teammate); match != nil {
		return role(strings.ToLower(match[1])), study
	}
	return "", ""
}

// A Decision is the answer to an event.
type Decision struct {
	Block bool
	// Lines tell a blocked teammate what to do next, or the user why unfinished work was let go. They quote no file.
	Lines []string
}

// Decide reads one event. dir is the workspace, or empty to look for it from the event's folder upward.
// With an error, nothing could be decided and the teammate should not be held.
func Decide(ctx context.Context, input io.Reader, dir string, now time.Time) (Decision, error) {
	var e event
	if err := json.NewDecoder(io.LimitReader(input, maxInputBytes)).Decode(&e); err != nil {
		return Decision{}, fmt.Errorf("the input is not a hook event of at most %d MiB", maxInputBytes>>20)
	}
	who, study := e.owner()
	if who == "" || e.Name != taskCompleted && e.Name != teammateIdle {
		return Decision{}, nil
	}
	if dir == "" {
		dir = findWorkspace(e.Cwd)
	}
	if !pipeline.Exists(dir) {
		return Decision{}, fmt.Errorf("there is no workspace %s", dir)
	}
	p := &pipeline.Pipeline{Dir: dir}
	w, err := findWork(p, study, now)
	if err != nil {
		return Decision{}, err
	}
	if e.Name == teammateIdle && w.awaitedBy(who) {
		return Decision{}, nil
	}
	lack := w.check(ctx, who)
	if ctx.Err() != nil {
		return Decision{}, ctx.Err()
	}
	blocks := tallyFor(p.Workspace(), e)
	if lack == nil {
		return Decision{}, blocks.reset()
	}
	if blocks.count() >= maxBlocks {
		return w.letGo(lack), nil
	}
	if e.Name == teammateIdle && who != collector {
		lack.lines = append(lack.lines, "if that run is not yours and you are waiting for the stage before, go on waiting")
	}
	// A block that cannot be counted could go on for ever.
	if err := blocks.add(now); err != nil {
		return Decision{}, err
	}
	return Decision{Block: true, Lines: lack.lines}, nil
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
