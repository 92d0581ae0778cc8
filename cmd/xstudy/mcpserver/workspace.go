package mcpserver

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/queries"
)

const (
	studyExtension = ".toml"
	memoExtension  = ".md"
	longestPath    = 4096
	// longestAbsolute is the longest workspace path that results repeat. Past it, they give relative paths.
	longestAbsolute = 256
)

// A workspace turns an agent's arguments into paths that lie inside it.
type workspace struct {
	finder *pipeline.Pipeline
	// root is the folder, with no link in its path.
	root string
}

// follow returns where a path leads, if that is inside. The path need not exist.
func (w workspace) follow(path string) (string, error) {
	outside := refuse("a path leads out of the workspace, or through a broken link", "use files that lie in "+w.root+", with no link to elsewhere")
	if path == "" || len(path) > longestPath {
		return "", refuse("a path is empty or too long", "give a name, or a path in the workspace")
	}
	existing, err := filepath.Abs(path)
	if err != nil || !filepath.IsAbs(path) && !filepath.IsLocal(path) {
		return "", outside
	}
	missing := ""
	for ; !hasEntry(existing) && existing != filepath.Dir(existing); existing = filepath.Dir(existing) {
		missing = filepath.Join(filepath.Base(existing), missing)
	}
	target, err := filepath.EvalSymlinks(existing)
	if err != nil || !within(target, w.root) {
		return "", outside
	}
	return filepath.Join(target, missing), nil
}

// contain checks files or folders, and every link under them.
func (w workspace) contain(paths ...string) error {
	for seen := map[string]bool{}; len(paths) > 0; paths = paths[1:] {
		target, err := w.follow(paths[0])
		if err != nil {
			return err
		}
		if seen[target] {
			continue
		}
		seen[target] = true
		// What cannot be listed here cannot be listed by the stage either, which says so.
		_ = filepath.WalkDir(target, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type()&fs.ModeSymlink != 0 {
				paths = append(paths, path)
			}
			return nil
		})
	}
	return nil
}

// public checks a file that messages may quote. It must be of its kind, so that a post or a key cannot be read out as one.
func (w workspace) public(path, extension string) error {
	target, err := w.follow(path)
	if err != nil {
		return err
	}
	if within(target, w.finder.Workspace().Data("")) {
		return refuse("files under data/ are private", "use a study in queries/, or a memo in reports/")
	}
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() || !strings.EqualFold(filepath.Ext(target), extension) {
		return refuse("there is no "+extension+" file at "+path, "give the whole path of one in the workspace")
	}
	return nil
}

// studyArg checks STUDY, and the folders that hold its history, and returns it in the form that was checked.
func (w workspace) studyArg(arg string) (string, *queries.Study, error) {
	if _, err := w.follow(arg); err != nil {
		return "", nil, err
	}
	arg = filepath.Clean(arg)
	if path, missing := w.finder.StudyPath(arg); missing == nil {
		if err := w.public(path, studyExtension); err != nil {
			return "", nil, err
		}
	}
	name, study, err := w.finder.StudyName(arg)
	if err != nil {
		return "", nil, err
	}
	ws := w.finder.Workspace()
	return arg, study, w.contain(ws.Data(name), ws.Reports(name))
}

// study is studyArg for the tools that need the file itself.
func (w workspace) study(arg string) (*queries.Study, error) {
	arg, study, err := w.studyArg(arg)
	if err == nil && study == nil {
		_, err = w.finder.StudyPath(arg)
	}
	return study, err
}

// run checks RUN, and the folders that a stage uses with it, and returns its folder.
func (w workspace) run(arg string) (string, error) {
	if _, err := w.follow(arg); err != nil {
		return "", err
	}
	run, err := w.finder.OpenRun(filepath.Clean(arg))
	if err != nil {
		return "", err
	}
	ws := w.finder.Workspace()
	_, err = w.follow(ws.Data(run.Study))
	if err == nil {
		err = w.contain(run.Dir, ws.Reports(run.Study))
	}
	return run.Dir, err
}

// shown is a path as results give it.
func (w workspace) shown(path string) string {
	dir := w.finder.Workspace().Dir
	if relative, err := filepath.Rel(dir, path); err == nil && len(dir) > longestAbsolute {
		return relative
	}
	return path
}

// within compares folders by identity, since a file system may ignore case.
func within(path, folder string) bool {
	want, err := os.Stat(folder)
	for err == nil {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, want) {
			return true
		}
		if path == filepath.Dir(path) {
			break
		}
		path = filepath.Dir(path)
	}
	return false
}

// hasEntry is true of a broken link too, which must be refused and not taken for a path that is yet to be made.
func hasEntry(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
