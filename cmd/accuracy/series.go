package main

import (
	"context"
	"slices"

	"xstudy/analyze/digest"
	engine "xstudy/analyze/figure"
	"xstudy/analyze/finding"
	"xstudy/analyze/summary"
	"xstudy/classify"
	"xstudy/classify/inspect"
	"xstudy/queries/calendar"
)

// A series is one search over many weeks. It is bought once, and then looked at as it stood in any week.
type series struct {
	inspect.Source
	name    string
	posts   *engine.Posts
	days    []summary.Day
	periods []summary.Period
	tags    []summary.Tag
}

// follow buys a study of one search, and estimates its days, weeks and months.
func (l *lab) follow(ctx context.Context, body string) (*series, error) {
	run, study, err := l.collect(ctx, body)
	if err != nil {
		return nil, err
	}
	result, err := classify.Build(ctx, run, study)
	if err != nil {
		return nil, err
	}
	search := study.Searches[0]
	s := &series{Source: inspect.Source{Result: result, Study: study, Run: run.ID}, name: search.Name}
	s.posts = engine.Of(result.Table, &result.Table.Samples[0], study, search.Query)
	s.days = s.posts.Days()
	s.periods = s.posts.Periods()
	for _, tag := range study.Tags {
		s.tags = append(s.tags, summary.Tag{Name: tag.Name, Label: tag.Name})
	}
	return s, nil
}

// findings are those of someone who had read only some of the days. evidence may be nil.
func (s *series) findings(days calendar.Window, evidence finding.Evidence) ([]summary.Finding, error) {
	outside := func(p summary.Period) bool { return days.Intersect(p.Window) != p.Window }
	return finding.OverTime(finding.Search{
		Name:       s.name,
		Days:       summary.Within(s.days, days),
		Periods:    slices.DeleteFunc(slices.Clone(s.periods), outside),
		MinAuthors: s.Study.MinAuthors,
		Evidence:   evidence,
	}, s.tags, nil)
}

// A monday is what the trend held at the start of a week, and what the digest then told.
type monday struct {
	found, told []summary.Finding
}

// mondays runs a digest at the end of the fourth week of some days, and of each week after.
func (s *series) mondays(days calendar.Window) ([]monday, error) {
	var record digest.Record
	var mondays []monday
	for end := days.From + 4*week; end <= days.To; end += week {
		known := calendar.Window{From: days.From, To: end}
		found, err := s.findings(known, nil)
		if err != nil {
			return nil, err
		}
		trend := &summary.Trend{Searches: []string{s.name}, Findings: found, Series: map[string][]summary.TrendDay{}}
		for _, day := range summary.Within(s.days, known) {
			trend.Series[s.name] = append(trend.Series[s.name], summary.TrendDay{Day: day})
		}
		mondays = append(mondays, monday{found, record.Tell(trend, false).Findings})
	}
	return mondays, nil
}

func ofKind(findings []summary.Finding, kind summary.Kind) []summary.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f summary.Finding) bool { return f.Kind != kind })
}

// spikesOn lists the spikes that include a day.
func spikesOn(findings []summary.Finding, date calendar.Day) []summary.Finding {
	return slices.DeleteFunc(ofKind(findings, summary.Spike), func(f summary.Finding) bool { return !f.Contains(date) })
}

// risesNear counts the findings of one kind that tell of a rise within some days of a date.
func risesNear(findings []summary.Finding, kind summary.Kind, name string, date, reach calendar.Day) int {
	rises := 0
	for _, f := range ofKind(findings, kind) {
		if f.Name == name && f.Direction == summary.Up && f.From >= date-reach && f.From <= date+reach {
			rises++
		}
	}
	return rises
}
