package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"xstudy/collect/store"
	"xstudy/queries/hint"
	"xstudy/queries/usage"
)

// An exitCode, as an error, ends the process with nothing more said.
type exitCode int

const (
	exitFailed      exitCode = 1
	exitUsage       exitCode = 2
	exitPartial     exitCode = 3
	exitLocked      exitCode = 4
	exitInterrupted exitCode = 130
)

const exitCodeHelp = `Exit codes: 0 complete; 1 failed; 2 wrong usage or study file; 3 partial (the
output is written and says what is missing); 4 another process holds the study;
130 interrupted.`

func (c exitCode) Error() string { return fmt.Sprint("exit code ", int(c)) }

// exitFor is the end of a verb that has printed a run's result.
func exitFor(status store.State) error {
	if status == store.Complete {
		return nil
	}
	return exitPartial
}

// misuse is an error in the command line that cobra cannot see.
func misuse(problem, mend string) error { return &usage.Error{Problem: problem, Mend: mend} }

// execute runs a command line. It is the one place that turns errors into messages and exit codes.
func execute(ctx context.Context, args []string, a *app) int {
	root := newRoot(a)
	root.SetArgs(args)
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	parsed := false
	root.PersistentPreRun = func(*cobra.Command, []string) { parsed = true }
	command, err := root.ExecuteContextC(ctx)
	a.endProgress()
	code, mend := exitFailed, hint.Of(err)
	_, mistake := errors.AsType[*usage.Error](err)
	if quiet, ok := errors.AsType[exitCode](err); ok || err == nil {
		return int(quiet)
	}
	switch {
	case ctx.Err() != nil:
		code, err, mend = exitInterrupted, errors.New("interrupted"), store.Interrupted.Mend()
	case !parsed:
		code, mend = exitUsage, fmt.Sprintf("see `%s --help`", command.CommandPath())
		if command != root {
			mend = "usage: " + command.UseLine() + "; " + mend
		}
		if err = errors.New(strings.Join(strings.Fields(err.Error()), " ")); strings.Contains(err.Error(), "arg(s)") {
			err = errors.New("wrong number of arguments")
		}
	case mistake:
		code = exitUsage
	case errors.Is(err, store.ErrLocked):
		code = exitLocked
	}
	for line := range strings.Lines(err.Error()) {
		a.say("error: %s", strings.TrimSpace(line))
	}
	if mend != "" {
		a.say("hint: %s", mend)
	}
	return int(code)
}
