package report

import (
	"cmp"
	"fmt"
	"slices"

	"xstudy/analyze/chart"
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// Findings are a page's findings, most important first.
type Findings []summary.Finding

const (
	mostLeading = 5
	mostListed  = 25
)

// Leading are those that open the page.
func (f Findings) Leading() Findings { return First(f, mostLeading) }

// More are those that are listed further down.
func (f Findings) More() Findings { return First(f, mostListed)[len(f.Leading()):] }

// Unlisted counts those that the page has no room for.
func (f Findings) Unlisted() int { return max(0, len(f)-mostListed) }

// Marks are a search's spikes and steps, for a chart.
func (f Findings) Marks(search string) []chart.Mark {
	var marks []chart.Mark
	for _, found := range f {
		switch {
		case found.Search != search:
		case found.Kind == summary.Spike:
			marks = append(marks, chart.Mark{Kind: chart.Spike, Day: found.From, Title: found.Text})
		case found.Kind == summary.Step:
			marks = append(marks, chart.Mark{Kind: chart.Step, Day: found.From, Title: found.Text})
		}
	}
	return marks
}

// Events are a study's events for a chart, oldest first.
func Events(events []summary.Event) []chart.Event {
	var all []chart.Event
	for _, event := range events {
		all = append(all, chart.Event{Day: event.Date, Label: event.Label})
	}
	slices.SortStableFunc(all, func(a, b chart.Event) int { return cmp.Compare(a.Day, b.Day) })
	return all
}

// bounds gives the value in place of a bound that is absent.
func (f Figure) bounds() (low, high float64) {
	return *cmp.Or(f.Low, &f.Value), *cmp.Or(f.High, &f.Value)
}

// Bar is the figure as a bar of a chart.
func (f Figure) Bar(label string) chart.Bar {
	low, high := f.bounds()
	title := label + ": " + f.Full()
	return chart.Bar{Label: label, Value: f.Value, Low: low, High: high, Text: f.String(), Title: title}
}

// Point is the figure as a point of a line.
func (f Figure) Point(label string, days calendar.Window) chart.Point {
	low, high := f.bounds()
	title := fmt.Sprintf("%s, %s: %s", label, Span(days), f.Full())
	return chart.Point{Window: days, Value: f.Value, Low: low, High: high, Title: title}
}

// DaysRead runs from a trend's first day that has a figure to its last. It is the zero Window if there is none.
func DaysRead(t *summary.Trend) calendar.Window {
	var read []calendar.Day
	for _, days := range t.Series {
		for _, day := range days {
			if day.Posts != nil {
				read = append(read, day.Date)
			}
		}
	}
	if len(read) == 0 {
		return calendar.Window{}
	}
	return calendar.Window{From: slices.Min(read), To: slices.Max(read) + 1}
}

// DailyLine draws a search's posts by day. A missing day is a gap.
func DailyLine(search string, days []summary.Day) chart.Line {
	line := chart.Line{Label: search}
	for _, day := range days {
		if day.Posts == nil {
			continue
		}
		posts := Count(estimate.Estimate{Value: *day.Posts, Low: day.Low, High: day.High})
		point := posts.Point(search, calendar.Window{From: day.Date, To: day.Date + 1})
		point.Partial = day.How == store.PartlyRead
		if point.Partial || day.How == store.FromFiles {
			point.Title += " or more"
		}
		point.Title += fmt.Sprintf(" (%s)", day.How)
		if day.Late() {
			point.Title += ", read over a month late"
		}
		line.Points = append(line.Points, point)
	}
	return line
}

// ChangeEntry says how volume moved, and whether that is unusual for the search.
func ChangeEntry(change summary.Change) Entry {
	if !change.Ratio.Known() || change.Days == 0 {
		return Filler("no figure")
	}
	growth := Growth(change.Ratio).Full()
	switch change.Verdict {
	case summary.Up, summary.Down:
		return Markup(growth + " **unusual**")
	case summary.Unclear:
		return Markup(growth + " *not unusual*")
	}
	return Markup(growth + " *too little data*")
}

// A Section is what a page shows of one search under one heading.
type Section struct {
	// Search is empty in a study of one search, which needs no subheadings.
	Search string
	// Blocks are paragraphs, tables and charts, in Markdown.
	Blocks []string
}

// AddSection appends a search's section, unless all its blocks are empty. searches is how many the study has.
func AddSection(sections []Section, search string, searches int, blocks ...string) []Section {
	blocks = slices.DeleteFunc(blocks, func(block string) bool { return block == "" })
	if len(blocks) == 0 {
		return sections
	}
	if searches == 1 {
		search = ""
	}
	return append(sections, Section{search, blocks})
}
