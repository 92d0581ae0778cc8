package main

import "github.com/spf13/cobra"

func labelCommand(a *app) *cobra.Command {
	var size int
	command := &cobra.Command{
		Use:   "label RUN",
		Short: "Write a sheet of random posts to measure the keyword lists with",
		Long: `Write a random sample of posts to labels.csv in the private run folder, with an
empty column for each tag. Prints its path. A sheet with answers is never replaced.

Fill it in a spreadsheet, from the top, with yes or no; a blank is unanswered. The
next classify and analyze add precision, recall and a corrected share to the memo.`,
		Example:           "  xstudy label agent-teams --size 300",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeRun,
		RunE: func(command *cobra.Command, args []string) error {
			sheet, err := a.pipeline().Label(command.Context(), args[0], size)
			if err != nil {
				return err
			}
			a.say("drew %d posts; answer yes or no under each tag, save as CSV, then run classify and analyze", sheet.Posts)
			return showPath(a, sheet, sheet.Path)
		},
	}
	command.Flags().Var(countFlag(&size, 200, 1), "size", "how many posts to draw")
	return command
}
