package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"xstudy/collect/store"
	"xstudy/queries/hint"
)

// say writes a line for the user to standard error.
func (a *app) say(format string, args ...any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.progress.clear()
	fmt.Fprintln(a.stderr, "xstudy:", inert(fmt.Sprintf(format, args...)))
}

// sayDamaged names a damaged file once, however many stages pass over it.
func (a *app) sayDamaged(err error) {
	if _, said := a.damaged.LoadOrStore(err.Error(), true); !said {
		a.say("warning: going on without it: %v", err)
		if mend := hint.Of(err); mend != "" {
			a.say("hint: %s", mend)
		}
	}
}

// mostListed keeps a folder of broken files from filling the screen. --json lists them all.
const mostListed = 30

// sayEach says a line for each of the first items.
func (a *app) sayEach(format string, items []string) {
	for _, item := range items[:min(len(items), mostListed)] {
		a.say(format, item)
	}
	if len(items) > mostListed {
		a.say("and %d more like that; --json lists them", len(items)-mostListed)
	}
}

// inert makes text one line that cannot drive a terminal or reorder what is around it.
func inert(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}

// show prints a result to standard output: as one JSON object with --json, and otherwise by plain.
func show[T any](a *app, result T, plain func(out io.Writer)) error {
	a.endProgress()
	if a.json {
		data, err := store.IndentedJSON(result)
		if err == nil {
			_, err = a.stdout.Write(data)
		}
		return err
	}
	// Cells that end in a tab line up.
	out := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	plain(out)
	return out.Flush()
}

// showPath prints the path of what a verb made.
func showPath[T any](a *app, result T, path string) error {
	return show(a, result, func(out io.Writer) { fmt.Fprintln(out, path) })
}

// showRun prints the path of what was made from a run, and ends the verb by the run's status.
func showRun[T any](a *app, result T, path string, status store.State) error {
	if err := showPath(a, result, path); err != nil {
		return err
	}
	return exitFor(status)
}
