package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"xstudy/analyze/verify"
	"xstudy/cmd/xstudy/pipeline"
)

func verifyCommand(a *app) *cobra.Command {
	var memo string
	command := &cobra.Command{
		Use:   "verify RUN",
		Short: "Check that a report follows from its pages and exposes nobody",
		Long: `Check each raw page against its logged hash, rebuild the table, the report and
the study's trend and compare them with the stored ones, and search every file in
the study's reports for a private id, handle, name, link or run of post text.
Given a study's name, it checks the newest run that has a report.

With --memo, check instead a memo that a person or an agent wrote: it must leak
nothing, and each figure in it must be the summary's or the trend's figure for the
search, topic, measure and dates that its sentence names.

It writes nothing, never quotes a leak, and exits 1 if the check fails.`,
		Example: `  xstudy verify agent-teams
  xstudy verify agent-teams --memo brief.md`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeRun,
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("memo") && memo == "" {
				return misuse("--memo names no file", "give the memo's path, or leave the flag out to check the report")
			}
			verified, err := a.pipeline().Verify(command.Context(), args[0], memo)
			if err != nil {
				return err
			}
			err = show(a, verified, func(out io.Writer) { printVerified(out, verified) })
			if err != nil || verified.OK() {
				return err
			}
			return exitFailed
		},
	}
	command.Flags().StringVar(&memo, "memo", "",
		"check this `file`, written from the run's summary; a bare name is also looked for beside memo.md")
	return command
}

func printVerified(out io.Writer, v *pipeline.Verified) {
	fmt.Fprintf(out, "%s: %s\n", v.Status, inert(v.Path))
	for _, failure := range v.Failures {
		fmt.Fprintln(out, inert(failure.String()))
	}
	for _, mend := range verify.Mends(v.Failures) {
		fmt.Fprintln(out, "hint:", inert(mend))
	}
	for _, note := range v.Notes {
		fmt.Fprintln(out, "note:", inert(note))
	}
}
