package mcpserver

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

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
	root   *os.Root
}

// inside checks that a path stays in the workspace, and returns where it leads there. It need not exist.
func (w workspace) inside(path string) (string, error) {
	if path == "" || len(path) > longestPath {
		return "", refuse("a path is empty or too long", "give a name, or a path in the workspace")
	}
	// A step back after a link leads one way as the path is written, and another once it has been cleaned.
	target := w.follow(path)
	if w.escapes(target) || w.escapes(w.follow(filepath.Clean(path))) {
		return "", refuse("a path leads out of the workspace, or through a broken link",
			"use files that lie in "+w.root.Name()+", with no link to elsewhere")
	}
	return target, nil
}

// follow resolves links first, because a root refuses an absolute one even if it leads back in.
func (w workspace) follow(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if filepath.IsAbs(path) {
		return w.relative(path)
	}
	return path
}

func (w workspace) escapes(path string) bool {
	_, err := w.root.Stat(path)
	absent := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENAMETOOLONG)
	return err != nil && !absent || !filepath.IsLocal(path)
}

// relative takes the workspace's folder off the start of a path, under whichever name the path has it.
func (w workspace) relative(path string) string {
	folder := ancestor(path, w.root.Name())
	if rest, found := strings.CutPrefix(path, folder); found && folder != "" {
		return "." + string(filepath.Separator) + strings.TrimLeft(rest, `/\`)
	}
	return path
}

// contain checks files or folders, and every link under them.
func (w workspace) contain(paths ...string) error {
	seen := map[string]bool{}
	for ; len(paths) > 0; paths = paths[1:] {
		target, err := w.inside(paths[0])
		if err != nil {
			return err
		}
		target = filepath.Clean(target)
		if seen[target] {
			continue
		}
		seen[target] = true
		// What cannot be listed here cannot be listed by the stage either, which says so.
		_ = fs.WalkDir(w.root.FS(), filepath.ToSlash(target), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type()&fs.ModeSymlink != 0 {
				paths = append(paths, path)
			}
			return nil
		})
	}
	return nil
}

// public checks a file that messages may quote. It must be of its kind, so that no post or key can be read out as one.
func (w workspace) public(path, extension string) error {
	target, err := w.inside(path)
	if err != nil {
		return err
	}
	if ancestor(filepath.Join(w.root.Name(), target), w.finder.Workspace().Data("")) != "" {
		return refuse("files under data/ are private", "use a study in queries/, or a memo in reports/")
	}
	info, err := w.root.Stat(target)
	if err != nil || !info.Mode().IsRegular() || !strings.EqualFold(filepath.Ext(target), extension) {
		return refuse("there is no "+extension+" file at "+path, "give the whole path of one in the workspace")
	}
	return nil
}

// studyArg checks STUDY, and the folders that hold its history, and returns it in the form that was checked.
func (w workspace) studyArg(arg string) (string, *queries.Study, error) {
	if _, err := w.inside(arg); err != nil {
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
	if _, err := w.inside(arg); err != nil {
		return "", err
	}
	run, err := w.finder.OpenRun(filepath.Clean(arg))
	if err != nil {
		return "", err
	}
	ws := w.finder.Workspace()
	_, err = w.inside(ws.Data(run.Study))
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

// ancestor returns the start of an absolute path that is a given folder, or "". It compares by identity, since the
// folder may be reached through a link, and a file system may ignore case.
func ancestor(path, folder string) string {
	want, err := os.Stat(folder)
	if err != nil {
		return ""
	}
	for ; ; path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, want) {
			return path
		}
		if path == filepath.Dir(path) {
			return ""
		}
	}
}

// hasEntry is true of a broken link too, which must be refused and not taken for a path that is yet to be made.
func hasEntry(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
