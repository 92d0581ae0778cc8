package main

import (
	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/cmd/xstudy/pipeline"
)

func analyzeCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "analyze RUN...",
		Short: "Write a run's memo, summary, tables and charts",
		Long: `Write each run's report under reports/ from its table, without reading a raw
page. Prints the memo's path; memo.html lies beside it.`,
		Example:           `  xstudy analyze "$(xstudy classify "$(xstudy collect agent-teams)")"`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeRun,
		RunE: func(command *cobra.Command, args []string) error {
			return eachRun(command.Context(), args, func(run string) error {
				reported, err := a.pipeline().Analyze(command.Context(), run)
				if err != nil {
					return err
				}
				a.sayHeadlines(reported)
				return showPath(a, reported, reported.Path)
			})
		},
	}
}

func (a *app) sayHeadlines(r *pipeline.Reported) {
	for _, note := range r.Notes {
		a.say("note: %s", note)
	}
	for _, search := range r.Searches {
		switch {
		case search.Posts == 0 && search.Cut:
			a.say("%s: not read", search.Name)
		case search.Posts == 0:
			a.say("%s: no posts", search.Name)
		case search.PerDay.Known():
			a.say("%s: %s, %s a day", search.Name, report.Plural(search.Posts, "post"), report.Rate(search.PerDay).Full())
		default:
			a.say("%s: %s", search.Name, report.Plural(search.Posts, "post"))
		}
	}
	for _, ratio := range r.Ratios {
		if ratio.Ratio.Known() {
			a.say("%s has %s times the posts of %s", ratio.Of, report.Rate(ratio.Ratio).Full(), ratio.To)
		}
	}
}
