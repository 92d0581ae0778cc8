// Package trendpage writes a study's trend up as a page with charts.
//
// It is a view: the findings and figures come ready-made, and it only chooses which of them there is room for.
package trendpage

import (
	"cmp"
	_ "embed"
	"slices"

	"xstudy/analyze/chart"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// File is the page's name in a study's reports.
const File = "trend.md"

// These limits keep the page of any study small enough to open. The CSV files have every figure.
const (
	// mostDetailed searches have their topics, languages and the rest drawn.
	mostDetailed = 6
	mostDays     = 91
	// mostPeriods is ten years of months.
	mostPeriods = 120
	mostPanels  = 12
	// The detailed searches divide mostGroupCharts among them.
	mostGroupCharts = 12
	mostTopicRows   = 30
	mostRuns        = 30
)

//go:embed trend.md.tmpl
var prose string

// Render returns trend.md, trend.html and their charts.
func Render(t *summary.Trend) (report.Files, error) {
	v := newView(t)
	err := v.doc.Write("trend", cmp.Or(t.Question, t.Study), prose, v)
	return v.doc.Files, err
}

// A view is a trend in the order in which the page tells it.
type view struct {
	*summary.Trend
	Findings report.Findings
	// Read runs from the first day that has a figure to the last.
	Read calendar.Window

	// searches are in the study's order.
	searches []*search
	events   []chart.Event
	doc      *report.Document
}

func newView(t *summary.Trend) *view {
	v := &view{Trend: t, Findings: t.Findings, events: report.Events(t.Events), doc: report.NewDocument()}
	v.Read = report.DaysRead(t)
	for _, name := range t.Searches {
		v.searches = append(v.searches, newSearch(v, name))
	}
	return v
}

// chosen returns the searches that there is room for. If some must go, those with findings stay.
func (v *view) chosen(most int) []*search {
	if len(v.searches) <= most {
		return v.searches
	}
	ranked := slices.Clone(v.searches)
	slices.SortStableFunc(ranked, func(a, b *search) int { return cmp.Compare(a.rank, b.rank) })
	return ranked[:most]
}

// Detailed are the searches whose topics and the rest are drawn.
func (v *view) Detailed() []*search { return v.chosen(mostDetailed) }

// Undetailed counts the other searches.
func (v *view) Undetailed() int { return len(v.searches) - len(v.Detailed()) }

// Imported reports whether any day comes from imported files.
func (v *view) Imported() bool {
	return slices.ContainsFunc(v.searches, func(s *search) bool { return s.imported(v.Read) })
}

// TopSpike is the most important spike, or nil.
func (v *view) TopSpike() *summary.Finding {
	at := slices.IndexFunc(v.Findings, func(f summary.Finding) bool { return f.Kind == summary.Spike })
	if at < 0 {
		return nil
	}
	return &v.Findings[at]
}

func (v *view) tag(name string) summary.Tag { return report.FindTag(v.Tags, name) }

// TagLanguage is the language of the posts that a topic's share is of, unless its label says otherwise.
func (v *view) TagLanguage() string {
	if len(v.Tags) == 0 {
		return ""
	}
	return v.Tags[0].Language
}

// A search is one search's days and periods.
type search struct {
	Name string

	view *view
	days []summary.Day
	// periods are the latest of the kind that the page draws, oldest first.
	periods []*summary.Period
	// rank is the place of the search's first finding.
	rank int
}

func newSearch(v *view, name string) *search {
	s := &search{Name: name, view: v}
	for _, day := range v.Series[name] {
		s.days = append(s.days, day.Day)
	}
	for i, period := range v.Periods[name] {
		if period.By == v.By {
			s.periods = append(s.periods, &v.Periods[name][i])
		}
	}
	s.periods = s.periods[max(0, len(s.periods)-mostPeriods):]
	s.rank = v.place(func(f summary.Finding) bool { return f.Search == name })
	return s
}

// place is the position of the first finding that passes a test, or the end of the list.
func (v *view) place(test func(summary.Finding) bool) int {
	at := slices.IndexFunc(v.Findings, test)
	if at < 0 {
		return len(v.Findings)
	}
	return at
}

func (s *search) imported(window calendar.Window) bool {
	return slices.ContainsFunc(summary.Within(s.days, window), func(d summary.Day) bool {
		return d.How == store.FromFiles
	})
}
