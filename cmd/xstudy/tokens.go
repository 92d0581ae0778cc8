package main

import (
	"github.com/spf13/cobra"

	"xstudy/analyze/report"
)

func tokensCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "tokens RUN PATH...",
		Short: "Add the agents' model tokens to a run's bill",
		Long: `Total the tokens in Claude Code transcripts, by teammate and model, and store only
those totals in the run, in place of any before. The memo then shows them beside
the bill for posts. A session's file brings its subagents' with it. Prints the run folder.`,
		Example: "  xstudy tokens agent-teams ~/.claude/projects/PROJECT/SESSION.jsonl",
		Args:    cobra.MinimumNArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			counted, err := a.pipeline().Tokens(command.Context(), args[0], args[1:])
			if err != nil {
				return err
			}
			for _, u := range counted.Usage {
				a.say("%s, %s: %s, %s input, %s output, %s cache writes, %s cache reads", u.Teammate, u.Model,
					report.Plural(int(u.Requests), "request"), report.Count(u.Input), report.Count(u.Output), report.Count(u.CacheWrite), report.Count(u.CacheRead))
			}
			if counted.SkippedLines > 0 {
				a.say("passed over %s that could not be read", report.Plural(counted.SkippedLines, "line"))
			}
			return showPath(a, counted, counted.Path)
		},
	}
}
