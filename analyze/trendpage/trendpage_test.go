package trendpage_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/analyze/trendpage"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// monday is 5 January 2026.
const monday calendar.Day = 20458

// flat makes a trend in which every search has 10 posts a day, and tag number N has a share of N%.
func flat(searches, tags, weeks int) *summary.Trend {
	t := &summary.Trend{
		Study: "study", Question: "What moved?", By: calendar.Week, MinAuthors: 5,
		Series: map[string][]summary.TrendDay{}, Periods: map[string][]summary.Period{},
	}
	figures := []summary.Figure{{Measure: summary.Posts, Estimate: estimate.New(70, 70, 70)}}
	for n := 1; n <= tags; n++ {
		tag := summary.Tag{
			Name: fmt.Sprint("tag", n), Label: fmt.Sprint("話題 ", n), Language: "ja", Group: fmt.Sprint(n % 9),
		}
		t.Tags = append(t.Tags, tag)
		share := float64(n%90) / 100
		for _, measure := range []summary.Measure{summary.TagShare, summary.GroupShare, summary.TagPosts} {
			figures = append(figures, summary.Figure{
				Measure: measure, Name: tag.Name, Estimate: estimate.New(share, 0, 0.95),
			})
		}
	}
	window := calendar.Window{From: monday, To: monday + calendar.Day(7*weeks)}
	for n := 1; n <= searches; n++ {
		name := fmt.Sprint("search", n)
		t.Searches = append(t.Searches, name)
		for date := window.From; date < window.To; date++ {
			day := summary.Day{Date: date, Posts: new(10.0), How: store.Counted}
			t.Series[name] = append(t.Series[name], summary.TrendDay{Day: day})
		}
		for week := range calendar.Week.Periods(window) {
			period := summary.Period{By: calendar.Week, Window: week, Read: 7, Figures: figures}
			t.Periods[name] = append(t.Periods[name], period)
		}
	}
	return t
}

func render(t *testing.T, trend *summary.Trend, file string) string {
	t.Helper()
	files, err := trendpage.Render(trend)
	if err != nil {
		t.Fatal(err)
	}
	return string(files[file])
}

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		if !found {
			t.Fatalf("%q is absent or out of order in:\n%s", part, text)
		}
	}
}

func ExampleRender() {
	files, _ := trendpage.Render(flat(1, 0, 2))
	opening, _, _ := strings.Cut(string(files[trendpage.File]), "##")
	fmt.Print(opening)
	// Output:
	// # What moved?
	//
	// Posts on X, 5 to 18 January 2026. Days are in UTC. Figures in brackets are 95% intervals.
}

func TestFiveFindingsLeadAndCommandsComeLast(t *testing.T) {
	trend := flat(1, 3, 8)
	for n := 1; n <= 7; n++ {
		day := monday + calendar.Day(n)
		trend.Findings = append(trend.Findings, summary.Finding{
			Kind: summary.Spike, Search: "search1", Window: calendar.Window{From: day, To: day + 1},
			Text: fmt.Sprint("*Finding ", n),
		})
	}
	wantInOrder(t, render(t, trend, trendpage.File), `- \*Finding 1`, `Finding 5`, "chart-daily.svg", "Finding 6",
		"## Topics",
		"## Cost", "`xstudy why study --search search1 --day 2026-01-06`")
}

func TestTopicsThatMovedComeBeforeLargerOnes(t *testing.T) {
	trend := flat(1, 3, 8)
	trend.Findings = []summary.Finding{{
		Kind: summary.TopicChange, Search: "search1", Name: "tag1", From: monday,
		Before: estimate.New(.05, .05, .05), After: estimate.New(.3, .2, .4),
	}}
	wantInOrder(t, render(t, trend, trendpage.File), "posts in Japanese",
		"| 話題 1 *around 5 January 2026* | 5% | 30% (20% to 40%) |")
	wantInOrder(t, render(t, trend, "chart-topics-search1.svg"), ">話題 1</text>", ">話題 3</text>", ">話題 2</text>")
}

func TestAPeriodWithDaysMissingDoesNotLookLikeAFall(t *testing.T) {
	trend := flat(1, 0, 8)
	// The last week has two whole days, and five with one post seen.
	for i := 51; i < 56; i++ {
		trend.Series["search1"][i].How = store.PartlyRead
		trend.Series["search1"][i].Posts = new(1.0)
	}
	trend.Periods["search1"][7].Read = 2
	trend.Periods["search1"][7].Figures = []summary.Figure{{Measure: summary.Posts, Estimate: estimate.New(25, 25, 25)}}
	svg := render(t, trend, "chart-posts.svg")
	heights := regexp.MustCompile(`cy="[\d.]+"`).FindAllString(svg, -1)
	if len(heights) != 8 || heights[7] != heights[0] {
		t.Errorf("ten posts a day are drawn at %q", heights)
	}
	wantInOrder(t, svg, "25 posts, or 10 a day, on 2 of 7 days", "partly read")
}

func TestABreakCutsOnlyTheFiguresThatItConcerns(t *testing.T) {
	trend := flat(1, 2, 8)
	trend.Breaks = []summary.Break{{Tag: "tag1", Date: monday + 28, Cause: summary.RulesChanged}}
	const mark = "<title>2 February 2026: rules changed</title>"
	for file, want := range map[string]int{"chart-topics-search1.svg": 1, "chart-daily.svg": 0} {
		if got := strings.Count(render(t, trend, file), mark); got != want {
			t.Errorf("%s marks the break %d times, want %d", file, got, want)
		}
	}
	wantInOrder(t, render(t, trend, trendpage.File), "| 2 February 2026 | 話題 1 | rules changed |")
}

func TestImportedDaysAreALowerBound(t *testing.T) {
	trend := flat(1, 0, 2)
	for i := range trend.Series["search1"] {
		trend.Series["search1"][i].How = store.FromFiles
	}
	trend.Changes = map[string]summary.Change{"search1": {
		Days: 7, Period: calendar.Window{From: monday + 7, To: monday + 14}, After: summary.NewNumber(10),
		Ratio: estimate.New(.53, .53, .53), Verdict: summary.TooLittle,
	}}
	wantInOrder(t, render(t, trend, trendpage.File), "| search1 | at least 10 | −47%", "too little data",
		"which topics get more likes", "xstudy analyze study`")
}

func TestAnEmptyStudyHasAPageThatSaysSo(t *testing.T) {
	text := render(t, flat(2, 2, 0), trendpage.File)
	if !strings.Contains(text, "No day of this study has been read") || strings.ContainsAny(text, "|!") {
		t.Errorf("the page is:\n%s", text)
	}
}

func TestTheLargestStudyHasAPageThatOpens(t *testing.T) {
	const mostBytes = 5 << 20
	size := len(render(t, flat(100, 256, 522), "trend.html"))
	t.Logf("%d bytes", size)
	if size > mostBytes {
		t.Errorf("trend.html has %d bytes", size)
	}
}

func TestTablesGiveAGroupsFiguresAndEachAccountCountedOnce(t *testing.T) {
	trend := flat(1, 10, 8)
	last := &trend.Periods["search1"][7]
	last.Figures = []summary.Figure{
		{Measure: summary.TagShare, Name: "tag1", Estimate: estimate.New(.38, .38, .38)},
		{Measure: summary.PerAccountShare, Name: "tag1", Estimate: estimate.New(.12, .12, .12)},
		{Measure: summary.GroupShare, Name: "tag1", Estimate: estimate.New(.7, .7, .7)},
		{Measure: summary.GroupShare, Name: "tag10", Estimate: estimate.New(.3, .3, .3)},
	}
	wantInOrder(t, render(t, trend, trendpage.File), "With each account counted once", "| 話題 1 | 38% | 12% |",
		"| Share of the mentions of 1 | 5 to 11 January 2026 | 23 February to 1 March 2026 |",
		"| 話題 1 | 1% (", "| 70% | 12% |", "| 話題 10 | 10% (", "| 30% |")
}
