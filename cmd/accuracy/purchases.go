package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"xstudy/collect/service"
	"xstudy/collect/simulator"
	"xstudy/queries/calendar"
)

var askedFor = regexp.MustCompile(`^(\w+) since_time:(\d+)`)

// daysBought counts the searches' days that the service was asked for from a call on.
func (l *lab) daysBought(firstCall int) int {
	type searchDay struct {
		query string
		day   calendar.Day
	}
	days := map[searchDay]bool{}
	for _, call := range l.service.Calls()[firstCall:] {
		if match := askedFor.FindStringSubmatch(call.Query); match != nil {
			since, _ := strconv.ParseInt(match[2], 10, 64)
			days[searchDay{match[1], calendar.DayOf(since)}] = true
		}
	}
	return len(days)
}

type rerunResult struct {
	sameDayCredits int64
	nextDayDays    int
}

func rerunTrial(ctx context.Context, worlds int) ([]finding, error) {
	body := window("quiet", windowDays, 2) + window("busy", windowDays, 2) + window("loud", windowDays, 2)
	results, err := overWorlds(worlds, burstyTopics, func(l *lab) (result rerunResult, err error) {
		rerun := func(after time.Duration) (credits int64, days int) {
			bill, calls := l.service.Bill(), len(l.service.Calls())
			if l.now = l.now.Add(after); err == nil {
				_, _, err = l.collect(ctx, body)
			}
			return l.service.Bill() - bill, l.daysBought(calls)
		}
		rerun(0)
		result.sameDayCredits, _ = rerun(5 * time.Hour)
		_, result.nextDayDays = rerun(day)
		return result, err
	})
	return []finding{
		atLeast("Worlds where the same day's rerun buys nothing", fraction(results, func(r rerunResult) bool { return r.sameDayCredits == 0 }), 1),
		atLeast("Worlds where the next day's buys one day for each search", fraction(results, func(r rerunResult) bool { return r.nextDayDays == len(volumes) }), 1),
	}, err
}

// depthTrial reads a day of which the service drops a third when it is asked for whole.
func depthTrial(ctx context.Context, worlds int) ([]finding, error) {
	topics := func(time.Time) []simulator.Topic { return []simulator.Topic{{Query: "deep", PerDay: 1700, Cycle: 0.6}} }
	found, err := overWorlds(worlds, topics, func(l *lab) (float64, error) {
		s, err := l.study(ctx, window("deep", 1, 100))
		if err != nil {
			return 0, err
		}
		return float64(s.Searches["deep"].Posts) / float64(len(l.truth("deep", 1))), nil
	})
	return []finding{atLeast("Posts found of a 1,700-post day that loses a third as one query (worst world)", slices.Min(found), 0.99)}, err
}

// paceTrial takes real time, so it uses one world.
func paceTrial(ctx context.Context, _ int) ([]finding, error) {
	const latency, pagesPerDay = time.Second, 15
	topics := func(time.Time) []simulator.Topic {
		return []simulator.Topic{{Query: "loud", PerDay: 2000, Cycle: 0.6, WeekendDip: 0.3}}
	}
	return inLab(1, simulator.Config{Latency: latency}, topics, func(l *lab) ([]finding, error) {
		start := time.Now()
		_, _, err := l.collect(ctx, window("loud", windowDays, pagesPerDay))
		took, pages := time.Since(start).Seconds(), float64(len(l.service.Calls())-1)
		// One cursor chain waits out the latency of every full page in turn.
		speedUp, over := windowDays*pagesPerDay*latency.Seconds()/took, took/(pages/service.PaidRate)-1
		what := fmt.Sprintf("A window of %d pages at 1 s a page, in %.0f requests", windowDays*pagesPerDay, pages)
		return []finding{
			{what + ", against one cursor chain", fmt.Sprintf("%.1f times as fast", speedUp), "at least 10", speedUp >= 10},
			{"The same, over the time that the rate limit allows", percent(over), "at most 25%", over <= 0.25},
		}, err
	})
}
