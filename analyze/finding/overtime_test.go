package finding_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"xstudy/analyze/change"
	"xstudy/analyze/figure"
	"xstudy/analyze/finding"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// monday is 2026-01-05.
const monday calendar.Day = 20458

// decoration is what differs between copies of one text.
var decoration = regexp.MustCompile(`https?://\S+|@\w+|\P{L}`)

func day(n int) time.Time { return (monday + calendar.Day(n)).Time() }

// A reading is a simulated search, read from monday on. Sampled days keep one stretch of ten minutes in every few.
type reading struct {
	seed  int
	topic simulator.Topic
	days  int
	// seenPerDay is about how many posts a sampled day shows, or 0 for counted days.
	seenPerDay int
	// edit, if set, changes each row.
	edit func(*table.Row, simulator.Post)
}

func (r reading) search() (finding.Search, []summary.Tag) {
	const cellSeconds = 600
	world := simulator.World{Seed: uint64(r.seed), Topics: []simulator.Topic{r.topic}}
	service := simulator.New(world, simulator.Config{})
	study := &queries.Study{Language: queries.AnyLanguage, MinAuthors: 5}
	var tags []summary.Tag
	t := &table.Table{Languages: []string{"", "en", "ja"}}
	for _, theme := range r.topic.Themes {
		study.Tags = append(study.Tags, queries.Tag{Name: theme.Name, Language: queries.AnyLanguage})
		tags = append(tags, summary.Tag{Name: theme.Name, Label: theme.Name})
		t.Tags = append(t.Tags, theme.Name)
	}
	random := rand.New(rand.NewPCG(uint64(r.seed), 3))
	authors := map[uint64]int32{}
	texts := map[string]int32{}
	var sample table.Sample
	for n := r.days - 1; n >= 0; n-- {
		posts := service.Truth(r.topic.Query, day(n), day(n+1))
		slices.SortStableFunc(posts, func(a, b simulator.Post) int { return b.Time.Compare(a.Time) })
		read := store.Day{Date: monday + calendar.Day(n), How: store.Counted}
		every := 1
		if r.seenPerDay > 0 && len(posts) >= 2*r.seenPerDay {
			every = len(posts) / r.seenPerDay
			read.How = store.Sampled
		}
		first := random.IntN(every)
		for _, post := range posts {
			cell := int(post.Time.Unix() % calendar.DaySeconds / cellSeconds)
			if cell%every != first {
				continue
			}
			row := table.Row{
				Time: post.Time.Unix(), Likes: post.Likes, Views: post.Views, Repost: post.Repost, Language: 1,
			}
			row.Author = number(authors, post.AuthorID)
			if post.Copy {
				row.CopyGroup = number(texts, decoration.ReplaceAllString(post.Text(), ""))
			}
			for _, name := range post.Themes {
				row.Tags.Add(slices.Index(t.Tags, name))
			}
			if r.edit != nil {
				r.edit(&row, post)
			}
			member := table.Member{Row: int32(len(t.Rows)), OffTopic: post.OffTopic, Weight: float64(every)}
			t.Rows = append(t.Rows, row)
			sample.Members = append(sample.Members, member)
		}
		sample.Days = append(sample.Days, table.Day{Day: read})
	}
	slices.Reverse(sample.Days)
	posts := figure.Of(t, &sample, study, r.topic.Query)
	return finding.Search{
		Name:       "kites",
		Days:       posts.Days(),
		Periods:    posts.Periods(),
		MinAuthors: study.MinAuthors,
		Evidence:   finding.Examine(posts, study.MinAuthors),
	}, tags
}

func number[K comparable](numbers map[K]int32, key K) int32 {
	if numbers[key] == 0 {
		numbers[key] = int32(len(numbers) + 1)
	}
	return numbers[key]
}

func overTime(t *testing.T, search finding.Search, tags []summary.Tag, kind summary.Kind) []summary.Finding {
	t.Helper()
	findings, err := finding.OverTime(search, tags, nil)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(findings, func(f summary.Finding) bool { return kind != "" && f.Kind != kind })
}

func (r reading) find(t *testing.T, kind summary.Kind) []summary.Finding {
	t.Helper()
	search, tags := r.search()
	return overTime(t, search, tags, kind)
}

func calm(perDay float64) simulator.Topic {
	topic := simulator.Realistic("kites", perDay)
	topic.MinuteBursts = 0
	topic.Drift = 0
	return topic
}

// weeks makes days of one volume a week.
func weeks(how store.How, perDay ...float64) []summary.Day {
	var days []summary.Day
	for i := range 7 * len(perDay) {
		days = append(days, summary.Day{Date: monday + calendar.Day(i), Posts: new(perDay[i/7]), How: how})
	}
	return days
}

func ExampleOverTime() {
	days := weeks(store.Counted, 100, 104, 98, 101, 100, 160)
	events := []summary.Event{{Date: monday + 35, Label: "Kite festival"}}
	findings, _ := finding.OverTime(finding.Search{Name: "kites", Days: days}, nil, events)
	fmt.Println(findings[0].ID)
	fmt.Println(strings.ReplaceAll(findings[0].Text, ". ", ".\n"))
	// Output:
	// change:kites:up:2026-02-09
	// Posts in kites rose 60% to 1,120 (9 to 15 February 2026), from 700 in the 7 days before.
	// That is beyond its usual movement.
	// It coincides with “Kite festival”.
}

func TestAFallIsStatedWhateverTheVerdict(t *testing.T) {
	for want, days := range map[string][]summary.Day{
		"fell 47% to 371 (12 to 18 January 2026), from 700": weeks(store.Counted, 100, 53),
		"There is too little earlier data":                  weeks(store.Counted, 100, 53),
		"fell 47% to at least 371":                          weeks(store.FromFiles, 100, 53),
		"That is within its usual movement":                 weeks(store.Counted, 100, 40, 120, 60, 100, 53),
		"rose to 70":                                        weeks(store.Counted, 0, 10),
		"cannot be compared with the 7 before":              weeks(store.Counted, 100),
	} {
		got := finding.Sentence("kites", change.Compare(days, days[len(days)-1].Date+1, summary.Week))
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

func TestSpikesGetTheirCause(t *testing.T) {
	causes := map[simulator.Cause]summary.Cause{
		simulator.Broad:       summary.Broad,
		simulator.Copies:      summary.Copies,
		simulator.FewAccounts: summary.FewAccounts,
		simulator.Reposts:     summary.Reposts,
		simulator.OffTopic:    summary.OffTopic,
	}
	const seeds = 12
	for _, seenPerDay := range []int{0, 40} {
		right := 0
		for planted, want := range causes {
			for seed := range seeds {
				topic := simulator.Realistic("kites", 120)
				topic.Spikes = []simulator.Spike{{Day: day(30), Times: 4, Cause: planted}}
				read := reading{seed: seed*7 + int(planted), topic: topic, days: 32, seenPerDay: seenPerDay}
				spikes := read.find(t, summary.Spike)
				if slices.ContainsFunc(spikes, func(f summary.Finding) bool {
					return f.Contains(monday+30) && f.Cause == want
				}) {
					right++
				} else {
					t.Log(want, spikes)
				}
			}
		}
		t.Logf("%d posts seen a day: %d of %d", seenPerDay, right, seeds*len(causes))
		if 10*right < 9*seeds*len(causes) {
			t.Fail()
		}
	}
}

func TestACauseNeverDescribesAFewAccounts(t *testing.T) {
	topic := calm(60)
	topic.Spikes = []simulator.Spike{{Day: day(20), Times: 5, Cause: simulator.Reposts}}
	// Two accounts make every repost of the day, which is a little more than the spike's own posts.
	byTwo := func(row *table.Row, post simulator.Post) {
		if post.Repost && calendar.DayOf(row.Time) == monday+20 {
			row.Author = int32(1_000_000 + post.ID%2)
		}
	}
	spikes := reading{topic: topic, days: 21, edit: byTwo}.find(t, summary.Spike)
	if len(spikes) != 1 || spikes[0].Cause != summary.FewAccounts || strings.Contains(spikes[0].Text, "repost") {
		t.Errorf("%+v", spikes)
	}
}

func TestARisingTopicLeadsTheTopicFindings(t *testing.T) {
	for _, move := range []simulator.Move{{From: day(70), Share: 0.3}, {From: day(0), Until: day(140), Share: 0.3}} {
		for seed := range 4 {
			rising := simulator.Keyword("rising", 0.05)
			rising.Moves = []simulator.Move{move}
			topic := simulator.Realistic("kites", 100)
			topic.Themes = append(simulator.FlatThemes(), rising)
			read := reading{seed: seed, topic: topic, days: 140, seenPerDay: 40 * (seed % 2)}
			topics := read.find(t, summary.TopicChange)
			if len(topics) == 0 || topics[0].Name != "rising" || topics[0].Direction != summary.Up {
				t.Fatalf("seed %d: %+v", seed, topics)
			}
			t.Log(len(topics), topics[0].Text)
		}
	}
}

func TestFlatTopicsGiveFewFindings(t *testing.T) {
	const seeds = 30
	wrong := 0
	for seed := range seeds {
		topic := simulator.Realistic("kites", 60)
		topic.Themes = simulator.FlatThemes()
		if len(reading{seed: seed, topic: topic, days: 140}.find(t, summary.TopicChange)) > 0 {
			wrong++
		}
	}
	t.Logf("%d of %d", wrong, seeds)
	if 100*wrong > 7*seeds {
		t.Fail()
	}
}

func TestWithheldWeeksDoNotMakeARareTopicMove(t *testing.T) {
	wrong := 0
	for seed := range 40 {
		topic := calm(float64(3 + seed%4))
		topic.Themes = []simulator.Theme{simulator.Keyword("rare", 0.12), simulator.Keyword("common", 0.25)}
		wrong += min(1, len(reading{seed: seed, topic: topic, days: 364}.find(t, summary.TopicChange)))
	}
	if wrong > 2 {
		t.Errorf("%d of 40 flat years have a finding", wrong)
	}
}

func TestAWithheldMajorityIsNotTakenForFew(t *testing.T) {
	mostlyJapanese := func(row *table.Row, _ simulator.Post) {
		if row.Time%5 > 0 {
			row.Language = 2
		}
	}
	var told []summary.Finding
	for seed := range 24 {
		topic := calm(float64(3 + seed%8))
		topic.Themes = []simulator.Theme{simulator.Keyword("half", 0.5), simulator.Keyword("most", 0.85)}
		for _, f := range (reading{seed: seed, topic: topic, days: 364, edit: mostlyJapanese}).find(t, "") {
			if f.Kind == summary.TopicChange || f.Kind == summary.LanguageChange {
				told = append(told, f)
			}
		}
	}
	if len(told) > 2 {
		t.Errorf("24 flat years gave %+v", told)
	}
}

func TestATopicThatRisesOutOfWithheldWeeksIsFound(t *testing.T) {
	rising := simulator.Keyword("rising", 0.02)
	rising.Moves = []simulator.Move{{From: day(56), Share: 0.67}}
	topic := calm(15)
	topic.Themes = []simulator.Theme{rising}
	topics := reading{topic: topic, days: 84}.find(t, summary.TopicChange)
	if len(topics) != 1 ||
		topics[0].From != monday+56 || topics[0].Before.Value > 0.05 || topics[0].After.Value < 0.55 {
		t.Errorf("%+v", topics)
	}
}

func TestAStepOutranksTheWeekAndDaysWithWhichItBegan(t *testing.T) {
	days := weeks(store.Counted, 100, 104, 98, 101, 100, 97, 250, 255, 248)
	findings := overTime(t, finding.Search{Name: "kites", Days: days}, nil, "")
	if len(findings) < 2 || findings[0].Kind != summary.Step || findings[1].Rank > 1.2 {
		t.Errorf("%+v", findings)
	}
}

func TestOneBusyAccountIsSaidToExplainATopic(t *testing.T) {
	topic := calm(100)
	topic.Themes = []simulator.Theme{simulator.Keyword("string", 0.1)}
	// From week 9 on, a third of the posts are by forty accounts that talk of nothing else.
	busy := func(row *table.Row, _ simulator.Post) {
		if row.Time >= day(56).Unix() && row.Time%3 == 0 {
			row.Author = int32(1_000_000 + row.Time%40)
			row.Tags.Add(0)
		}
	}
	topics := reading{topic: topic, days: 112, edit: busy}.find(t, summary.TopicChange)
	if len(topics) != 1 || !strings.Contains(topics[0].Text, "counting each account once") {
		t.Errorf("%+v", topics)
	}
}

func TestANewLanguageAndMoreLikesAreFound(t *testing.T) {
	later := func(row *table.Row, _ simulator.Post) {
		if row.Time >= day(56).Unix() {
			row.Likes = 4*row.Likes + 8
			row.Language += uint16(row.Time % 2)
		}
	}
	var got []string
	for _, f := range (reading{topic: calm(100), days: 112, edit: later}).find(t, "") {
		got = append(got, f.ID)
		t.Log(f.Text)
	}
	slices.Sort(got)
	want := []string{
		"engagement:kites:likes:up:2026-03-02", "language:kites:en:down:2026-03-02", "language:kites:ja:up:2026-03-02",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNothingIsFoundAcrossAChangeOfRules(t *testing.T) {
	rising := simulator.Keyword("rising", 0.05)
	rising.Moves = []simulator.Move{{From: day(56), Share: 0.4}}
	topic := calm(100)
	topic.Themes = []simulator.Theme{rising}
	topic.StepAt = day(56)
	topic.StepBy = 3
	search, tags := reading{topic: topic, days: 112}.search()
	if len(overTime(t, search, tags, summary.Step)) != 1 || len(overTime(t, search, tags, summary.TopicChange)) != 1 {
		t.Fatalf("without a break: %+v", overTime(t, search, tags, ""))
	}
	for _, period := range search.Periods {
		for i := range period.Figures {
			period.Figures[i].Rules = fmt.Sprint(period.From >= monday+56, period.To > monday+56)
		}
	}
	if got := overTime(t, search, tags, summary.TopicChange); len(got) > 0 {
		t.Errorf("across new keywords: %+v", got)
	}
	search.Breaks = []calendar.Day{monday + 56}
	if got := overTime(t, search, tags, ""); len(got) > 0 {
		t.Errorf("across a new query: %+v", got)
	}
}

// newsByWeek counts the weeks in which a reader who is told each finding once hears something, and lists what was told.
func newsByWeek(t *testing.T, r reading) (weeksWithNews int, told []summary.Finding) {
	t.Helper()
	all, tags := r.search()
	for end := 7; end <= r.days; end += 7 {
		soFar := all
		soFar.Days = all.Days[:end]
		news := slices.DeleteFunc(overTime(t, soFar, tags, ""), func(f summary.Finding) bool {
			return slices.ContainsFunc(told, func(old summary.Finding) bool { return finding.Same(old, f) })
		})
		told = append(told, news...)
		weeksWithNews += min(1, len(news))
	}
	return weeksWithNews, told
}

func TestAFlatYearIsMostlySilent(t *testing.T) {
	for seed := range 4 {
		topic := calm(100)
		topic.Themes = simulator.FlatThemes()
		noisy, told := newsByWeek(t, reading{seed: seed, topic: topic, days: 364, seenPerDay: 30 * (seed % 2)})
		t.Logf("seed %d: news in %d weeks", seed, noisy)
		if noisy > 52-44 {
			t.Errorf("%+v", told)
		}
	}
}

func TestAStepIsToldOnceAsItsDateIsRefined(t *testing.T) {
	for seed := range 6 {
		topic := simulator.Realistic("kites", 40)
		topic.StepAt = day(80)
		topic.StepBy = 2.5
		_, told := newsByWeek(t, reading{seed: seed, topic: topic, days: 196})
		steps := slices.DeleteFunc(told, func(f summary.Finding) bool {
			return f.Kind != summary.Step || f.Direction != summary.Up || f.From < monday+60 || f.From > monday+100
		})
		if len(steps) != 1 {
			t.Errorf("seed %d: %+v", seed, steps)
		}
	}
}
