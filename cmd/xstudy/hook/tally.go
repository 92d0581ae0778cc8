package hook

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"xstudy/collect/store"
)

const (
	// tallyFolder lies in data/, under a name that no study can have.
	tallyFolder = ".hook"
	tallyLife   = 7 * 24 * time.Hour
)

// A tally counts the blocks of one teammate's task, or of its going idle, in one session.
type tally struct {
	ws   store.Workspace
	path string
}

func tallyFor(ws store.Workspace, e event) tally {
	key := store.Digest(fmt.Appendf(nil, "%q", []string{e.Session, e.Name, e.Teammate, e.Task}))
	return tally{ws, filepath.Join(ws.Data(tallyFolder), key)}
}

func (t tally) count() int {
	text, _ := os.ReadFile(t.path)
	n, _ := strconv.Atoi(string(text))
	return max(0, n)
}

// add counts a block, and clears away the tallies of sessions long over.
func (t tally) add(now time.Time) error {
	// Taking the lock is what makes data/ private. Each tally has one writer, so it need not be held.
	if unlock, err := t.ws.Lock(tallyFolder); err == nil {
		unlock()
	} else if !errors.Is(err, store.ErrLocked) {
		return err
	}
	entries, _ := os.ReadDir(t.ws.Data(tallyFolder))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && now.Sub(info.ModTime()) > tallyLife {
			_ = os.Remove(filepath.Join(t.ws.Data(tallyFolder), entry.Name()))
		}
	}
	return os.WriteFile(t.path, []byte(strconv.Itoa(t.count()+1)), store.PrivateFile)
}

func (t tally) reset() error {
	if err := os.Remove(t.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
