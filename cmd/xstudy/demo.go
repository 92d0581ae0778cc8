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
months of weekly reruns with their trend page. Prints the single study's memo.

The posts are made up, and hold a story for the trend page to find: a campaign of
copies on 12 August, a release on 1 September after which volume stays doubled,
and talk of cost that climbs around it.`,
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
