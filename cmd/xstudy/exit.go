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
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		parsed = true
		return a.finishErasure(command)
	}
	command, err := root.ExecuteContextC(ctx)
	a.endProgress()

	if quiet, ok := errors.AsType[exitCode](err); ok || err == nil {
		return int(quiet)
	}
	switch {
	case ctx.Err() != nil:
		a.sayError(hint.With(errors.New("interrupted"), "%s", store.Interrupted.Mend()))
		return int(exitInterrupted)
	case !parsed:
		err = commandLineError(err, command)
	}
	a.sayError(err)
	return int(exitCodeOf(err))
}

// finishErasure completes a forget that was cut short, before a command can read or publish what it was erasing.
func (a *app) finishErasure(command *cobra.Command) error {
	switch command.Name() {
	case "run", "collect", "import", "classify", "analyze", "trend", "digest", "status", "export",
		"posts", "phrases", "why", "label", "tokens":
		p := a.pipeline()
		return p.FinishErasure(command.Context(), p.Workspace())
	}
	return nil
}

// commandLineError words cobra's complaint on one line, with the command's usage.
func commandLineError(err error, command *cobra.Command) error {
	problem := strings.Join(strings.Fields(err.Error()), " ")
	if strings.Contains(problem, "arg(s)") {
		problem = "wrong number of arguments"
	}
	mend := fmt.Sprintf("see `%s --help`", command.CommandPath())
	if command.HasParent() {
		mend = "usage: " + command.UseLine() + "; " + mend
	}
	return misuse(problem, mend)
}

func exitCodeOf(err error) exitCode {
	if _, mistake := errors.AsType[*usage.Error](err); mistake {
		return exitUsage
	}
	if errors.Is(err, store.ErrLocked) {
		return exitLocked
	}
	return exitFailed
}

func (a *app) sayError(err error) {
	for line := range strings.Lines(err.Error()) {
		a.say("error: %s", strings.TrimSpace(line))
	}
	if mend := hint.Of(err); mend != "" {
		a.say("hint: %s", mend)
	}
}
