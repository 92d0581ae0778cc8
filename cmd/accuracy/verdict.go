package main

import (
	"context"
	"time"

	"xstudy/analyze/summary"
	"xstudy/collect/simulator"
)

type verdicts struct {
	doubled, flat, flatNoDip summary.Verdict
}

// verdictTrial asks whether intervals are narrow enough to see a doubling, and wide enough not to invent one.
func verdictTrial(ctx context.Context, worlds int) ([]finding, error) {
	topics := func(end time.Time) []simulator.Topic {
		return []simulator.Topic{
			{Query: "doubled", PerDay: 50, Cycle: 0.6, WeekendDip: 0.3, StepAt: end.AddDate(0, 0, -summary.Week), StepBy: 2},
			{Query: "flat", PerDay: 50, Cycle: 0.6, WeekendDip: 0.3},
			{Query: "even", PerDay: 50, Cycle: 0.6},
		}
	}
	results, err := overWorlds(worlds, topics, func(l *lab) (verdicts, error) {
		s, err := l.study(ctx, window("doubled", 2*summary.Week, 2)+window("flat", 2*summary.Week, 2)+window("even", 2*summary.Week, 2))
		if err != nil {
			return verdicts{}, err
		}
		return verdicts{s.Searches["doubled"].Latest.Change.Verdict, s.Searches["flat"].Latest.Change.Verdict, s.Searches["even"].Latest.Change.Verdict}, nil
	})
	if err != nil {
		return nil, err
	}
	falseAlarms := func(what string, verdict func(verdicts) summary.Verdict) finding {
		rate := fraction(results, func(v verdicts) bool { return verdict(v) == summary.Up || verdict(v) == summary.Down })
		return finding{what, percent(rate), "at most 7%", rate <= 0.07}
	}
	return []finding{
		atLeast("A doubling at 50 posts a day is called `up`", fraction(results, func(v verdicts) bool { return v.doubled == summary.Up }), 0.8),
		falseAlarms("No change is called a change", func(v verdicts) summary.Verdict { return v.flat }),
		falseAlarms("The same, without weekend dips", func(v verdicts) summary.Verdict { return v.flatNoDip }),
	}, nil
}
