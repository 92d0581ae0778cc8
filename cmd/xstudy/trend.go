package main

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/analyze/summary"
)

func trendCommand(a *app) *cobra.Command {
	var period int
	command := &cobra.Command{
		Use:   "trend STUDY",
		Short: "Compare all of a study's runs over time",
		Long: `Compare all of a study's runs, from the summaries in reports/ alone. Prints the
trend page's path; trend.html, trend.json and trend.csv lie beside it.`,
		Example:           "  xstudy trend agent-teams-weekly\n  xstudy trend agent-teams-weekly --period 28",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeStudy,
		RunE: func(_ *cobra.Command, args []string) error {
			trended, err := a.pipeline().Trend(args[0], period)
			if err != nil {
				return err
			}
			for _, name := range slices.Sorted(maps.Keys(trended.Changes)) {
				if change := trended.Changes[name]; change.Verdict == summary.TooLittle {
					a.say("%s: %s", name, change.Verdict)
				} else {
					a.say("%s: %s, at %s times the %d days before", name, change.Verdict, report.Rate(change.Ratio).Full(), period)
				}
			}
			return showPath(a, trended, trended.Path)
		},
	}
	command.Flags().Var(countFlag(&period, summary.Week, 2), "period", "days on each side of the verdict")
	return command
}
