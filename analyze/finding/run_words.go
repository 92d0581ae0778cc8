package finding

import (
	_ "embed"
	"strings"
	"text/template"

	"xstudy/analyze/estimate"
	"xstudy/analyze/report"
)

//go:embed run.tmpl
var runSource string

var runWords = template.Must(template.New("").Funcs(template.FuncMap{
	"dates":    report.Span,
	"plural":   report.Plural,
	"count":    report.Count[float64],
	"share":    wordShare,
	"bracket":  wordShareRange,
	"figure":   func(e estimate.Estimate) string { return report.Rate(e).Full() },
	"median":   report.Count[estimate.Estimate],
	"days":     func(days float64) string { return report.Rate(days).Of("day") },
	"language": report.Language,
	"postsIn":  report.PostsIn,
	"joint":    joint,
}).Parse(runSource))

// wordRun fills in one of the templates about a whole run. White space in them is free.
func wordRun[T any](name string, told T) string {
	var text strings.Builder
	if err := runWords.ExecuteTemplate(&text, name, told); err != nil {
		panic(err) // The templates are fixed, and read only plain fields.
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// wordShareRange is a share's interval in brackets, after a space. It is empty for an exact share.
func wordShareRange(share estimate.Estimate) string {
	if !inexact(share) {
		return ""
	}
	low, high := share.Bounds()
	return " (" + wordPercent(low) + " to " + wordPercent(high) + ")"
}

// joint is what stands before an item of a list.
func joint(index, length int) string {
	switch index {
	case 0:
		return ""
	case length - 1:
		return " and "
	}
	return ", "
}
