package main

import (
	"context"

	"xstudy/analyze/change"
	"xstudy/analyze/summary"
	"xstudy/collect/simulator"
	"xstudy/queries/calendar"
)

var (
	risesOfHalf = &figure{what: "Rises of half, without bursts, called `up`", target: atLeast(0.95)}
	silentWeeks = &figure{what: "Silent digests in a flat year without bursts", target: atLeast(44), unit: "weeks"}
	silentYears = &figure{what: "Years with at least 44 silent digests", target: atLeast(0.95)}
)

// calmTrial follows a search without bursts for a year of digests. In the week after, its volume rises by half.
func calmTrial() trial {
	return trial{name: "calm", observe: observeCalm, figures: []*figure{risesOfHalf, silentWeeks, silentYears}}
}

func observeCalm(ctx context.Context, l *lab) error {
	// The first digest comes after four weeks.
	const weeks = 3 + 52 + 1
	all := l.last(weeks * week)
	year := calendar.Window{From: all.From, To: all.To - week}
	topic := simulator.Realistic("calm", 35)
	topic.MinuteBursts = 0
	topic.Drift = 0
	topic.Themes = simulator.FlatThemes()[15:]
	topic.Rises = []simulator.Rise{{From: year.To.Time(), Days: week, By: 1.5}}
	l.serve(topic)
	s, err := l.follow(ctx, window("calm", all.Days(), defaultPages)+tagsFor(topic.Themes))
	if err != nil {
		return err
	}
	l.count(risesOfHalf, change.Compare(s.days, all.To, week).Verdict == summary.Up)

	mondays, err := s.mondays(year)
	silent := 0.0
	for _, m := range mondays {
		if len(m.told) == 0 {
			silent++
		}
	}
	l.record(silentWeeks, silent)
	l.count(silentYears, silent >= 44)
	return err
}
