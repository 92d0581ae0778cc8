package main

import (
	"github.com/spf13/cobra"

	"xstudy/cmd/xstudy/pipeline"
)

func runCommand(a *app) *cobra.Command {
	var opts pipeline.CollectOptions
	command := &cobra.Command{
		Use:   "run STUDY",
		Short: "Collect, classify, analyze and update the trend",
		Long: `Collect, classify, analyze and update the trend, going on from the first stage
that is missing. Prints the memo's path. A partial run still gets its memo, which
says what is missing, and then exits 3. This is the command to schedule.`,
		Example: `  xstudy run agent-teams
  xstudy run agent-teams-weekly --as-of 2026-09-01   # fill in the past`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeStudy,
		RunE: func(command *cobra.Command, args []string) error {
			study, err := a.pipeline().LoadStudyToBuy(args[0])
			if err != nil {
				return err
			}
			collected, reported, err := a.pipeline().Run(command.Context(), study, opts)
			if err != nil {
				return err
			}
			a.sayCollected(collected)
			a.sayHeadlines(reported)
			return showRun(a, reported, reported.Path, reported.Status)
		},
	}
	addCollectFlags(command, &opts)
	return command
}
