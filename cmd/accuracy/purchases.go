package main

import (
	"context"
	"regexp"
	"strconv"
	"time"

	"xstudy/collect/service"
	"xstudy/collect/simulator"
	"xstudy/queries/calendar"
)

var (
	freeReruns  = &figure{what: "Reruns on the same day that buy nothing", target: atLeast(1)}
	dailyReruns = &figure{what: "Reruns on the next day that buy only the new day", target: atLeast(1)}
	wideDay     = &figure{
		what:      "Posts found of a 1,700-post day that loses a third as one query, in the worst world",
		statistic: least,
		target:    atLeast(0.99),
	}
	speedUp = &figure{
		what:   "28 even days of 240 posts, read in full at 1 s a page, against one chain",
		target: atLeast(10),
		unit:   "times as fast",
	}
	overLimit = &figure{what: "Its time beyond what the rate limit allows"}
)

func rerunTrial() trial {
	return trial{name: "rerun", observe: observeReruns, figures: []*figure{freeReruns, dailyReruns}}
}

func observeReruns(ctx context.Context, l *lab) error {
	l.serve(simulator.Realistic("quiet", 20), simulator.Realistic("busy", 180))
	study := window("quiet", week, defaultPages) + window("busy", week, defaultPages)
	_, _, err := l.collect(ctx, study)
	if err != nil {
		return err
	}
	bill := l.service.Bill()
	l.now = l.now.Add(5 * time.Hour)
	_, _, err = l.collect(ctx, study)
	if err != nil {
		return err
	}
	l.count(freeReruns, l.service.Bill() == bill)

	calls := len(l.service.Calls())
	l.now = l.now.AddDate(0, 0, 1)
	_, _, err = l.collect(ctx, study)
	days := daysAskedFor(l.service.Calls()[calls:])
	l.count(dailyReruns, len(days) == 1 && days[l.end])
	return err
}

var sinceTime = regexp.MustCompile(`since_time:(\d+)`)

func daysAskedFor(calls []simulator.Call) map[calendar.Day]bool {
	days := map[calendar.Day]bool{}
	for _, call := range calls {
		match := sinceTime.FindStringSubmatch(call.Query)
		if match != nil {
			since, _ := strconv.ParseInt(match[1], 10, 64)
			days[calendar.DayOf(since)] = true
		}
	}
	return days
}

// depthTrial counts a day of which the service drops a third when it is asked for whole.
func depthTrial() trial {
	return trial{name: "depth", observe: observeDepth, figures: []*figure{wideDay}}
}

func observeDepth(ctx context.Context, l *lab) error {
	topic := simulator.Realistic("deep", 1700)
	topic.WeekendDip = 0
	l.serve(topic)
	run, _, err := l.collect(ctx, window("deep", 1, 500))
	if err != nil {
		return err
	}
	l.record(wideDay, run.Samples[0].Days[0].Posts/l.total("deep", l.last(1)))
	return nil
}

// paceTrial times a window on a paid account.
func paceTrial() trial {
	return trial{name: "pace", observe: observePace, figures: []*figure{speedUp, overLimit}, timed: true}
}

func observePace(ctx context.Context, l *lab) error {
	const postsPerPage = 20
	topic := simulator.Topic{Query: "loud", PerDay: 240}
	l.serveWith(simulator.Config{Latency: time.Second}, topic)
	start := time.Now()
	_, _, err := l.collect(ctx, window("loud", windowDays, everyPost))
	took := time.Since(start).Seconds()
	// One chain waits a second for each full page in turn.
	l.record(speedUp, l.total("loud", l.last(windowDays))/postsPerPage/took)
	l.record(overLimit, took/(float64(len(l.service.Calls()))/service.PaidRate)-1)
	return err
}
