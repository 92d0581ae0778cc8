package main

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/montanaflynn/stats"

	"xstudy/analyze/change"
	"xstudy/analyze/summary"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

const (
	flatWeeks, doubledWeeks = 20, 4
	flatPerDay              = 180
)

var (
	dayTotals       = interval("a day's posts")
	weekTotals      = interval("a week's posts")
	weekRatios      = interval("a week's posts over those of the week before")
	tagPosts        = interval("a tag's posts in a week")
	sharesOfPosts   = interval("a tag's share of a week, against that week's posts")
	sharesOfWorld   = interval("a tag's share of a week, against the world's long-run share")
	mediansOfPosts  = interval("a week's median likes, against that week's posts")
	mediansOfWorld  = interval("a week's median likes, against the world's long-run median")
	falseVerdicts   = &figure{what: "Weeks called `up` or `down` when nothing changed", target: atMost(0.07)}
	falseTopics     = &figure{what: "Worlds with any topic finding among 20 flat tags", target: atMost(0.07)}
	falseEngagement = &figure{what: "Worlds with any finding about languages or engagement"}
	falseSteps      = &figure{what: "Worlds with a step in 20 flat weeks", target: atMost(0.1)}
	falseSpikes     = &figure{what: "Sampled days flagged as spikes with under 1.5 times the usual", target: atMost(0.005)}
	doublings       = &figure{what: "Doublings of 4 weeks in 20 found as a step, within a week", target: atLeast(0.8)}
)

// flatTrial samples twenty bursty weeks in which nothing changes, and then four at twice the volume.
func flatTrial() trial {
	return trial{name: "flat", observe: observeFlat, figures: []*figure{
		dayTotals, weekTotals, weekRatios, tagPosts, sharesOfPosts, sharesOfWorld, mediansOfPosts, mediansOfWorld,
		falseVerdicts, falseTopics, falseEngagement, falseSteps, falseSpikes, doublings,
	}}
}

func observeFlat(ctx context.Context, l *lab) error {
	all := l.last((flatWeeks + doubledWeeks) * week)
	flat := calendar.Window{From: all.From, To: all.From + flatWeeks*week}
	topic := simulator.Realistic("flat", flatPerDay)
	topic.Themes = simulator.FlatThemes()
	topic.StepAt = flat.To.Time()
	topic.StepBy = 2
	l.serve(topic)
	s, err := l.follow(ctx, window("flat", all.Days(), defaultPages)+tagsFor(topic.Themes))
	if err != nil {
		return err
	}
	for _, period := range s.periods {
		if period.By == calendar.Week && period.To <= flat.To {
			l.checkVolume(s, period.Window)
			l.checkFigures(topic, period)
		}
	}

	found, err := s.findings(flat, nil)
	if err != nil {
		return err
	}
	l.count(falseTopics, len(ofKind(found, summary.TopicChange)) > 0)
	l.count(falseEngagement, len(ofKind(found, summary.LanguageChange))+len(ofKind(found, summary.EngagementShift)) > 0)
	l.count(falseSteps, len(ofKind(found, summary.Step)) > 0)
	for _, day := range summary.Within(s.days, flat) {
		if day.How == store.Sampled {
			posts := l.total(s.name, calendar.OneDay(day.Date))
			l.checkInterval(dayTotals, day.Total().Per(1), posts)
			l.count(falseSpikes, len(spikesOn(found, day.Date)) > 0 && posts < 1.5*usualOn(topic, day.Date))
		}
	}

	found, err = s.findings(l.last(flatWeeks*week), nil)
	l.count(doublings, risesNear(found, summary.Step, "", flat.To, week) > 0)
	return err
}

// usualOn is a topic's mean on a day, allowing for the weekday and the step but not for drift.
func usualOn(topic simulator.Topic, date calendar.Day) float64 {
	usual := topic.PerDay
	weekday := date.Time().Weekday()
	if weekday == time.Saturday || weekday == time.Sunday {
		usual *= 1 - topic.WeekendDip
	}
	if !date.Time().Before(topic.StepAt) {
		usual *= topic.StepBy
	}
	return usual
}

func (l *lab) checkVolume(s *series, days calendar.Window) {
	posts := l.total(s.name, days)
	total, _ := summary.TotalOf(s.days, days)
	l.checkInterval(weekTotals, total.Per(1), posts)
	moved := change.Compare(s.days, days.To, week)
	l.checkInterval(weekRatios, moved.Ratio, posts/l.total(s.name, calendar.Week.Period(days.From-1)))
	if moved.Verdict != summary.TooLittle {
		l.count(falseVerdicts, moved.Verdict != summary.Unclear)
	}
}

// checkFigures holds shares and medians to two truths. Their intervals allow for who happened to post, so they speak
// of the world's long run. A reader takes them to speak of the period's own posts as well.
func (l *lab) checkFigures(topic simulator.Topic, period summary.Period) {
	posts := l.truth(topic.Query, period.Window)
	onTheme := countThemes(posts)
	for _, f := range period.Figures {
		switch {
		case f.Measure == summary.TagPosts:
			l.checkInterval(tagPosts, f.Estimate, onTheme[f.Name])
		case f.Measure == summary.TagShare:
			at := slices.IndexFunc(topic.Themes, func(theme simulator.Theme) bool { return theme.Name == f.Name })
			l.checkInterval(sharesOfPosts, f.Estimate, onTheme[f.Name]/float64(len(posts)))
			l.checkInterval(sharesOfWorld, f.Estimate, topic.Themes[at].Share*(1-topic.OffTopicShare))
		case f.Measure == summary.Median && f.Name == "likes":
			l.checkInterval(mediansOfPosts, f.Estimate, medianLikes(posts))
			l.checkInterval(mediansOfWorld, f.Estimate, longRunLikes())
		}
	}
}

func countThemes(posts []simulator.Post) map[string]float64 {
	counts := map[string]float64{}
	for _, p := range posts {
		for _, theme := range p.Themes {
			counts[theme]++
		}
	}
	return counts
}

// medianLikes leaves out reposts, whose likes are their originals'.
func medianLikes(posts []simulator.Post) float64 {
	var likes stats.Float64Data
	for _, p := range posts {
		if !p.Repost {
			likes = append(likes, float64(p.Likes))
		}
	}
	middle, _ := likes.Median()
	return middle
}

// longRunLikes is the median of a realistic topic so large that no author sways it.
var longRunLikes = sync.OnceValue(func() float64 {
	world := simulator.World{Topics: []simulator.Topic{simulator.Realistic("large", 200_000)}}
	day := time.Date(2025, time.January, 6, 0, 0, 0, 0, time.UTC)
	return medianLikes(simulator.New(world, simulator.Config{}).Truth("large", day, day.AddDate(0, 0, 1)))
})
