package finding

import (
	_ "embed"
	"math"
	"strings"
	"text/template"

	"xstudy/analyze/estimate"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

//go:embed overtime.tmpl
var overTimeSource string

var overTimeWords = template.Must(template.New("").Funcs(template.FuncMap{
	"dates":    report.Span,
	"day":      report.Date,
	"whole":    func(count float64) string { return report.Decimal(count, 0) },
	"daily":    wordDaily,
	"share":    wordPooled,
	"language": report.Language,
	"postsIn":  report.PostsIn,
	"joint":    joint,
}).Parse(overTimeSource))

// A statement is all that the wording of one finding over time may draw on.
type statement struct {
	summary.Finding
	// Earlier and Later are the days behind Before and After, and Peak is a spike's busiest day.
	Earlier, Later, Peak calendar.Window
	Change               summary.Change
	Tag                  summary.Tag
	Events               []summary.Event
	// Imported is set where volumes are only the least that there were, and Late where some days were read late.
	Imported, Late bool
	// FewAccounts is set where most of the move is owed to busy accounts.
	FewAccounts bool
	// Pooled are a shift's figures before and after, and PerAccount the same with each account counting once.
	Pooled, PerAccount [2]pooled
	// Burst is set where one period makes up much of a share's rise.
	Burst *burst
	// Topics are the labels of the tags that rose with a spike.
	Topics []string
}

func word(name string, s statement) string { return fill(overTimeWords, name, s) }

// fill gives the text of one template. White space in it is free.
func fill[T any](words *template.Template, name string, told T) string {
	var text strings.Builder
	err := words.ExecuteTemplate(&text, name, told)
	if err != nil {
		panic(err) // The templates are fixed, and read only plain fields.
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// Rose and Fell go by the two volumes, as they are shown.
func (s statement) Rose() bool { return math.Round(s.After.Value) > math.Round(s.Before.Value) }

func (s statement) Fell() bool { return math.Round(s.After.Value) < math.Round(s.Before.Value) }

// Sampled reports whether either volume is an estimate.
func (s statement) Sampled() bool {
	return inexact(s.Before) || inexact(s.After) || inexact(s.Change.Ratio)
}

// Move is the size of the change, as a percentage of Before. It is empty if Before is 0.
func (s statement) Move() string {
	if s.Before.Value == 0 {
		return ""
	}
	return wordPercent(math.Abs(s.After.Value/s.Before.Value - 1))
}

// MoveRange is the sampling interval of a change's ratio, or empty if the ratio is exact.
func (s statement) MoveRange() string {
	if !inexact(s.Change.Ratio) {
		return ""
	}
	low, high := s.Change.Ratio.Bounds()
	growth := func(ratio float64) string { return report.Growth(estimate.Estimate{Value: ratio}).String() }
	return growth(low) + " to " + growth(high)
}

// Detectable is the least rise that would have been unusual.
func (s statement) Detectable() string { return wordPercent(s.Change.Detectable - 1) }

func inexact(e estimate.Estimate) bool {
	low, high := e.Bounds()
	return high > low
}

func wordPercent(fraction float64) string {
	if fraction > 0 && fraction < 0.0095 || fraction > 0.995 && fraction < 1 {
		return report.Decimal(100*fraction, 1) + "%"
	}
	return report.Decimal(100*fraction, 0) + "%"
}

func wordShare(share estimate.Estimate) string {
	if !share.Known() {
		return "very few"
	}
	return wordPercent(share.Value)
}

func wordPooled(share pooled) string {
	const leastShown = 0.0005
	if share.Rough && share.Known() && share.Value < leastShown {
		return "roughly 0%"
	}
	if share.Rough {
		return "roughly " + wordShare(share.Estimate)
	}
	return wordShare(share.Estimate)
}

func wordDaily(count float64) string {
	if count < 10 && count != math.Round(count) {
		return report.Decimal(count, 1)
	}
	return report.Decimal(count, 0)
}
