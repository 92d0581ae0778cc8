package main

import (
	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect"
)

func importCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "import STUDY [SAMPLE=]PATH...",
		Short: "Make a run from files that something else saved",
		Long: `Make a run from JSON or JSON Lines saved from TwitterAPI.io, its MCP server,
Apify or X API v2. The originals are never changed. Prints the run folder.

SAMPLE is a search's name (meaning its Latest sample), NAME.top or @handle. A bare
PATH serves when the study has one sample, or its sub-folders are named for samples.`,
		Example: `  xstudy import my-study saved/
  xstudy import agent-teams agent-teams=teams.jsonl.gz subagents=sub/ @claudeai=timeline.json`,
		Args:              cobra.MinimumNArgs(2),
		ValidArgsFunction: a.completeStudy,
		RunE: func(command *cobra.Command, args []string) error {
			study, err := a.pipeline().LoadStudy(args[0])
			if err != nil {
				return err
			}
			var sources []collect.Input
			for _, arg := range args[1:] {
				sources = append(sources, collect.ParseInput(arg, pipeline.Exists))
			}
			imported, err := a.pipeline().Import(command.Context(), study, sources)
			if err != nil {
				return err
			}
			a.sayEach("passed over %s: it holds no posts for the study", imported.Passed)
			a.sayEach("warning: %s", imported.Problems)
			a.say("%s: found %s and %s in %s", imported.Status, report.Plural(imported.Posts, "post"), report.Plural(imported.Duplicates, "duplicate"), report.Plural(imported.Files, "file"))
			return showRun(a, imported, imported.Path, imported.Status)
		},
	}
}
