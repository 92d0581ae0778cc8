package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"xstudy/cmd/xstudy/mcpserver"
	"xstudy/queries"
)

func mcpCommand(a *app) *cobra.Command {
	opts := mcpserver.Options{MaxUSD: 1}
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the stages to agents, as MCP tools over standard input and output",
		Long: `Serve plan, collect, import, classify, analyze, trend, status and verify as MCP
tools. Results are paths, counts and aggregates, never posts. Paths cannot leave
the workspace, and no argument or study file can raise --max-usd.

The workspace is --dir, else $CLAUDE_PROJECT_DIR, else the current folder.`,
		Example: "  xstudy init --team         # writes the .mcp.json that starts it\n  xstudy mcp --max-usd 0.50",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			opts.Pipeline = *a.pipeline()
			opts.Pipeline.Dir = cmp.Or(a.dir, a.getenv("CLAUDE_PROJECT_DIR"))
			opts.Pipeline.Dir = opts.Pipeline.Workspace().Dir
			if err := os.Chdir(opts.Pipeline.Dir); err != nil {
				return misuse(fmt.Sprintf("cannot enter the workspace %s: %v", opts.Pipeline.Dir, errors.Unwrap(err)), "give --dir a folder that exists; `xstudy init --dir` makes one")
			}
			return mcpserver.Serve(command.Context(), a.stdin, a.stdout, opts)
		},
	}
	command.Flags().Var(parsedFlag{"DOLLARS", func(text string) (err error) {
		if opts.MaxUSD, err = strconv.ParseFloat(text, 64); err != nil || !(opts.MaxUSD >= 0 && opts.MaxUSD <= queries.MaxUSD) {
			return fmt.Errorf("give dollars from 0 to %d, such as 0.50", queries.MaxUSD)
		}
		return nil
	}}, "max-usd", "the most that all calls together may spend (default 1.00)")
	addRateFlag(command, &opts.Rate)
	return command
}
