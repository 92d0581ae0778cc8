package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/cmd/xstudy/pipeline"
)

func statusCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "status STUDY",
		Short:             "List a study's runs with their dates, and the gaps in its series",
		Example:           "  xstudy status agent-teams-weekly",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeStudy,
		RunE: func(_ *cobra.Command, args []string) error {
			status, err := a.pipeline().Status(args[0])
			if err != nil {
				return err
			}
			return show(a, status, func(out io.Writer) { printStatus(out, status) })
		},
	}
}

func printStatus(out io.Writer, status *pipeline.Status) {
	if len(status.Runs) == 0 {
		fmt.Fprintf(out, "%s has no runs yet.\n", status.Study)
		return
	}
	fmt.Fprintln(out, "RUN\tDATES\tSTATE\tSTAGE\tPOSTS\tSPEND")
	for _, run := range status.Runs {
		dates := "-"
		if run.Dates.Days() > 0 {
			dates = report.Dates(run.Dates)
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\t%s\n",
			run.Run, dates, run.State, run.Stage, report.Count(run.Posts), report.USD(run.USD))
	}
	fmt.Fprintf(out, "total\t\t\t\t\t%s\n", report.USD(status.USD))
	if last := status.Runs[len(status.Runs)-1]; !last.State.Finished() {
		fmt.Fprintf(out, "\n%s is unfinished. ", last.Run)
		fmt.Fprintln(out, "Unless it is running now, repeat its command within a day to go on with it.")
	}
	for _, gap := range status.Gaps {
		fmt.Fprintf(out, "\nGap in %s: %s. To fill it:\n", gap.Search, report.Dates(gap.Window))
		if len(gap.Commands) == 0 {
			fmt.Fprintf(out, "  give the search a window (days = %d), and run the study with --as-of %s\n", gap.Days(),
				gap.To)
		}
		for _, command := range gap.Commands {
			fmt.Fprintln(out, " ", inert(command))
		}
	}
}
