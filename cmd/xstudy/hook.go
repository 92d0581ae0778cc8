package main

import (
	"cmp"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"xstudy/cmd/xstudy/hook"
)

// exitBlocked is how Claude Code is told to hold a teammate back. So nothing else that goes wrong in the hook, a
// usage error or a panic included, may end with it.
const exitBlocked exitCode = 2

func hookCommand(a *app) *cobra.Command {
	letThrough := func(cause any) error {
		a.say("warning: nothing was checked: %v", cause)
		return exitCode(0)
	}
	command := &cobra.Command{
		Use:   "hook",
		Short: "Check a teammate's work when Claude Code says that it is done",
		Long: `Read a TaskCompleted or TeammateIdle event from standard input. The collector
needs a finished run from the last day, the classifier a current table, and the
writer a brief.md that passes verify --memo. A brief that does not pass is moved
out of reports/ at once. Waiting teammates and other tasks are let through.

Exits 2, with what to do next, at most three times for one fault, and otherwise
0. The workspace is --dir, else $CLAUDE_PROJECT_DIR, else found from the event's
cwd.`,
		Example: `  echo '{"hook_event_name": "TeammateIdle", "teammate_name": "writer"}' | xstudy hook`,
		Args:    cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, args []string) (err error) {
			// A panic on another goroutine cannot be recovered. This makes it end by a signal, not with code 2.
			debug.SetTraceback("crash")
			defer func() {
				if cause := recover(); cause != nil {
					err = letThrough(cause)
				}
			}()
			if len(args) > 0 {
				return letThrough("hook takes no arguments")
			}
			dir := cmp.Or(a.dir, a.getenv("CLAUDE_PROJECT_DIR"))
			decision, err := hook.Decide(command.Context(), a.stdin, dir, time.Now())
			if err != nil {
				return letThrough(err)
			}
			for _, line := range decision.Lines {
				a.say("%s", line)
			}
			if decision.Block {
				return exitBlocked
			}
			return nil
		},
	}
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return letThrough(err) })
	return command
}
