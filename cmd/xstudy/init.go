package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"xstudy/cmd/xstudy/team"
	"xstudy/collect/store"
	"xstudy/queries"
)

type initialized struct {
	Path   string      `json:"path"`
	Status store.State `json:"status"`
	Paths  []string    `json:"paths"`
}

func initCommand(a *app) *cobra.Command {
	var withTeam bool
	command := &cobra.Command{
		Use:   "init",
		Short: "Write the shipped studies into queries/",
		Long: `Write the shipped studies into the workspace's queries/, and with --team the kit
for a Claude Code agent team. What you already have is kept. Prints the paths.`,
		Example: "  xstudy init\n  xstudy init --team",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) (err error) {
			result := initialized{Path: a.pipeline().Workspace().Dir, Status: store.Complete}
			var kit []string
			if withTeam {
				kit, err = team.Install(result.Path)
			}
			if err != nil {
				return err
			}
			result.Paths, err = writeShipped(filepath.Join(result.Path, "queries"))
			if err != nil {
				return err
			}
			result.Paths = append(result.Paths, kit...)
			a.sayNextStep(withTeam, result.Path)
			return show(a, result, func(out io.Writer) {
				for _, path := range result.Paths {
					fmt.Fprintln(out, path)
				}
			})
		},
	}
	command.Flags().BoolVar(&withTeam, "team", false,
		"also write agent definitions, .mcp.json, settings and the spawn prompt")
	return command
}

func (a *app) sayNextStep(withTeam bool, dir string) {
	if !withTeam {
		a.say("next: `xstudy plan agent-teams` shows the most that the first study can cost")
		return
	}
	a.sayEach("warning: your settings were kept, but %s", team.Obstacles(dir))
	a.say(`next: start Claude Code here, and ask it to "Follow .claude/xstudy-team.md for the study agent-teams"`)
}

// writeShipped leaves alone a study that is already there.
func writeShipped(dir string) (paths []string, err error) {
	err = fs.WalkDir(queries.Shipped(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		path := filepath.Join(dir, name)
		paths = append(paths, path)
		_, missing := os.Lstat(path)
		if missing == nil {
			return nil
		}
		source, err := fs.ReadFile(queries.Shipped(), name)
		if err != nil {
			return err
		}
		return store.WriteFile(path, source, store.PublicFile)
	})
	return paths, err
}
