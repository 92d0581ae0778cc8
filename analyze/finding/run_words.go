package finding

import (
	_ "embed"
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

func wordRun[T any](name string, told T) string { return fill(runWords, name, told) }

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
