package memo

import (
	"slices"

	"xstudy/analyze/chart"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

// These limits keep the memo of any study small enough to open. summary.json has every figure.
const (
	// mostCharted searches have charts of their own.
	mostCharted = chart.MostLines
	// The searches divide mostTopicRows among them, and each gets at least fewestTopicRows.
	mostTopicRows   = 600
	fewestTopicRows = 10
	mostBars        = 12
	// mostNamed is the longest list of names in a sentence.
	mostNamed = 12
)

// A view is the summary in the order in which the memo tells it.
type view struct {
	*summary.Summary
	Findings report.Findings
	// Found are the searches in the study's order, and Rated those that have a Latest sample.
	Found, Rated []*search
	// Described are the searches that give more than their volume.
	Described []*search
	Accounts  []account
	// Read is the days that the Latest samples touch.
	Read calendar.Window

	doc *report.Document
}

type search struct {
	*summary.Search
	Name string

	view    *view
	charted bool
}

func newView(s *summary.Summary) *view {
	v := &view{Summary: s, Findings: s.Findings, doc: report.NewDocument()}
	var read []calendar.Day
	for i, name := range s.Method.Searches {
		found := &search{Search: s.Searches[name], Name: name, view: v, charted: i < mostCharted}
		v.Found = append(v.Found, found)
		if found.Posts > 0 && found.Withheld == "" {
			v.Described = append(v.Described, found)
		}
		if found.Latest == nil {
			continue
		}
		v.Rated = append(v.Rated, found)
		if found.Latest.Window.Days() > 0 {
			read = append(read, found.Latest.Window.From, found.Latest.Window.To)
		}
	}
	if len(read) > 0 {
		v.Read = calendar.Window{From: slices.Min(read), To: slices.Max(read)}
	}
	for _, handle := range s.Method.Organizations {
		v.Accounts = append(v.Accounts, account{s.Organizations[handle], handle, v})
	}
	return v
}

// Heading names the search above its part of a section. A study of one search needs none.
func (s *search) Heading() string {
	if len(s.view.Found) == 1 {
		return ""
	}
	return s.Name
}

// Incomplete lists the first of the samples that lack something that was asked for.
func (v *view) Incomplete() []summary.Reading {
	const most = 5
	cut := slices.DeleteFunc(slices.Clone(v.Method.Samples), func(r summary.Reading) bool { return r.Stop.Whole() })
	return report.First(cut, most)
}
