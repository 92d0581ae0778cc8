package memo

import (
	"fmt"
	"slices"

	"xstudy/analyze/chart"
	"xstudy/analyze/finding"
	"xstudy/analyze/page"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

// SearchTable gives each search's volume and how it moved.
func (v *view) SearchTable() string {
	table := report.NewTable(report.Words("Search"), report.Numbers("Posts a day"),
		report.Numbers("Share of all posts found"), report.Numbers("Last week against the one before"),
		report.Words("Over time"))
	for _, s := range v.Rated {
		var share, change, sparkline report.Entry
		if len(v.Rated) > 1 {
			share = report.Percent(s.VolumeShare).Entry()
		}
		if s.Latest.Change != nil {
			change = report.ChangeEntry(*s.Latest.Change)
		}
		if s.charted && len(v.Rated) > 1 {
			sparkline = v.doc.Sparkline(s.line())
		}
		perDay := report.Rate(s.Latest.PerDay).Entry()
		if s.Latest.Imported && s.Latest.PerDay.Known() {
			perDay = report.Text(s.PerDay())
		}
		table.Add(report.Text(s.Name), perDay, share, change, sparkline)
	}
	return table.String()
}

// PerDay words the search's rate.
func (s *search) PerDay() string {
	rate := report.Rate(s.Latest.PerDay).Full()
	if s.Latest.Imported {
		return "at least " + rate
	}
	return rate
}

// byWeek reports whether the run has too many days to draw each one.
func (v *view) byWeek() bool {
	const mostDays = 200
	return v.Read.Days() > mostDays
}

// line draws the search's posts a day.
func (s *search) line() chart.Line {
	line := report.DailyLine(s.Name, s.Latest.Days)
	if s.view.byWeek() {
		line = s.weeklyLine()
	}
	line.Marks = s.view.Findings.Marks(s.Name)
	return line
}

// weeklyLine averages each week over its whole days.
func (s *search) weeklyLine() chart.Line {
	line := chart.Line{Label: s.Name}
	for week := range calendar.Week.Periods(s.Latest.Window) {
		days := slices.Clone(summary.Within(s.Latest.Days, week))
		days = slices.DeleteFunc(days, func(d summary.Day) bool { return !d.Whole() })
		if len(days) == 0 {
			continue
		}
		total, whole := summary.TotalOf(s.Latest.Days, week)
		point := report.Rate(total.Per(float64(len(days)))).Point(s.Name, week)
		point.Partial = !whole
		line.Points = append(line.Points, point)
	}
	return line
}

// VolumeChart draws the searches' posts a day.
func (v *view) VolumeChart() string {
	var lines []chart.Line
	for _, s := range report.First(v.Rated, chart.MostLines) {
		lines = append(lines, s.line())
	}
	title := "Posts a day"
	switch {
	case len(v.Rated) == 1:
		title = v.Rated[0].Name + ": posts a day"
	case len(v.Rated) > len(lines):
		title += fmt.Sprintf(", for the first %d searches", len(lines))
	}
	if v.byWeek() {
		title += ", averaged by week"
	}
	return v.doc.Timeline("volume", title, chart.Number, lines, report.Events(v.Method.Events))
}

// Movement says how the search's last week compares with the one before, or is empty if they cannot be compared.
func (s *search) Movement() string {
	change := s.Latest.Change
	if change == nil || !change.Ratio.Known() {
		return ""
	}
	return finding.Sentence(s.Name, *change)
}

// Sampled words the search's posts and their authors.
func (s *search) Sampled() string {
	posts := report.Plural(s.Posts, "post")
	if s.Latest != nil && s.Top != nil {
		posts += " (Latest and Top together)"
	}
	if !s.Authors.Known() {
		return posts
	}
	return posts + " from " + report.Count(s.Authors).Of("account")
}

// A ratio is one search's volume against another's, with the two samples behind it.
type ratio struct {
	summary.Ratio
	// Above and Below are set where each sample's own span gives a different answer, which deserves a warning.
	Above, Below *summary.Latest
}

// RatioList gives the ratios that the study asks for.
func (v *view) RatioList() []ratio {
	var all []ratio
	for _, r := range v.Ratios {
		one := ratio{Ratio: r}
		if r.SpanRatio.Known() && (v.NewestFirst() || v.Cost.Estimated) {
			one.Above = v.Searches[r.Of].Latest
			one.Below = v.Searches[r.To].Latest
		}
		all = append(all, one)
	}
	return all
}

// DroppedTable says how many posts each filter left out of each search.
func (v *view) DroppedTable() string {
	table := report.NewTable(report.Words("Search"), report.Words("Filter"), report.Numbers("Posts left out"))
	for _, s := range v.Found {
		for _, dropped := range s.Dropped {
			filter := report.Markup(page.Code(dropped.Filter))
			table.Add(report.Text(s.Name), filter, report.Count(dropped.Posts).Entry())
		}
	}
	return table.String()
}
