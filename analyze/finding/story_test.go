package finding_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"xstudy/analyze/estimate"
	"xstudy/analyze/finding"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/simulator"
)

func TestAGradualShiftDoesNotCoincideWithAnEventAlongItsWay(t *testing.T) {
	events := []summary.Event{{Date: monday + 98, Label: "Kite festival"}}
	for _, c := range []struct {
		move  simulator.Move
		named bool
	}{
		{simulator.Move{From: day(0), Until: day(168), Share: 0.45}, false},
		{simulator.Move{From: day(98), Share: 0.45}, true},
	} {
		rising := simulator.Keyword("rising", 0.05)
		rising.Moves = []simulator.Move{c.move}
		topic := calm(150)
		topic.Themes = []simulator.Theme{rising}
		search, tags := reading{topic: topic, days: 168}.search()
		findings, err := finding.OverTime(search, tags, events)
		if err != nil || len(findings) == 0 {
			t.Fatal(findings, err)
		}
		text := findings[0].Text
		if strings.Contains(text, "Kite festival") != c.named || strings.Contains(text, "burst") {
			t.Errorf("%+v: %s", c.move, text)
		}
	}
}

func TestABurstIsNotPassedOffAsALastingShare(t *testing.T) {
	// The topic has most of the posts on the busy day of its launch, and one in twenty from then on.
	launch := func(row *table.Row, _ simulator.Post) {
		launchDay := row.Time < day(85).Unix()
		if row.Time >= day(84).Unix() && (launchDay && row.Time%4 > 0 || !launchDay && row.Time%20 == 0) {
			row.Tags.Add(0)
		}
	}
	told := regexp.MustCompile(`burst to \d\d% \(30 March to 5 April 2026\), without which the share is (roughly )?\d%`)
	pooled := 0
	for seed := range 8 {
		topic := calm(float64(30 + 10*seed))
		topic.Themes = []simulator.Theme{simulator.Keyword("launch", 0)}
		topic.Spikes = []simulator.Spike{{Day: day(84), Times: 5, Cause: simulator.Broad}}
		for _, f := range (reading{seed: seed, topic: topic, days: 126, edit: launch}).find(t, summary.TopicChange) {
			// No week had a share in this range.
			if f.After.Value < 0.08 || f.After.Value > 0.25 {
				continue
			}
			pooled++
			if !told.MatchString(f.Text) {
				t.Errorf("seed %d: %s", seed, f.Text)
			}
		}
	}
	if pooled == 0 {
		t.Error("no finding pooled the burst with the weeks after it")
	}
}

func TestASpikeNamesTheTopicThatRoseWithIt(t *testing.T) {
	topic := calm(100)
	topic.Themes = []simulator.Theme{simulator.Keyword("launch", 0.05), simulator.Keyword("always", 0.7)}
	topic.Spikes = []simulator.Spike{{Day: day(30), Times: 5, Cause: simulator.Broad}}
	launch := func(row *table.Row, _ simulator.Post) {
		if row.Time >= day(30).Unix() && row.Time < day(31).Unix() && row.Time%4 > 0 {
			row.Tags.Add(0)
		}
	}
	for _, days := range []int{31, 42} {
		spikes := reading{topic: topic, days: days, edit: launch}.find(t, summary.Spike)
		if len(spikes) != 1 || !strings.HasSuffix(spikes[0].Text, "many more posts on “launch”.") {
			t.Errorf("after %d days: %+v", days, spikes)
		}
		spikes = reading{topic: topic, days: days}.find(t, summary.Spike)
		if len(spikes) != 1 || strings.Contains(spikes[0].Text, "“") {
			t.Errorf("after %d days, with no topic behind it: %+v", days, spikes)
		}
	}
}

func TestAGroupSaysWhichTagBusyAccountsLift(t *testing.T) {
	shares := func(orzo, lumetta float64) map[string]summary.Share {
		return map[string]summary.Share{
			"orzo":    {Estimate: estimate.New(orzo, orzo, orzo)},
			"lumetta": {Estimate: estimate.New(lumetta, lumetta, lumetta)},
		}
	}
	search := &summary.Search{Tags: shares(0.18, 0.12), Groups: shares(0.6, 0.4)}
	search.PerAccount.Tags = shares(0.11, 0.12)
	s := &summary.Summary{Searches: map[string]*summary.Search{"espresso": search}}
	s.Method.Searches = []string{"espresso"}
	for _, name := range []string{"orzo", "lumetta"} {
		s.Method.Tags = append(s.Method.Tags, summary.Tag{Name: name, Label: name, Group: "brands", Language: "any"})
	}
	const want = "had 40%. Busy accounts lift “orzo”: it is in 18% of posts, but counting each account once, in 11%."
	findings := finding.OfRun(s)
	if !slices.ContainsFunc(findings, func(f summary.Finding) bool { return strings.HasSuffix(f.Text, want) }) {
		t.Errorf("%+v", findings)
	}
}
