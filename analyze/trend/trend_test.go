package trend

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

const firstDay calendar.Day = 20_600

// run is a summary whose search "a" has these counted days from a day on, read when the last was a day old.
func run(id string, from int, posts ...float64) *summary.Summary {
	latest := &summary.Latest{Window: calendar.Window{From: firstDay + calendar.Day(from), To: firstDay + calendar.Day(from+len(posts))}}
	for i, n := range posts {
		latest.Days = append(latest.Days, summary.Day{Date: latest.Window.From + calendar.Day(i), Posts: &n, How: store.Counted, ReadAfterDays: new(float64(len(posts) - i))})
	}
	return &summary.Summary{
		Run: id, Searches: map[string]*summary.Search{"a": {Fingerprint: "apples", Latest: latest}},
		Method: summary.Method{Searches: []string{"a"}, Tags: []summary.Tag{{Name: "cost", Fingerprint: "cost"}}},
	}
}

func flat(posts float64, days int) []float64 { return slices.Repeat([]float64{posts}, days) }

func edited(s *summary.Summary, edit func(*summary.Day)) *summary.Summary {
	for i := range s.Searches["a"].Latest.Days {
		edit(&s.Searches["a"].Latest.Days[i])
	}
	return s
}

func seriesText(days []Day) string {
	var words []string
	for _, day := range days {
		if day.Posts == nil {
			words = append(words, "gap")
		} else {
			words = append(words, fmt.Sprint(*day.Posts))
		}
	}
	return strings.Join(words, " ")
}

func TestEachDayComesFromOneRun(t *testing.T) {
	as := func(how store.How) func(*summary.Day) { return func(d *summary.Day) { d.How = how } }
	imported := edited(run("2", 0, 2), func(d *summary.Day) { d.ReadAfterDays = nil })
	imported.Cost.Estimated = true
	rebought := func(d *summary.Day) { d.Rebought, d.How = true, store.Sampled }
	for name, c := range map[string]struct {
		runs []*summary.Summary
		want string
	}{
		"the one read soonest":     {[]*summary.Summary{run("1", 0, 1, 1), run("2", 1, 2, 2)}, "1 1 2"},
		"gaps stay gaps":           {[]*summary.Summary{run("1", 0, 1), run("2", 3, 2)}, "1 gap gap 2"},
		"counted before sampled":   {[]*summary.Summary{edited(run("1", 0, 1), as(store.Sampled)), run("2", 0, 2, 2)}, "2 2"},
		"partial before imported":  {[]*summary.Summary{edited(run("1", 0, 1), as(store.PartlyRead)), imported}, "1"},
		"the last bought again":    {[]*summary.Summary{run("1", 0, 1), edited(run("2", 0, 2), rebought), edited(run("3", 0, 3, 3), rebought)}, "3 3"},
		"an outage found later on": {[]*summary.Summary{run("1", 0, 0), edited(run("2", 0, 0), func(d *summary.Day) { *d = summary.Day{Date: d.Date, How: store.Missing, Outage: true} }), run("3", 0, 90, 80)}, "90 80"},
	} {
		if got := seriesText(Build(c.runs, summary.Week).Series["a"]); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestVerdict(t *testing.T) {
	for want, runs := range map[summary.Verdict][]*summary.Summary{
		summary.Up:        {run("1", 0, flat(50, 7)...), run("2", 7, flat(100, 7)...)},
		summary.Down:      {run("1", 0, flat(50, 7)...), run("2", 7, flat(25, 7)...)},
		summary.Unclear:   {run("1", 0, flat(50, 7)...), run("2", 7, 50, 50, 50, 400, 50, 50, 50)},
		summary.TooLittle: {run("1", 0, flat(50, 7)...), run("2", 8, flat(100, 6)...)},
	} {
		if got := Build(runs, summary.Week).Changes["a"]; got.Verdict != want {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
	late := edited(run("1", 0, flat(30, 7)...), func(d *summary.Day) { *d.ReadAfterDays = 70 })
	if !Build([]*summary.Summary{late, run("2", 7, flat(60, 7)...)}, summary.Week).Changes["a"].LateDays {
		t.Error("a comparison of late days with fresh ones does not say so")
	}
}

func TestSpikes(t *testing.T) {
	posts := slices.Concat(flat(40, 10), []float64{200, 75}, flat(40, 10))
	for i, day := range Build([]*summary.Summary{run("1", 0, posts...)}, summary.Week).Series["a"] {
		if day.Spike != (i == 10) {
			t.Errorf("day %d with %v posts: spike %t", i, *day.Posts, day.Spike)
		}
	}
}

func TestAnEditBreaksOnlyItsOwnSeries(t *testing.T) {
	old, current := run("1", 0, 1, 1), run("2", 2, 2, 2)
	current.Method.Tags[0].Fingerprint = "cost, price"
	current.Searches["b"], current.Method.Searches = &summary.Search{Fingerprint: "pears", Latest: current.Searches["a"].Latest}, []string{"a", "b"}
	got := Build([]*summary.Summary{old, current}, summary.Week)
	if seriesText(got.Series["a"]) != "1 1 2 2" || seriesText(got.Series["b"]) != "2 2" || len(got.Topics["a"][0].Points) != 1 || fmt.Sprint(got.Breaks) != "[{ cost [1]}]" {
		t.Errorf("after a new search and an edited tag: %+v", got)
	}

	old.Searches["a"].Fingerprint = "pears"
	got = Build([]*summary.Summary{old, current}, summary.Week)
	if seriesText(got.Series["a"]) != "2 2" || seriesText(got.Series["b"]) != "1 1 2 2" || got.Breaks[1].Search != "a" {
		t.Errorf("after a query moved to another name: %+v", got)
	}
}

func TestSharesChangeOnlyBetweenRunsThatDoNotOverlap(t *testing.T) {
	with := func(s *summary.Summary, share float64) *summary.Summary {
		s.Searches["a"].Latest.Tags = map[string]summary.Share{"cost": {Estimate: estimate.New(share, share-0.02, share+0.02)}}
		return s
	}
	for from, want := range map[int]summary.Verdict{6: summary.TooLittle, 7: summary.Up} {
		runs := []*summary.Summary{with(run("1", 0, flat(9, 7)...), 0.2), with(run("2", from, flat(9, 7)...), 0.4)}
		if got := Build(runs, summary.Week).Topics["a"][0].Verdict; got != want {
			t.Errorf("a second run from day %d gives %s, want %s", from, got, want)
		}
	}
}

func TestPageWordsOneRunAndAnUnreadSearch(t *testing.T) {
	old, unread := run("1", 0, 1, 1), run("2", 2)
	unread.Searches["a"].Fingerprint = "pears"
	files, err := Render(Build([]*summary.Summary{old, unread}, summary.Week))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"leaves out the run 1.", "No run has read a post of it."} {
		if !strings.Contains(string(files["trend.md"]), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}
