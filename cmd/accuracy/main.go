// Command accuracy measures the pipeline's estimates, and what they cost, against the simulator's truth.
//
// It prints a Markdown table, and exits 1 if a target is missed.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
)

// A finding is one measured figure. One without a target is only for information.
type finding struct {
	what, measured, target string
	met                    bool
}

// A trial measures some findings over a number of seeded worlds.
type trial struct {
	name string
	run  func(ctx context.Context, worlds int) ([]finding, error)
}

var trials = []trial{
	{"volume", volumeTrial}, {"verdict", verdictTrial}, {"labels", labelTrial},
	{"rerun", rerunTrial}, {"depth", depthTrial}, {"pace", paceTrial},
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
	fmt.Println("| Figure | Measured | Target |\n| --- | ---: | --- |")
	code := 0
	for _, t := range trials {
		if !slices.Contains(chosen, t.name) {
			continue
		}
		findings, err := t.run(context.Background(), *worlds)
		if err != nil {
			fmt.Fprintln(os.Stderr, "accuracy:", t.name+":", err)
			os.Exit(1)
		}
		for _, f := range findings {
			if f.target != "" && !f.met {
				f.target, code = f.target+": **missed**", 1
			}
			fmt.Printf("| %s | %s | %s |\n", f.what, f.measured, f.target)
		}
	}
	os.Exit(code)
}

func percent(fraction float64) string { return fmt.Sprintf("%.1f%%", 100*fraction) }

func atLeast(what string, fraction, least float64) finding {
	return finding{what, percent(fraction), fmt.Sprintf("at least %.0f%%", 100*least), fraction >= least}
}
