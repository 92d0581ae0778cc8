// Package store keeps runs on disk.
//
// A run folder is the record of money spent, so nothing in it is edited in place: files are replaced whole, and the
// request log is otherwise only added to. The folder stands alone, and gives the same report wherever it is
// copied.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"xstudy/queries/hint"
)

// ErrLocked means that another process is writing to the study.
var ErrLocked = errors.New("another xstudy process holds the study")

// A Workspace is the folder that holds data/ and reports/.
type Workspace struct {
	// Dir is absolute.
	Dir string
	Disk
	// Damaged, if set, is told of each damaged file that is passed over. It may be told of one several times.
	Damaged func(error)
}

// PassOver names a damaged file that the caller goes on without.
func (w Workspace) PassOver(err error) {
	if w.Damaged != nil {
		w.Damaged(err)
	}
}

// Studies lists the studies that have a folder in data/.
func (w Workspace) Studies() []string { return folders(filepath.Join(w.Dir, dataDir)) }

func folders(dir string) []string {
	entries, _ := os.ReadDir(dir) // A folder that is not there holds none.
	var names []string
	for _, entry := range entries {
		if !entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names
}

// RunIDs lists the folders of a study's runs, damaged ones included.
func (w Workspace) RunIDs(study string) []string { return folders(w.Data(study)) }

// ReportIDs lists the folders in a study's reports.
func (w Workspace) ReportIDs(study string) []string { return folders(w.Reports(study)) }

const (
	dataDir    = "data"
	reportsDir = "reports"
	lockFile   = ".lock"
)

// Data is the private folder of a study's runs.
func (w Workspace) Data(study string) string { return w.studyFolder(dataDir, study) }

// Reports is the publishable folder of a study.
func (w Workspace) Reports(study string) string { return w.studyFolder(reportsDir, study) }

// studyFolder keeps the spelling that the workspace already has: names that differ only in letter case are one study.
func (w Workspace) studyFolder(parent, study string) string {
	known := w.spellingsIn(parent, study)
	if len(known) == 0 {
		known = w.Spellings(study)
	}
	if len(known) > 0 && !slices.Contains(known, study) {
		study = known[0]
	}
	return filepath.Join(w.Dir, parent, study)
}

// Spellings lists the names that a study's folders have. Only workspaces of format 1 can have more than one.
func (w Workspace) Spellings(study string) []string {
	names := append(w.spellingsIn(dataDir, study), w.spellingsIn(reportsDir, study)...)
	slices.Sort(names)
	return slices.Compact(names)
}

func (w Workspace) spellingsIn(parent, study string) []string {
	names := folders(filepath.Join(w.Dir, parent))
	return slices.DeleteFunc(names, func(name string) bool { return !strings.EqualFold(name, study) })
}

// Report is the publishable folder of one run.
func (w Workspace) Report(run *Run) string { return filepath.Join(w.Reports(run.Study), run.ID) }

// Lock takes the study for this process, or fails with ErrLocked. The system releases the lock if the process dies.
func (w Workspace) Lock(study string) (unlock func(), err error) {
	if err := w.makePrivate(filepath.Join(w.Dir, dataDir)); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(w.Data(study), PrivateDir); err != nil {
		return nil, unwritable(w.Data(study), err)
	}
	lock := flock.New(filepath.Join(w.Data(study), lockFile))
	switch held, err := lock.TryLock(); {
	case err != nil:
		return nil, unwritable(lock.Path(), err)
	case !held:
		return nil, hint.With(fmt.Errorf("%w %s", ErrLocked, study), "wait for it to end, then repeat the command")
	}
	leftovers, _ := os.ReadDir(w.Data(study))
	for _, entry := range leftovers {
		if strings.HasPrefix(entry.Name(), tempPrefix) {
			_ = os.RemoveAll(filepath.Join(w.Data(study), entry.Name()))
		}
	}
	return func() { _ = lock.Unlock() }, nil
}

// SweepReports deletes the half-written files that a kill left in a study's reports. The caller holds its lock.
func (w Workspace) SweepReports(study string) {
	_ = filepath.WalkDir(w.Reports(study), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), tempPrefix) {
			_ = os.Remove(path) // The next sweep tries again.
		}
		return nil
	})
}

// LockPrivate waits for, and takes, the right to rewrite a file in the workspace's private folder.
func (w Workspace) LockPrivate(name string) (unlock func(), err error) {
	if err := w.makePrivate(w.Private("")); err != nil {
		return nil, err
	}
	lock := flock.New(w.Private(name + ".lock"))
	if err := lock.Lock(); err != nil {
		return nil, unwritable(lock.Path(), err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// makePrivate makes a folder private, and invisible to git, before anything is put there.
func (w Workspace) makePrivate(dir string) error {
	if err := errors.Join(os.MkdirAll(w.Dir, PublicDir), os.MkdirAll(dir, PrivateDir)); err != nil {
		return unwritable(dir, err)
	}
	// A mounted volume may belong to someone else. The study's own folder is private either way.
	_ = os.Chmod(dir, PrivateDir)
	ignore := filepath.Join(dir, ".gitignore")
	rules, _ := os.ReadFile(ignore)
	if slices.Contains(strings.Fields(string(rules)), "*") {
		return nil
	}
	if len(rules) > 0 {
		rules = append(rules, '\n')
	}
	return w.WriteFile(ignore, append(rules, "*\n"...), PublicFile)
}

// Delete removes a run's folder. It goes out of sight at once, and Lock sweeps up what a crash leaves of it.
func (w Workspace) Delete(run *Run) error {
	hidden := filepath.Join(filepath.Dir(run.Dir), tempPrefix+filepath.Base(run.Dir))
	if err := os.Rename(run.Dir, hidden); err != nil {
		return unwritable(run.Dir, err)
	}
	return errors.Join(w.syncDir(filepath.Dir(hidden)), os.RemoveAll(hidden))
}

// Holding returns the workspace whose data/ holds the run, if there is one.
func Holding(run *Run) (Workspace, bool) {
	ws := Workspace{Dir: filepath.Join(run.Dir, "..", "..", ".."), Disk: run.Disk}
	return ws, ws.Data(run.Study) == filepath.Dir(run.Dir)
}
