package trendpage

import (
	"fmt"
	"net/url"
	"slices"

	"xstudy/analyze/chart"
	"xstudy/analyze/page"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// Compared is the newest of the searches' changes, whose days head their table.
func (v *view) Compared() summary.Change {
	var newest summary.Change
	for _, name := range v.Searches {
		change := v.Changes[name]
		if change.Period.To > newest.Period.To {
			newest = change
		}
	}
	return newest
}

// Unjudged reports whether some search's change has too little behind it to be called usual or unusual.
func (v *view) Unjudged() bool {
	return slices.ContainsFunc(v.Searches, func(name string) bool {
		return v.Changes[name].Verdict == summary.TooLittle
	})
}

// SearchTable gives each search's latest volume and how it moved.
func (v *view) SearchTable() string {
	const mostSparklines = 20
	compared := v.Compared()
	table := report.NewTable(report.Words("Search"), report.Numbers("Posts a day"),
		report.Numbers(fmt.Sprintf("Against the %d days before", compared.Days)), report.Words("Over time"))
	drawn := v.chosen(mostSparklines)
	for _, s := range v.searches {
		var sparkline report.Entry
		if slices.Contains(drawn, s) {
			sparkline = v.doc.Sparkline(s.wholeLine())
		}
		table.Add(report.Text(s.label()), s.perDay(compared.Period), report.ChangeEntry(v.Changes[s.Name]), sparkline)
	}
	return table.String()
}

// label names the search in a table.
func (s *search) label() string {
	if slices.Contains(s.view.Retired, s.Name) {
		return s.Name + " (no longer in the study)"
	}
	return s.Name
}

// perDay words the search's latest volume, with its days if they are not the table's.
func (s *search) perDay(usual calendar.Window) report.Entry {
	change := s.view.Changes[s.Name]
	if change.Period.Days() == 0 || !change.After.Known() {
		return report.Entry{}
	}
	text := report.Rate(change.After).String()
	total, _ := summary.TotalOf(s.days, change.Period)
	switch {
	case s.imported(change.Period):
		text = "at least " + text
	case total.Variance > 0:
		text = "about " + text
	}
	if change.Period != usual {
		text += ", " + report.Span(change.Period)
	}
	return report.Text(text)
}

// wholeLine is the search's whole history, by the day if that is short.
func (s *search) wholeLine() chart.Line {
	if s.view.Read.Days() <= mostDays {
		return s.dailyLine()
	}
	return s.periodLine()
}

func (s *search) dailyLine() chart.Line {
	recent := calendar.Window{From: s.view.Read.To - mostDays, To: s.view.Read.To}
	line := report.DailyLine(s.Name, summary.Within(s.days, recent))
	line.Marks = slices.Concat(s.breaks(), s.view.Findings.Marks(s.Name))
	return line
}

func (s *search) periodLine() chart.Line {
	line := s.track(summary.Posts, "").line(s.Name)
	line.Marks = append(line.Marks, s.view.Findings.Marks(s.Name)...)
	return line
}

// MovedTable gives the topics of the leading findings about topics.
func (v *view) MovedTable() string {
	const mostRows = 5
	table := report.NewTable(report.Words("Topic"), report.Numbers("Share before"), report.Numbers("Share after"),
		report.Words("Over time"))
	moved := slices.DeleteFunc(slices.Clone(v.Findings), func(f summary.Finding) bool {
		return f.Kind != summary.TopicChange || !slices.Contains(v.Searches, f.Search)
	})
	for _, f := range report.First(moved, mostRows) {
		label := report.TopicLabel(v.tag(f.Name), v.TagLanguage())
		if len(v.searches) > 1 {
			label += ", in " + f.Search
		}
		line := v.searches[slices.Index(v.Searches, f.Search)].track(summary.TagShare, f.Name).line(label)
		name := report.Markup(fmt.Sprintf("%s *around %s*", page.Text(label), report.Date(f.From)))
		table.Add(name, report.Percent(f.Before).Entry(), report.Percent(f.After).Entry(), v.doc.Sparkline(line))
	}
	return table.String()
}

// VolumeCharts draws the searches' posts by the day and by the period. The one that shows the whole history is first.
func (v *view) VolumeCharts() []string {
	const fewestPeriods = 4
	var days, periods []chart.Line
	longest := 0
	for _, s := range v.chosen(chart.MostLines) {
		days = append(days, s.dailyLine())
		periods = append(periods, s.periodLine())
		longest = max(longest, len(s.periods))
	}
	title := "Posts a day"
	switch {
	case len(v.searches) == 1:
		title = v.Searches[0] + ": posts a day"
	case len(v.searches) > chart.MostLines:
		title += fmt.Sprintf(", for %d of the %d searches", chart.MostLines, len(v.searches))
	}
	byPeriod := ""
	if longest >= fewestPeriods {
		averaged := fmt.Sprintf("%s, averaged by %s", title, v.By)
		byPeriod = v.doc.Timeline("posts", averaged, chart.Number, periods, v.events)
	}
	if v.Read.Days() <= mostDays {
		return []string{v.doc.Timeline("daily", title, chart.Number, days, v.events), byPeriod}
	}
	title += fmt.Sprintf(", in the last %d weeks", mostDays/summary.Week)
	return []string{byPeriod, v.doc.Timeline("daily", title, chart.Number, days, v.events)}
}

// ShareChart draws each search's part of all the searches' posts.
func (v *view) ShareChart() string {
	if len(v.searches) < 2 {
		return ""
	}
	var lines []chart.Line
	for _, s := range v.chosen(chart.MostLines) {
		lines = append(lines, s.track(summary.PostsShare, "").line(s.Name))
	}
	title := fmt.Sprintf("Share of all the searches' posts, by %s", v.By)
	return v.doc.Timeline("shares", title, chart.Share, lines, v.events)
}

// RatioChart draws the ratios that the study asks for.
func (v *view) RatioChart() string {
	var panels []chart.Panel
	for _, s := range v.searches {
		for _, t := range report.First(s.tracks(summary.PostsRatio), mostPanels-len(panels)) {
			panels = append(panels, t.panel(s.Name+" ÷ "+t.name))
		}
	}
	title := fmt.Sprintf("One search's posts divided by another's, by %s", v.By)
	return v.doc.Multiples("ratios", title, panels, v.events)
}

// BreakTable lists the latest days across which nothing is compared.
func (v *view) BreakTable() string {
	const mostRows = 20
	table := report.NewTable(report.Words("From"), report.Words("Search"), report.Words("Topic"), report.Words("Why"))
	for _, b := range v.Breaks[max(0, len(v.Breaks)-mostRows):] {
		table.Add(report.Text(report.Date(b.Date)), report.Text(b.Search),
			report.Text(v.tag(b.Tag).Label), report.Text(string(b.Cause)))
	}
	return table.String()
}

// GapTable lists the days of each search that have no figure, newest first.
func (v *view) GapTable() string {
	const mostGaps = 6
	table := report.NewTable(report.Words("Search"), report.Words("Days that were not read"))
	for _, s := range v.searches {
		var gaps []string
		for _, gap := range slices.Backward(s.gaps()) {
			gaps = append(gaps, report.Dates(gap))
		}
		table.Add(report.Text(s.Name), report.Text(report.List(gaps, mostGaps)))
	}
	return table.String()
}

func (s *search) gaps() []calendar.Window {
	var gaps []calendar.Window
	for _, day := range s.days {
		switch {
		case day.Posts != nil:
		case len(gaps) > 0 && gaps[len(gaps)-1].To == day.Date:
			gaps[len(gaps)-1].To++
		default:
			gaps = append(gaps, calendar.Window{From: day.Date, To: day.Date + 1})
		}
	}
	return gaps
}

// RunTable lists the latest runs, newest first.
func (v *view) RunTable() string {
	table := report.NewTable(report.Words("Run"), report.Words("Days"), report.Words("Status"), report.Numbers("Cost"))
	for _, run := range slices.Backward(v.Runs[v.EarlierRuns():]) {
		name := report.Text(run.ID)
		if run.HasMemo {
			name = report.Markup(fmt.Sprintf("[%s](%s/memo.md)", page.Text(run.ID), url.PathEscape(run.ID)))
		}
		var days report.Entry
		if run.Window.Days() > 0 {
			days = report.Text(report.Dates(run.Window))
		}
		cost := report.USD(run.USD).Entry()
		if run.Imported {
			cost = report.Text("imported")
		}
		status := report.Text(string(run.Status))
		if run.Status == store.Complete {
			status = report.Filler(string(run.Status))
		}
		table.Add(name, days, status, cost)
	}
	return table.String()
}

// EarlierRuns counts the runs that the table has no room for.
func (v *view) EarlierRuns() int { return max(0, len(v.Runs)-mostRuns) }
