package main

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/service"
	"xstudy/collect/store"
)

// An app is the process's streams and environment, and the flags that every verb has.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string

	dir, baseURL string
	json         bool

	// mu keeps lines and the progress bar from several goroutines apart.
	mu       sync.Mutex
	progress progress
	// damaged holds the messages about damaged files that have been said.
	damaged sync.Map
}

func (a *app) pipeline() *pipeline.Pipeline {
	return &pipeline.Pipeline{
		Dir: a.dir, Key: a.getenv(service.KeyVariable), BaseURL: cmp.Or(a.baseURL, a.getenv("XSTUDY_BASE_URL")),
		Notify: func(line string) { a.say("%s", line) }, Progress: a.advance, Damaged: a.sayDamaged,
	}
}

func newRoot(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "xstudy",
		Short: "Turn a study file into a memo about how people talk on X",
		Long: `xstudy turns a study file into a memo about how people talk on X.

It buys each post once, says how sure every figure is, publishes nothing that
points to a person, and rebuilds the same memo from the same pages.

STUDY is a study file's path, or its name in queries/. RUN is a run folder, its
report folder, or a study's name for its newest run.
The API key comes from ` + service.KeyVariable + `.

` + exitCodeHelp,
		Example: `  xstudy demo                # no key, no network
  xstudy init                # write the shipped studies into queries/
  xstudy plan agent-teams    # the most it can cost
  xstudy run agent-teams     # collect, classify, analyze, trend`,
		Version:       store.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("xstudy {{.Version}}\n")
	flags := root.PersistentFlags()
	flags.StringVar(&a.dir, "dir", "", "the workspace `folder` that holds data/ and reports/ (default: the one that holds RUN, else the current one)")
	flags.BoolVar(&a.json, "json", false, "print one JSON object instead")
	flags.StringVar(&a.baseURL, "base-url", "", "another server's `URL`: https, or http on loopback (default: $XSTUDY_BASE_URL, else the service)")
	_ = root.MarkPersistentFlagDirname("dir")

	cobra.EnableCommandSorting = false
	for _, group := range []struct {
		title string
		verbs []func(*app) *cobra.Command
	}{
		{"Start here:", []func(*app) *cobra.Command{demoCommand, initCommand, planCommand, runCommand, digestCommand, statusCommand}},
		{"One stage at a time:", []func(*app) *cobra.Command{collectCommand, importCommand, classifyCommand, analyzeCommand, trendCommand}},
		{"Look behind a figure (private):", []func(*app) *cobra.Command{whyCommand, postsCommand, phrasesCommand, labelCommand}},
		{"Check, share and erase:", []func(*app) *cobra.Command{verifyCommand, exportCommand, forgetCommand}},
		{"For agent teams:", []func(*app) *cobra.Command{mcpCommand, hookCommand, tokensCommand}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, verb := range group.verbs {
			command := verb(a)
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	return root
}

// completeStudy offers the study files in the workspace's queries/ for the first argument.
func (a *app) completeStudy(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	var names []string
	entries, _ := os.ReadDir(filepath.Join(a.dir, "queries"))
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".toml"); ok && len(args) == 0 {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// completeRun offers folders.
func completeRun(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}
