package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/montanaflynn/stats"

	"xstudy/collect/simulator"
	"xstudy/queries"
)

const windowDays = 28

var volumes = []struct {
	query  string
	perDay float64
}{{"quiet", 2}, {"busy", 180}, {"loud", 2000}}

var themes = []simulator.Theme{
	{Name: "steady", Share: 0.3, Wordings: []string{"lighthouse"}},
	{Name: "hourly", Share: 0.3, HourSwing: 0.8, Wordings: []string{"marmalade"}},
}

const volumeRest = `[[ratio]]
of = "loud"
to = "busy"
[[ratio]]
of = "busy"
to = "quiet"
[tags]
steady.keywords = ["lighthouse"]
hourly.keywords = ["marmalade"]
`

func burstyTopics(time.Time) (topics []simulator.Topic) {
	for _, v := range volumes {
		topics = append(topics, simulator.Topic{Query: v.query, Subject: v.query, PerDay: v.perDay, Cycle: 0.6, WeekendDip: 0.3, Bursts: true, Themes: themes})
	}
	return topics
}

// A volumeResult is one world's relative errors by query, and whether each interval held, by its name.
type volumeResult struct {
	window, newestFirst map[string]float64
	held                map[string]bool
}

func volumeTrial(ctx context.Context, worlds int) ([]finding, error) {
	var findings []finding
	for _, pagesPerDay := range []int{1, 2} {
		results, err := overWorlds(worlds, burstyTopics, func(l *lab) (volumeResult, error) { return measureVolume(ctx, l, pagesPerDay) })
		if err != nil {
			return nil, err
		}
		findings = append(findings, volumeFindings(results, fmt.Sprintf("`pages_per_day = %d`", pagesPerDay))...)
	}
	return findings, nil
}

func measureVolume(ctx context.Context, l *lab, pagesPerDay int) (volumeResult, error) {
	result := volumeResult{map[string]float64{}, map[string]float64{}, map[string]bool{}}
	var body strings.Builder
	for _, v := range volumes {
		body.WriteString(window(v.query, windowDays, pagesPerDay))
	}
	s, err := l.study(ctx, body.String()+volumeRest)
	if err != nil {
		return result, err
	}
	truth, rival := map[string]float64{}, ""
	for _, v := range volumes {
		posts, search := l.truth(v.query, windowDays), s.Searches[v.query]
		truth[v.query] = float64(len(posts)) / windowDays
		result.window[v.query] = search.Latest.PerDay.Value/truth[v.query] - 1
		result.held["rate "+v.query] = holds(search.Latest.PerDay, truth[v.query])
		for _, theme := range themes {
			share := fraction(posts, func(p simulator.Post) bool { return slices.Contains(p.Themes, theme.Name) })
			result.held[theme.Name+" "+v.query] = holds(search.Tags[theme.Name].Estimate, share)
		}
		credits := s.Cost.Samples[v.query+".latest"].Credits
		rival += newestFirst(v.query, int(math.Ceil(float64(credits)/float64(queries.ListPrices().Page(queries.PageSize)))))
	}
	for _, ratio := range s.Ratios {
		result.held["ratio "+ratio.Of] = holds(ratio.Ratio, truth[ratio.Of]/truth[ratio.To])
	}
	// Newest-first paging gets the same credits, at the moment that the window ends.
	l.now = l.end
	if s, err = l.study(ctx, rival); err != nil {
		return result, err
	}
	for _, v := range volumes {
		result.newestFirst[v.query] = s.Searches[v.query].Latest.PerDay.Value/truth[v.query] - 1
	}
	return result, nil
}

func volumeFindings(results []volumeResult, setting string) (findings []finding) {
	for _, v := range volumes[1:] {
		var signed, ours, theirs stats.Float64Data
		for _, r := range results {
			signed, ours, theirs = append(signed, r.window[v.query]), append(ours, math.Abs(r.window[v.query])), append(theirs, math.Abs(r.newestFirst[v.query]))
		}
		bias, _ := signed.Mean()
		our, _ := ours.Median()
		their, _ := theirs.Median()
		where := fmt.Sprintf("%.0f posts a day, %s", v.perDay, setting)
		findings = append(findings,
			finding{"Bias of the 28-day rate: " + where, percent(bias), "under 3%", math.Abs(bias) < 0.03},
			finding{"Median error, against newest-first: " + where, percent(our) + " against " + percent(their), "at most a quarter", our <= their/4})
	}
	for _, group := range []struct {
		what  string
		names []string
	}{
		{"rates", []string{"rate quiet", "rate busy", "rate loud"}},
		{"ratios", []string{"ratio busy", "ratio loud"}},
		{"weighted shares", []string{"steady busy", "steady loud"}},
		{"weighted shares that vary by hour", []string{"hourly busy", "hourly loud"}},
	} {
		worst := 1.0
		for _, name := range group.names {
			worst = min(worst, fraction(results, func(r volumeResult) bool { return r.held[name] }))
		}
		findings = append(findings, atLeast(fmt.Sprintf("Intervals of %s hold the truth (worst topic), %s", group.what, setting), worst, 0.9))
	}
	return findings
}
