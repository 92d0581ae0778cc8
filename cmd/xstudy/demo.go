package main

import (
	"strings"

	"github.com/spf13/cobra"

	"xstudy/cmd/xstudy/demo"
)

func demoCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Run the pipeline on simulated posts, with no key and no network",
		Long: `Run the real pipeline against the built-in simulator: the single study, and two
months of weekly reruns with their trend page. Prints the single study's memo.`,
		Example: "  xstudy demo\n  xstudy demo --dir /tmp/try",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			reported, err := demo.Run(command.Context(), a.dir)
			if err != nil {
				return err
			}
			a.sayHeadlines(reported)
			a.say("open the memo:  %s.html", strings.TrimSuffix(reported.Path, ".md"))
			a.say("open the trend: %s.html", strings.TrimSuffix(reported.Trend, ".md"))
			return showPath(a, reported, reported.Path)
		},
	}
}
