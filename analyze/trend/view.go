package trend

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"xstudy/analyze/chart"
	"xstudy/analyze/estimate"
	"xstudy/analyze/report"
	"xstudy/queries/calendar"
)

// mostLines keeps a chart legible.
const mostLines = 5

// A view draws a trend's charts for its template. Each is empty where there is nothing to draw.
type view struct {
	*Trend
	doc *report.Document
}

func (v view) DailyChart(search string) (string, error) {
	var bars []chart.Bar
	for _, day := range v.Series[search] {
		bar := report.Bar(day.Day)
		bar.Spike = day.Spike
		bars = append(bars, bar)
	}
	return v.bars("daily-"+search, search+": posts a day", bars, 1)
}

func (v view) WeeklyChart(search string) (string, error) {
	var bars []chart.Bar
	for _, week := range v.Weeks[search] {
		bar := chart.Bar{Day: week.From, Posts: week.Posts.Value}
		if !week.Posts.Known() {
			bar.Style = chart.Missing
		} else if week.Sampled {
			bar.Style = chart.Sampled
		}
		bars = append(bars, bar)
	}
	return v.bars("weekly-"+search, search+": posts a week", bars, 7)
}

func (v view) bars(key, title string, bars []chart.Bar, days int) (string, error) {
	if len(bars) < 2 || !slices.ContainsFunc(bars, func(bar chart.Bar) bool { return bar.Style != chart.Missing }) {
		return "", nil
	}
	return v.doc.Chart(key, title, func(title string) ([]byte, error) { return chart.Volume(title, bars, days) })
}

func (v view) RatioChart(index int) (string, error) {
	ratio := v.Ratios[index]
	label := ratio.Of + " ÷ " + ratio.To
	return v.lines(fmt.Sprint("ratio-", index+1), label+", by week", []chart.Line{line(label, ratio.Weeks)}, false)
}

func (v view) ShareChart() (string, error) {
	var lines []chart.Line
	for _, search := range v.Searches {
		var points []Point
		for _, week := range v.Weeks[search] {
			points = append(points, Point{Window: week.Window, Figure: week.Share})
		}
		lines = append(lines, line(search, points))
	}
	return v.lines("shares", "Share of all searches' posts, by week", lines, true)
}

// TopicChart draws the topics that are now largest, without those that the query itself brings in.
func (v view) TopicChart(search string) (string, error) {
	tracks := slices.DeleteFunc(slices.Clone(v.Topics[search]), func(t Track) bool { return t.InQuery })
	slices.SortStableFunc(tracks, func(a, b Track) int { return cmp.Compare(b.Last().Figure.Value, a.Last().Figure.Value) })
	var lines []chart.Line
	for _, track := range tracks {
		lines = append(lines, line(track.Label, track.Points))
	}
	return v.lines("topics-"+search, search+": the largest topics, run by run", lines, true)
}

// EngagementChart draws likes and views. The other counts' medians are mostly 0.
func (v view) EngagementChart(search string, track Track) (string, error) {
	if track.Name != "likes" && track.Name != "views" {
		return "", nil
	}
	return v.lines(track.Name+"-"+search, search+": settled "+track.Label+", run by run", []chart.Line{line(track.Label, track.Points)}, false)
}

func (v view) lines(key, title string, lines []chart.Line, percent bool) (string, error) {
	lines = slices.DeleteFunc(lines, func(l chart.Line) bool {
		return len(slices.DeleteFunc(slices.Clone(l.Points), func(p chart.Point) bool { return math.IsNaN(p.Value) })) < 2
	})
	if len(lines) == 0 {
		return "", nil
	}
	return v.doc.Chart(key, title, func(title string) ([]byte, error) {
		return chart.Lines(title, lines[:min(len(lines), mostLines)], percent)
	})
}

// line plots each figure at the last day that it covers.
func line(label string, points []Point) chart.Line {
	l := chart.Line{Label: label}
	for _, p := range points {
		low, high := p.Figure.Bounds()
		point := chart.Point{Day: p.To - 1, Value: p.Figure.Value, Low: low, High: high}
		if !p.Figure.Known() {
			point.Value = math.NaN()
		}
		l.Points = append(l.Points, point)
	}
	return l
}

func (v view) Gaps(search string) []calendar.Window { return Gaps(v.Series[search]) }

func (v view) Spikes(search string) []calendar.Window {
	return stretches(v.Series[search], func(d Day) bool { return d.Spike })
}

func (v view) HasImported() bool {
	return slices.ContainsFunc(v.Runs, func(r Run) bool { return r.Imported })
}

// LastWeek is a ratio's newest known point, or nil.
func (view) LastWeek(ratio Ratio) *Point {
	for _, week := range slices.Backward(ratio.Weeks) {
		if week.Figure.Known() {
			return &week
		}
	}
	return nil
}

// Base is what a track's last point is set against.
func (view) Base(track Track) estimate.Estimate {
	if track.Base == nil {
		return estimate.Withhold("no earlier run")
	}
	return track.Base.Figure
}

func (v view) NewestFirst() []Run {
	runs := slices.Clone(v.Runs)
	slices.Reverse(runs)
	return runs
}

func (view) Final(runs []string) string { return runs[len(runs)-1] }
