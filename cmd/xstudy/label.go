package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/classify"
)

func labelCommand(a *app) *cobra.Command {
	var size int
	var tag string
	command := &cobra.Command{
		Use:   "label RUN",
		Short: "Write a sheet of random posts to measure the keyword lists with",
		Long: `Write a random sample of posts to labels.csv in the private run folder, with an
empty column for each tag. Prints its path. A sheet with answers is extended, never
replaced: new posts go at its end. --tag draws them from the posts with a rare tag,
and the estimates allow for that.

Fill it in a spreadsheet, from the top, with yes or no; a blank is unanswered. The
next classify and analyze add precision, recall and a corrected share to the memo.`,
		Example:           "  xstudy label agent-teams --size 300\n  xstudy label agent-teams --tag tmux --size 30",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeRun,
		RunE: func(command *cobra.Command, args []string) error {
			sheet, err := a.pipeline().LabelSheet(command.Context(), args[0], size, tag)
			if err != nil {
				return err
			}
			a.sayDrawn(sheet.Drawn, tag)
			return showPath(a, sheet, sheet.Path)
		},
	}
	command.Flags().Var(countFlag(&size, 200, 1), "size", "how many posts to draw")
	command.Flags().StringVar(&tag, "tag", "", "draw them from the posts that have this tag")
	return command
}

func (a *app) sayDrawn(drawn classify.Drawn, tag string) {
	if drawn.Posts == 0 {
		a.say("every such post is on the sheet already; to label more, collect more")
		return
	}
	what := "drew " + report.Plural(drawn.Posts, "post")
	if tag != "" {
		what += fmt.Sprintf(", %d of them for the tag %s", drawn.Tagged, tag)
	}
	if drawn.Kept > 0 {
		what += fmt.Sprintf(", and put them below the %d on the sheet", drawn.Kept)
	}
	a.say("%s; answer yes or no under each tag, save as CSV, then run classify and analyze", what)
}
