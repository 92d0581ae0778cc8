// Command accuracy measures the pipeline's figures and findings, and what they cost, against the simulator's truth.
//
// It prints a Markdown table, and exits 1 if a target is missed.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
)

// A trial observes some figures in one seeded world after another.
type trial struct {
	name    string
	figures []*figure
	observe func(context.Context, *lab) error
	// timed marks a trial that takes real time, and so uses one world.
	timed bool
}

var trials = []trial{
	volumeTrial(), flatTrial(), calmTrial(), storyTrial("counted", 40, everyPost),
	storyTrial("sampled", 150, defaultPages), labelTrial(), endsTrial(), checksTrial(), rerunTrial(), depthTrial(),
	paceTrial(),
}

func main() {
	var names []string
	for _, t := range trials {
		names = append(names, t.name)
	}
	worlds := flag.Int("worlds", 200, "seeded worlds for each trial")
	only := flag.String("only", strings.Join(names, ","), "the `trials` to run")
	flag.Parse()
	chosen := strings.Split(*only, ",")
	unknown := func(name string) bool { return !slices.Contains(names, name) }
	if flag.NArg() > 0 || *worlds < 1 || slices.ContainsFunc(chosen, unknown) {
		fmt.Fprintln(os.Stderr, "accuracy: -worlds is at least 1, and -only picks from", strings.Join(names, ","))
		os.Exit(2)
	}
	unwanted := func(t trial) bool { return !slices.Contains(chosen, t.name) }
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := report(ctx, os.Stdout, slices.DeleteFunc(trials, unwanted), *worlds)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "accuracy:", err)
		os.Exit(1)
	}
}

// report runs trials and prints their figures. A missed target is an error.
func report(ctx context.Context, out io.Writer, trials []trial, worlds int) error {
	fmt.Fprintln(out, "| Trial | Figure | Measured | Cases | Target |\n| --- | --- | ---: | ---: | --- |")
	missed := 0
	for _, t := range trials {
		seen, err := t.run(ctx, worlds)
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		for _, f := range t.figures {
			measured := f.measure(seen[f])
			target := f.target.describe(f.format)
			if !f.target.allows(measured) {
				target += ": **missed**"
				missed++
			}
			fmt.Fprintf(out, "| %s | %s | %s | %d | %s |\n", t.name, f.what, f.format(measured), len(seen[f]), target)
		}
	}
	if missed > 0 {
		return fmt.Errorf("targets missed: %d", missed)
	}
	return nil
}
