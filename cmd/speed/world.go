package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"xstudy/collect/simulator"
)

const (
	// studyName is that of the one study in each workspace.
	studyName = "speed"
	apiKey    = "simulated-key"
	// unlimited is a rate of requests that makes nobody wait.
	unlimited = 1_000_000

	windowDays  = 28
	historyDays = 730
	// The wide study is that of someone who follows a whole market.
	wideSearches = 100
	wideTags     = 256
	wideDays     = 182
)

// end is the midnight at which every workspace's posts end.
var end = time.Date(2026, time.September, 28, 0, 0, 0, 0, time.UTC)

// The world's topics, by their queries. The last two have a tenth and a hundredth of the posts of the first.
const (
	english   = "english"
	japanese  = "japanese"
	longLived = "lasting"
	tenth     = "tenth"
	hundredth = "hundredth"
)

// eightTags are the keyword lists of both programs' job, and spokenWords the words of them that posts use.
var (
	eightTags = [][]string{
		{"cost*", "price*", "token*", "expensive", "usage", "limit", "limits"},
		{"bug", "bugs", "debug*", "review*", "test*"},
		{"coordinat*", "orchestrat*", "parallel*", "swarm", "swarms"},
		{"sub agent", "sub agents", "subagent", "subagents"},
		{"enable*", "experimental", "flag", "flags", "set up", "setup"},
		{"model context protocol", "mcp"},
		{"opus"},
		{"iterm", "iterm2", "split pane", "split panes", "tmux"},
	}
	spokenWords = strings.Fields(
		"Claude Code costs tokens usage reviewer debugging tests parallel orchestrator subagents setup flag MCP Opus tmux")
)

// newWorld has the shipped studies' topics and the benchmark's own, all with texts of real length.
func newWorld(scale float64) simulator.World {
	prose := simulator.Prose(spokenWords...)
	world := simulator.AgentTeams(8)
	for i := range world.Topics {
		world.Topics[i].Themes = slices.Concat(world.Topics[i].Themes, prose)
	}
	add := func(query, language string, posts, days float64, themes []simulator.Theme) {
		topic := simulator.Realistic(query, scale*posts/days)
		// On even days the number of posts is close to the one asked for, and few are read twice.
		topic.MinuteBursts = 0
		topic.Cycle = 0.3
		topic.Drift = 0
		topic.WeekendDip = 0
		topic.RepostShare = 0
		topic.Language = language
		topic.Themes = themes
		world.Topics = append(world.Topics, topic)
	}
	add(english, "", 200_000, windowDays, prose)
	add(japanese, "ja", 200_000, windowDays, prose)
	add(longLived, "", 2_000_000, historyDays, prose)
	add(tenth, "", 20_000, windowDays, prose)
	add(hundredth, "", 2_000, windowDays, prose)

	brands := slices.Clone(prose)
	for _, keywords := range brandTags() {
		brands = append(brands, simulator.Keyword(keywords[0], 0.02))
	}
	for _, query := range wideQueries(wideSearches) {
		add(query, "", 2_000, wideDays, brands)
	}
	return world
}

func wideQueries(count int) []string {
	var queries []string
	for i := range count {
		queries = append(queries, fmt.Sprint("market", i))
	}
	return queries
}

func brandTags() [][]string {
	var tags [][]string
	for i := range wideTags {
		tags = append(tags, []string{fmt.Sprint("brand", i)})
	}
	return tags
}

// service answers as twitterapi.io would at the clock's time, with posts of their real size.
func (b *bench) service(now func() time.Time) *simulator.Service {
	return simulator.New(b.world, simulator.Config{Now: now, Rate: -1, Padding: true})
}

func (b *bench) baseURL() string { return "http://" + b.address }

// studyFile is a study that reads every post of some days. Each search is named after its query.
func studyFile(days int, tags [][]string, queries ...string) []byte {
	file := fmt.Appendf(nil, "name = %q\nquestion = \"How long does it take?\"\nbudget_usd = 1000\n", studyName)
	for _, query := range queries {
		file = fmt.Appendf(file, "\n[[search]]\nname = %q\nquery = %[1]q\ndays = %d\npages_per_day = 1000\n", query, days)
	}
	for i, keywords := range tags {
		file = fmt.Appendf(file, "\n[tags.tag%d]\nkeywords = [\"%s\"]\n", i+1, strings.Join(keywords, `", "`))
	}
	return file
}
