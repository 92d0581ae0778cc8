package main

import (
	"context"
	"math"
	"strings"
	"testing"
	"testing/synctest"
)

const quickWorlds = 2

// leeway is how far chance may take a figure from its target when there are few observations.
func leeway(f *figure, seen []observation) float64 {
	const standardErrors = 3
	bound := f.target.low
	if math.IsInf(bound, 0) {
		bound = f.target.high
	}
	spread := 0.0
	if bound > 0 && bound < 1 {
		spread = math.Sqrt(bound * (1 - bound))
	}
	if bound < 0 {
		// A bias is the mean of errors of about 5%, and now and then of a far larger one.
		seenSpread, _ := values(seen).StandardDeviationSample()
		spread = max(0.05, seenSpread)
	}
	return standardErrors * spread / math.Sqrt(float64(len(seen)))
}

// The worlds are seeded, so a quick run gives the same figures every time.
func TestTrialsComeNearTheirTargets(t *testing.T) {
	for _, trial := range trials {
		check := func(t *testing.T) {
			seen, err := trial.run(t.Context(), quickWorlds)
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range trial.figures {
				near := f.target
				near.low -= leeway(f, seen[f])
				near.high += leeway(f, seen[f])
				measured := f.measure(seen[f])
				if !near.allows(measured) {
					t.Errorf("%s: %s, want %s", f.what, f.format(measured), f.target.describe(f.format))
				}
			}
		}
		t.Run(trial.name, func(t *testing.T) {
			switch {
			case trial.timed:
				synctest.Test(t, check)
			case testing.Short():
				t.Skip("simulates months of posts")
			default:
				check(t)
			}
		})
	}
}

func TestAMissedOrUnmeasuredTargetFailsTheReport(t *testing.T) {
	even := &figure{what: "Even seeds", target: atMost(0.5)}
	odd := &figure{what: "Odd seeds", target: atLeast(0.9)}
	never := &figure{what: "Never seen", target: atMost(0.1)}
	seeds := trial{name: "seeds", figures: []*figure{even, odd, never}, observe: func(_ context.Context, l *lab) error {
		l.count(even, l.seed%2 == 0)
		l.count(odd, l.seed%2 == 1)
		return nil
	}}
	var out strings.Builder
	err := report(t.Context(), &out, []trial{seeds}, 5)
	want := "| seeds | Even seeds | 40% | 5 | at most 50% |\n" +
		"| seeds | Odd seeds | 60% | 5 | at least 90%: **missed** |\n" +
		"| seeds | Never seen | NaN% | 0 | at most 10%: **missed** |\n"
	if err == nil || !strings.HasSuffix(out.String(), want) {
		t.Errorf("got %v and\n%s", err, out.String())
	}
}
