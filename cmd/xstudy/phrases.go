package main

import (
	"fmt"
	"io"

	"xstudy/analyze/report"
	"xstudy/classify"

	"github.com/spf13/cobra"
)

func phrasesCommand(a *app) *cobra.Command {
	var tag string
	var limit int
	command := &cobra.Command{
		Use:   "phrases RUN",
		Short: "Find phrases that the keyword lists miss",
		Long: `List the noun phrases most common among English posts that no tag caught, or
within --tag, counted by distinct authors and ready to paste into a keyword list.
A large run is sampled. The output is private: do not publish it.`,
		Example:           "  xstudy phrases agent-teams\n  xstudy phrases agent-teams --tag cost",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeRun,
		RunE: func(command *cobra.Command, args []string) error {
			run, study, err := a.pipeline().OpenTagged(args[0])
			if err != nil {
				return err
			}
			mined, err := classify.Phrases(command.Context(), run, study, tag, limit)
			if err != nil {
				return err
			}
			a.say("read %s; this output is private", report.Plural(mined.Read, "post"))
			if len(mined.Phrases) == 0 {
				a.say("no phrase is used by two authors or more")
			}
			return show(a, mined, func(out io.Writer) {
				for _, phrase := range mined.Phrases {
					fmt.Fprintf(out, "%q,\t# %d authors\n", phrase.Words, phrase.Authors)
				}
			})
		},
	}
	command.Flags().StringVar(&tag, "tag", "", "look among the posts that have this tag")
	command.Flags().Var(countFlag(&limit, 30, 1), "limit", "how many phrases to show")
	return command
}
