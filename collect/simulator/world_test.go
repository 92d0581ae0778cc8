package simulator_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	sim "xstudy/collect/simulator"
)

func truthOf(topic sim.Topic, days int) []sim.Post {
	topic.Query = "q"
	s := sim.New(sim.World{Seed: 1, Topics: []sim.Topic{topic}}, sim.Config{Now: func() time.Time { return now }})
	return s.Truth("q", now.AddDate(0, 0, -days), now.AddDate(0, 0, 1))
}

func TestVolume(t *testing.T) {
	perDay := func(topic sim.Topic, days int) float64 { return float64(len(truthOf(topic, days))) / float64(days) }
	within(t, "cycle", perDay(sim.Topic{PerDay: 1000, Cycle: 1}, 28), 980, 1020)
	within(t, "weekend", perDay(sim.Topic{PerDay: 1000, WeekendDip: 0.7}, 28), 780, 820)
	within(t, "step", perDay(sim.Topic{PerDay: 10000, StepAt: now.Add(-12 * time.Hour), StepBy: 3}, 1), 19500, 20500)
	// About a sixth of days are in a burst, at 4 times the volume on average.
	within(t, "bursts", perDay(sim.Topic{PerDay: 10, Bursts: true}, 2000), 13, 17)
}

func TestThemesAndWords(t *testing.T) {
	posts := truthOf(sim.Topic{PerDay: 2000, Cycle: 1, Authors: 3, Subject: "cats", Themes: []sim.Theme{{
		Name: "food", Share: 0.3, HourSwing: 1, Wordings: []string{"WORDING"},
		Hidden: []string{"HIDDEN"}, HiddenShare: 0.25, Decoys: []string{"DECOY"}, DecoyShare: 0.1,
	}}}, 10)
	share := func(pass func(sim.Post) bool) float64 { return shareOf(posts, pass) }
	saying := func(word string, themes int) float64 {
		return share(func(p sim.Post) bool { return len(p.Themes) == themes && strings.Contains(p.Text(), word) })
	}
	// The cycle's mean square is 8/15, so 0.3 × (1 + 8/15) = 0.46 are on the theme.
	within(t, "on theme", saying("cats", 1), 0.445, 0.475)
	within(t, "hidden", saying("HIDDEN", 1), 0.105, 0.125)
	within(t, "decoys", saying("DECOY", 0), 0.047, 0.061)
	equal(t, "worded but off theme", saying("WORDING", 0), 0)
	within(t, "English", share(func(p sim.Post) bool { return p.Language == "en" }), 0.68, 0.72)
	within(t, "one author of three", share(func(p sim.Post) bool { return p.Handle() == "sim_user2" }), 0.32, 0.35)
}

func TestBytesDoNotDependOnOrder(t *testing.T) {
	world := sim.AgentTeams(7)
	config := sim.Config{Rate: -1, Padding: true, Now: func() time.Time { return now }}
	shared := sim.New(world, config)
	var group sync.WaitGroup
	for _, path := range []string{
		search(world.Topics[0].Query, "Latest"), search(world.Topics[0].Query, "Top"),
		search(world.Topics[1].Query, "Latest"), timelinePath + "claudeai", timelinePath + "anthropicai",
	} {
		alone := get(t, sim.New(world, config), path)
		equal(t, path, len(alone.Tweets)+len(alone.Data.Tweets), 20)
		group.Go(func() { equal(t, path, get(t, shared, path).raw == alone.raw, true) })
	}
	group.Wait()
}

func BenchmarkTruthOfABusyMonth(b *testing.B) {
	for b.Loop() {
		truthOf(sim.Topic{PerDay: 2000, Cycle: 0.5, Themes: []sim.Theme{{Share: 0.3}}}, 28)
	}
}

func BenchmarkPage(b *testing.B) {
	s := start(2000, sim.Config{})
	for b.Loop() {
		get(b, s, search(oneDay, "Latest"))
	}
}
