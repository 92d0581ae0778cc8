package main

import (
	"github.com/spf13/cobra"

	"xstudy/analyze/export"
	"xstudy/analyze/report"
)

func exportCommand(a *app) *cobra.Command {
	var ids bool
	command := &cobra.Command{
		Use:   "export RUN",
		Short: "Write rows that may be published",
		Long: `Write export.csv and its data dictionary into the run's report folder, and print
the path. A row is a post's sample, month, counts in bands of ten times, and
tags. Rows that too few authors share are dropped and counted, and a tag whose
share the summary withholds is left empty.

With --ids, write the post ids with their samples, weights and tags instead.
That file stays in the private run folder: give it only to a reviewer.`,
		Example: `  xstudy export agent-teams
  xstudy export agent-teams --ids`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeRun,
		RunE: func(command *cobra.Command, args []string) error {
			exported, err := a.pipeline().Export(command.Context(), args[0], ids)
			if err != nil {
				return err
			}
			if ids {
				a.say("rows: %s; ids point to people, so do not publish this file", report.Count(exported.Rows))
			} else {
				a.say("rows: %s kept, %s dropped for having too few authors; %s explains them",
					report.Count(exported.Rows), report.Count(exported.Dropped), export.DictionaryFile)
			}
			return showPath(a, exported, exported.Path)
		},
	}
	command.Flags().BoolVar(&ids, "ids", false, "write the private list of post ids")
	return command
}
