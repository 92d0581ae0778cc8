package main

import (
	"encoding/csv"
	"encoding/json/v2"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"xstudy/analyze/summary"
	"xstudy/collect/simulator"
)

const trendStudy = `name = "kites"
question = "What do kite flyers talk about?"
language = "any"
budget_usd = 50

[[search]]
name = "kites"
query = "kites"
days = 7
pages_per_day = 50

[tags.wind]
keywords = ["wind"]

[tags.string]
keywords = ["string"]
`

// firstMonday starts every history here.
var firstMonday = time.Date(2026, time.January, 5, 0, 0, 0, 0, time.UTC)

func dateAfter(days int) string { return firstMonday.AddDate(0, 0, days).Format(time.DateOnly) }

func (s *shell) report(name string) string {
	s.Helper()
	data, err := os.ReadFile(filepath.Join(s.dir, "reports", "kites", name))
	s.check(err)
	return string(data)
}

func (s *shell) trend() *summary.Trend {
	s.Helper()
	var t summary.Trend
	s.check(json.Unmarshal([]byte(s.report("trend.json")), &t))
	return &t
}

// periods gives the rows of periods.csv by "by from measure name", each as a map from its columns' names.
func (s *shell) periods() map[string]map[string]string {
	s.Helper()
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(s.report("periods.csv"), "\uFEFF"))).ReadAll()
	s.check(err)
	rows := map[string]map[string]string{}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		rows[strings.TrimSpace(strings.Join([]string{row["by"], row["from"], row["measure"], row["name"]}, " "))] = row
	}
	return rows
}

// A tally counts made-up posts by "by from", with no help from the program.
type tally struct{ posts, wind, byBot map[string]float64 }

// importWeeks imports about 60 posts a day. Talk of wind grows from 20% to 60% of people's posts, and in the second
// half a bot adds posts about string.
func (s *shell) importWeeks(weeks int) tally {
	s.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	counts := tally{map[string]float64{}, map[string]float64{}, map[string]float64{}}
	lines := []string{"id,time,author,text,likes"}
	add := func(day, second int, author, text string) {
		at := firstMonday.AddDate(0, 0, day).Add(time.Duration(second) * time.Second)
		id := (at.UnixMilli()-1288834974657)<<22 + int64(len(lines))
		lines = append(lines, fmt.Sprintf("%d,%s,%s,%s,%d", id, at.Format(time.RFC3339), author, text, random.IntN(20)))
		for _, period := range []string{"week " + dateAfter((day+7)/7*7-7), "month " + at.Format("2006-01") + "-01"} {
			counts.posts[period]++
			if strings.Contains(text, "wind") {
				counts.wind[period]++
			}
			if author == "spool_bot" {
				counts.byBot[period]++
			}
		}
	}
	// A day on either side shows that the first and last days are covered whole.
	for day := -1; day <= 7*weeks; day++ {
		for range 55 + random.IntN(10) {
			text := "kites"
			if random.Float64() < 0.2+0.4*float64(day)/float64(7*weeks) {
				text += " wind"
			}
			if random.Float64() < 0.3 {
				text += " string"
			}
			add(day, random.IntN(86400), fmt.Sprint("flyer", random.IntN(5000)), text)
		}
		for range 60 * min(1, 2*day/(7*weeks)) {
			add(day, random.IntN(86400), "spool_bot", "kites string")
		}
	}
	s.write("posts.csv", strings.Join(lines, "\n")+"\n")
	s.write("kites.toml", trendStudy)
	s.run(0, "import", "kites.toml", "posts.csv")
	return counts
}

func near(cell string, want float64) bool {
	got, err := strconv.ParseFloat(cell, 64)
	return err == nil && math.Abs(got-want) < 1e-6
}

func TestAnImportGivesTheSharesOfAnIndependentCount(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	counts := s.importWeeks(26)
	s.run(0, "trend", "kites.toml")
	rows := s.periods()
	if len(counts.posts) != 28+7 {
		t.Fatalf("%d weeks and months", len(counts.posts))
	}
	for period := range counts.posts {
		posts := rows[period+" posts"]
		share := rows[period+" tag_share wind"]
		if !near(posts["value"], counts.posts[period]) ||
			!near(share["value"], counts.wind[period]/counts.posts[period]) {
			t.Errorf("%s: %v and %v, want %v of %v", period, posts, share, counts.wind[period], counts.posts[period])
		}
	}
	if !strings.Contains(s.report("trend.md"), "at least") {
		t.Error("the page does not say that imported volumes are the least there were")
	}
}

func TestAnEditChangesTheWholePastAndIsNoFinding(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	counts := s.importWeeks(12)
	s.run(0, "trend", "kites.toml")
	if !slices.ContainsFunc(s.trend().Findings, func(f summary.Finding) bool { return f.Kind == summary.Step }) {
		t.Fatalf("the bot makes no step: %+v", s.trend().Findings)
	}
	before := s.periods()

	edited := strings.Replace(trendStudy, "budget_usd", "exclude_authors = [\"spool_bot\"]\nbudget_usd", 1)
	s.write("kites.toml", strings.Replace(edited, `["wind"]`, `["kites"]`, 1))
	s.run(0, "trend", "kites.toml")
	after := s.periods()
	for week := range 12 {
		period := "week " + dateAfter(7*week)
		share := after[period+" tag_share wind"]
		if !near(after[period+" posts"]["value"], counts.posts[period]-counts.byBot[period]) ||
			!near(share["value"], 1) ||
			share["rules"] == before[period+" tag_share wind"]["rules"] {
			t.Errorf("%s: %v and %v", period, after[period+" posts"], share)
		}
	}
	if got := s.trend(); len(got.Findings)+len(got.Breaks) > 0 {
		t.Errorf("the edit left %+v and %+v", got.Findings, got.Breaks)
	}

	estimated := s.files(filepath.Join(s.dir, "reports"))
	s.run(0, "trend", "kites.toml")
	if !maps.Equal(s.files(filepath.Join(s.dir, "reports")), estimated) {
		t.Error("figures from the cache differ from those that were just estimated")
	}

	// Given only a name, the trend goes by the rules last used.
	s.check(os.Remove(filepath.Join(s.dir, "kites.toml")))
	published := s.report("periods.csv")
	s.run(0, "trend", "kites")
	if s.report("periods.csv") != published {
		t.Error("without the study file, the figures changed")
	}
}

// servedKites serves a steady search whose talk of wind triples in the fifth week, with a copy campaign on day 17.
func servedKites(t *testing.T) *shell {
	wind := simulator.Keyword("wind", 0.2)
	wind.Moves = []simulator.Move{{From: firstMonday.AddDate(0, 0, 28), Share: 0.6}}
	s := newShell(t)
	s.serve(simulator.World{Seed: 1, Topics: []simulator.Topic{{
		Query:   "kites",
		Subject: "kites",
		PerDay:  30,
		Themes:  []simulator.Theme{wind, simulator.Keyword("string", 0.3)},
		Spikes:  []simulator.Spike{{Day: firstMonday.AddDate(0, 0, 17), Times: 5, Cause: simulator.Copies}},
	}}}, simulator.Config{})
	s.write("kites.toml", trendStudy)
	return s
}

// runEvery runs the study over windows of some days, for the days from first up to end.
func (s *shell) runEvery(days, first, end int, study string) {
	s.Helper()
	s.write("kites.toml", strings.Replace(study, "days = 7", fmt.Sprint("days = ", days), 1))
	for day := first + days; day <= end; day += days {
		s.run(0, "run", "kites.toml", "--rate", "100000", "--fresh", "--as-of", dateAfter(day))
	}
}

func TestTheFiguresAreTheSameHoweverTheDaysWereSplitIntoRuns(t *testing.T) {
	t.Parallel()
	figures := map[int]string{}
	for _, days := range []int{14, 7, 1} {
		s := servedKites(t)
		s.runEvery(days, 21, 35, trendStudy)
		figures[days] = s.report("periods.csv")
	}
	if figures[7] != figures[14] || figures[1] != figures[14] || !strings.Contains(figures[1], "tag_share,wind,0.") {
		t.Errorf("one window, weekly runs and daily runs differ:\n%s\n%s\n%s", figures[14], figures[7], figures[1])
	}
}

func TestTheTrendOutlivesItsPages(t *testing.T) {
	t.Parallel()
	s := servedKites(t)
	s.runEvery(21, 0, 42, trendStudy)
	published := s.files(filepath.Join(s.dir, "reports"))
	early := s.periods()
	told := s.trend().Findings
	if !strings.Contains(s.report("trend.md"), "copied text") ||
		!strings.Contains(s.report("trend.md"), "Talk of “wind” rose") {
		t.Fatalf("the spike or the topic is not told: %+v", told)
	}
	data := filepath.Join(s.dir, "data")
	s.check(os.RemoveAll(data))
	s.run(0, "trend", "kites.toml")
	if !maps.Equal(s.files(filepath.Join(s.dir, "reports")), published) {
		t.Fatal("with data/ deleted, the reports changed")
	}

	s.runEvery(7, 42, 49, trendStudy)
	later := s.periods()
	for key, row := range early {
		grows := key == "month 2026-02-01 posts"
		if maps.Equal(later[key], row) == grows {
			t.Errorf("%s was %v, and is %v", key, row, later[key])
		}
	}
	got := s.trend()
	if later["week "+dateAfter(42)+" tag_share wind"]["value"] == "" ||
		len(got.Breaks) > 0 || !got.Changes["kites"].Ratio.Known() {
		t.Errorf("a later run does not extend the trend: %+v", got.Breaks)
	}
	for _, f := range told {
		if !slices.ContainsFunc(got.Findings, func(now summary.Finding) bool {
			return now.ID == f.ID && now.Text == f.Text
		}) {
			t.Errorf("%s is gone", f.ID)
		}
	}

	// New keywords break one tag's figures, and a new filter all of the search's.
	s.check(os.RemoveAll(data))
	edited := strings.Replace(trendStudy, `["string"]`, `["kites"]`, 1)
	s.runEvery(7, 49, 63, edited)
	s.check(os.RemoveAll(data))
	s.runEvery(7, 63, 70, strings.Replace(edited, "pages_per_day", "require = [\"wind\"]\npages_per_day", 1))
	got = s.trend()
	want := fmt.Sprintf("[{kites string %s rules changed} {kites  %s rules changed}]", dateAfter(49), dateAfter(63))
	if fmt.Sprint(got.Breaks) != want || len(got.Findings) != len(told) || got.Changes["kites"].Ratio.Known() {
		t.Errorf("after two edits: %v, %+v, %+v", got.Breaks, got.Findings, got.Changes)
	}
	if !strings.Contains(s.report("trend.html"), "rules changed") {
		t.Error("the page does not show where the rules changed")
	}
}

func TestCollectedDaysAreNotComparedWithImportedOnes(t *testing.T) {
	t.Parallel()
	s := servedKites(t)
	s.importWeeks(5)
	s.runEvery(7, 35, 42, trendStudy)
	got := s.trend()
	want := fmt.Sprintf("[{kites  %s %s}]", dateAfter(35), summary.SourceChanged)
	late := slices.ContainsFunc(got.Findings, func(f summary.Finding) bool { return f.From.String() >= dateAfter(35) })
	if fmt.Sprint(got.Breaks) != want || got.Changes["kites"].Ratio.Known() || late {
		t.Errorf("%v, %+v, %+v", got.Breaks, got.Changes, got.Findings)
	}
}

func TestRunKeepsTheOptionsThatTheTrendWasGiven(t *testing.T) {
	t.Parallel()
	s := servedKites(t)
	s.runEvery(7, 0, 7, trendStudy)
	s.run(2, "trend", "kites.toml", "--by", "year")
	s.run(0, "trend", "kites.toml", "--by", "month", "--period", "3")
	s.runEvery(7, 7, 14, trendStudy)
	if got := s.trend(); got.By != "month" || got.Changes["kites"].Days != 3 {
		t.Errorf("by %s, with %+v", got.By, got.Changes)
	}
}
