package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"xstudy/analyze/digest"
)

func digestCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "digest STUDY",
		Short: "Print the findings that have not been told yet",
		Long: `Print the study's findings that no digest has told before, as a short note. With
nothing new it prints nothing. The first digest covers the last 14 days read.

The findings are added to reports/STUDY/` + digest.FeedFile + `, an Atom feed. If
` + digest.WebhookVariable + ` is set, they are also posted there, in Slack's form. A
delivery that fails exits 1, and the next digest sends it again.`,
		Example:           "  xstudy run agent-teams-weekly && xstudy digest agent-teams-weekly",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeStudy,
		RunE: func(command *cobra.Command, args []string) error {
			digested, err := a.pipeline().Digest(command.Context(), args[0], a.getenv(digest.WebhookVariable))
			if digested == nil {
				return err
			}
			return cmp.Or(show(a, digested, func(out io.Writer) { fmt.Fprint(out, digested.Text) }), err)
		},
	}
}
