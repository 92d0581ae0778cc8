package hook

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/store"
)

const (
	// notesFolder lies in data/, under a name that no study can have.
	notesFolder = ".hook"
	noteLife    = 7 * 24 * time.Hour
)

// A notebook keeps, from one event of a session to the next, each teammate's last task and its blocks.
type notebook struct {
	ws    store.Workspace
	event event
	now   time.Time
}

func (n notebook) path(about ...string) string {
	key := store.Digest(fmt.Appendf(nil, "%q %q %q", n.event.Session, n.event.Teammate, about))
	return filepath.Join(n.ws.Data(notesFolder), key)
}

// task is the event's own or, since going idle names none, the teammate's last.
func (n notebook) task() task {
	if n.event.Name == taskCompleted {
		return n.event.task()
	}
	var last task
	stored, _ := os.ReadFile(n.path("task"))
	if json.Unmarshal(stored, &last) != nil {
		return n.event.task()
	}
	return last
}

// keepTask does what it can. It starts no data/ folder for another team's sake.
func (n notebook) keepTask(t task) {
	if n.event.Name != taskCompleted || t.Scope != ours && !pipeline.Exists(n.ws.Data("")) {
		return
	}
	stored, err := json.Marshal(t)
	if err == nil {
		_ = n.write(n.path("task"), stored)
	}
}

// blocksPath counts the blocks for a brief that failed apart from those for work not yet begun.
func (n notebook) blocksPath(refused bool) string {
	return n.path(n.event.Name, n.event.Task, strconv.FormatBool(refused))
}

// block holds the teammate back, unless that has been tried often enough.
func (n notebook) block(l *lack) (Decision, error) {
	path := n.blocksPath(l.refused)
	stored, _ := os.ReadFile(path)
	blocks, _ := strconv.Atoi(string(stored))
	if blocks >= maxBlocks {
		warning := fmt.Sprintf("warning: letting go after %d blocks, although %s", maxBlocks, l.lines[0])
		return Decision{Lines: []string{warning}}, nil
	}
	// A block that cannot be counted could go on for ever.
	if err := n.write(path, []byte(strconv.Itoa(blocks+1))); err != nil {
		return Decision{}, fmt.Errorf("%s, and blocks cannot be counted: %w", l.lines[0], err)
	}
	return Decision{Block: true, Lines: l.lines}, nil
}

func (n notebook) resetBlocks() error {
	for _, refused := range []bool{false, true} {
		if err := os.Remove(n.blocksPath(refused)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// write keeps a note, and clears away those of sessions long over.
func (n notebook) write(path string, note []byte) error {
	// Taking the lock is what makes data/ private. Each note has one writer, so it need not be held.
	unlock, err := n.ws.Lock(notesFolder)
	if err == nil {
		unlock()
	} else if !errors.Is(err, store.ErrLocked) {
		return err
	}
	entries, _ := os.ReadDir(n.ws.Data(notesFolder))
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && n.now.Sub(info.ModTime()) > noteLife {
			_ = os.Remove(filepath.Join(n.ws.Data(notesFolder), entry.Name()))
		}
	}
	return os.WriteFile(path, note, store.PrivateFile)
}
