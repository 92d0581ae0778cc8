// Package team installs the kit with which a Claude Code agent team runs a study.
//
// The kit is a guest in the user's project: it adds what is missing and changes nothing that is there. It holds
// no key. The server's entry names the variable, and Claude Code fills it in when it starts the server.
package team

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"xstudy/collect/store"
	"xstudy/queries/hint"
)

//go:embed kit
var kit embed.FS

// A part is one file of the kit.
type part struct {
	template string
	path     string // in the project
}

// A change is a file to be written.
type change struct {
	path string
	data []byte
	perm fs.FileMode
}

// Install adds the kit to the project in dir, and returns the absolute paths of all its files, written or not.
// Agent definitions and the spawn prompt that exist are left alone; settings are merged. If a file that is there
// cannot be understood, nothing is written.
func Install(dir string) (paths []string, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, fmt.Errorf("cannot find the project's folder: %w", err)
	}
	if isHome(dir) {
		return nil, hint.With(errors.New("in the home folder the team's settings would apply to every project"),
			"make a folder for your studies and run xstudy init --team there")
	}

	var changes []change
	for _, p := range []part{
		{"x-collector.md", ".claude/agents/x-collector.md"},
		{"x-classifier.md", ".claude/agents/x-classifier.md"},
		{"x-writer.md", ".claude/agents/x-writer.md"},
		{"mcp.json", ".mcp.json"},
		{"settings.json", ".claude/settings.json"},
		{"spawn.md", ".claude/xstudy-team.md"},
	} {
		path := filepath.Join(dir, filepath.FromSlash(p.path))
		paths = append(paths, path)
		c, err := plan(p.template, path)
		if err != nil {
			return nil, err
		}
		if c.data != nil {
			changes = append(changes, c)
		}
	}
	for _, c := range changes {
		if err := store.WriteFile(c.path, c.data, c.perm); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// plan returns what to write for one template. The change has no data if the file needs none.
func plan(template, path string) (change, error) {
	wanted, err := kit.ReadFile("kit/" + template + ".tmpl")
	if err != nil {
		return change{}, err
	}
	// Settings may be a link into the user's dotfiles, and must stay one.
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		return change{path, wanted, store.PublicFile}, nil
	}
	var existing []byte
	if err == nil {
		existing, err = os.ReadFile(target)
	}
	if err != nil {
		return change{}, hint.With(fmt.Errorf("cannot read %s: %w", path, err), "move aside what is in its way, and run xstudy init --team again")
	}
	if filepath.Ext(path) != ".json" {
		return change{}, nil
	}

	merged, err := merge(existing, wanted)
	if err != nil {
		return change{}, hint.With(fmt.Errorf("%s: %w", path, err), "mend the file and run xstudy init --team again; none of the kit was written")
	}
	info, err := os.Stat(target)
	if err != nil {
		return change{}, err
	}
	return change{target, merged, info.Mode().Perm()}, nil
}

func isHome(dir string) bool {
	home, _ := os.UserHomeDir() // where there is none, Stat fails below
	a, errA := os.Stat(home)
	b, errB := os.Stat(dir)
	return errA == nil && errB == nil && os.SameFile(a, b)
}
