package main

import (
	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/archive"
)

func collectCommand(a *app) *cobra.Command {
	var opts pipeline.CollectOptions
	command := &cobra.Command{
		Use:   "collect STUDY",
		Short: "Buy a study's pages, or resume its unfinished run",
		Long: `Buy a study's pages and keep them as they came. Prints the run folder.

A run that was cut short in the last day goes on where it stopped, and one that
finished in the last half hour is returned as it is. Days of a window that an
earlier run finished are not bought again. The budget is never exceeded.`,
		Example: `  xstudy collect agent-teams
  xstudy collect agent-teams-weekly --rebuy 2026-09-14..2026-09-15`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeStudy,
		RunE: func(command *cobra.Command, args []string) error {
			study, err := a.pipeline().LoadStudyToBuy(args[0])
			if err != nil {
				return err
			}
			collected, err := a.pipeline().Collect(command.Context(), study, opts)
			if err != nil {
				return err
			}
			a.sayCollected(collected)
			return showRun(a, collected, collected.Path, collected.Status)
		},
	}
	addCollectFlags(command, &opts)
	return command
}

func (a *app) sayCollected(c *pipeline.Collected) {
	bought := "bought"
	if c.Action == archive.Returned {
		bought = "had bought"
	}
	a.say("%s: the run %s %s in %s, for %s",
		c.Status, bought, report.Plural(c.Posts, "post"), report.Plural(c.Requests, "request"), report.USD(c.USD))
	for _, cut := range c.Cuts {
		if cut.Detail != "" {
			cut.Reason += " (" + cut.Detail + ")"
		}
		a.say("warning: %s is incomplete: %s", cut.Sample, cut.Reason)
	}
	mended := map[string]bool{}
	for _, cut := range c.Cuts {
		if !mended[cut.Mend] {
			a.say("hint: %s", cut.Mend)
		}
		mended[cut.Mend] = true
	}
}
