package main

import (
	"errors"

	"github.com/spf13/cobra"

	"xstudy/analyze/summary"
	"xstudy/cmd/xstudy/pipeline"
	"xstudy/queries/calendar"
)

func trendCommand(a *app) *cobra.Command {
	var period int
	var by calendar.Unit
	command := &cobra.Command{
		Use:   "trend STUDY",
		Short: "Say what changed in a study over time",
		Long: `Bring the study's history up to date, imports included, and say what changed in it.
It goes by the study file as it is now, and buys nothing. Prints the trend page's
path; trend.html, trend.json, trend.csv and periods.csv lie beside it.`,
		Example: `  xstudy trend agent-teams-weekly
  xstudy trend agent-teams-weekly --by month --period 28`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeStudy,
		RunE: func(command *cobra.Command, args []string) error {
			trended, err := a.pipeline().Trend(command.Context(), args[0], period, by)
			if err != nil {
				return err
			}
			a.sayTrend(trended)
			return showPath(a, trended, trended.Path)
		},
	}
	command.Flags().Var(countFlag(&period, summary.Week, 2), "period", "days on each side of the verdict")
	command.Flags().Var(unitFlag(&by), "by", "the period that the page draws (default: the one that suits)")
	return command
}

// sayTrend gives each search's last change, and then the first few findings.
func (a *app) sayTrend(trended *pipeline.Trended) {
	const mostFindings = 5
	for _, sentence := range trended.Latest {
		a.say("%s", sentence)
	}
	for _, f := range trended.Findings[:min(len(trended.Findings), mostFindings)] {
		said := f.Kind == summary.VolumeChange && f.Window == trended.Changes[f.Search].Period
		if !said {
			a.say("%s", f.Text)
		}
	}
}

func unitFlag(unit *calendar.Unit) parsedFlag {
	return parsedFlag{"week|month", func(text string) error {
		*unit = calendar.Unit(text)
		if *unit != calendar.Week && *unit != calendar.Month {
			return errors.New("give week or month")
		}
		return nil
	}}
}
