package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"regexp"
	"text/template"

	"xstudy/analyze/chart"
	"xstudy/analyze/estimate"
	"xstudy/analyze/page"
	"xstudy/queries/money"
)

// A Document gathers a page's charts while its template runs. Its methods that draw return the Markdown that shows the
// chart, which is empty where there is nothing to draw. Their keys must be safe in a file name.
type Document struct {
	Files      Files
	sparklines int
}

// NewDocument starts a report with no files.
func NewDocument() *Document { return &Document{Files: Files{}} }

// Timeline draws lines on one axis.
func (d *Document) Timeline(key, title string, unit chart.Unit, lines []chart.Line, events []chart.Event) string {
	if !anyMoves(lines) {
		return ""
	}
	return d.keep(key, title, chart.Timeline(title, unit, lines, events))
}

// Multiples draws a small chart for each panel.
func (d *Document) Multiples(key, title string, panels []chart.Panel, events []chart.Event) string {
	var lines []chart.Line
	for _, panel := range panels {
		lines = append(lines, panel.Line)
	}
	if !anyMoves(lines) {
		return ""
	}
	return d.keep(key, title, chart.Multiples(title, panels, events))
}

// anyMoves reports whether some line has more than one point.
func anyMoves(lines []chart.Line) bool {
	for _, line := range lines {
		if len(line.Points) > 1 {
			return true
		}
	}
	return false
}

// Bars draws figures side by side.
func (d *Document) Bars(key, title string, bars []chart.Bar) string {
	return d.keep(key, title, chart.Bars(title, bars))
}

// LogBars draws counts of very different sizes side by side.
func (d *Document) LogBars(key, title string, bars []chart.Bar) string {
	return d.keep(key, title, chart.LogBars(title, bars))
}

// Sparkline draws a line for a table.
func (d *Document) Sparkline(line chart.Line) Entry {
	d.sparklines++
	return Markup(d.keep(fmt.Sprint("spark-", d.sparklines), line.Label, chart.Sparkline(line)))
}

func (d *Document) keep(key, title string, svg []byte) string {
	if svg == nil {
		return ""
	}
	name := chartPrefix + key + ".svg"
	d.Files[name] = svg
	return fmt.Sprintf("![%s](%s)", page.Text(title), name)
}

//go:embed shared.md.tmpl
var shared string

var (
	blankLines = regexp.MustCompile(`\n{3,}`)
	// wrappedLine finds a line that goes on with the one before, and so starts no table row or list item.
	wrappedLine = regexp.MustCompile(`(.)\n *([^\n|-])`)
)

// tidy leaves one blank line between blocks, and puts each paragraph on one line, however its template was laid out.
func tidy(markdown []byte) []byte {
	markdown = blankLines.ReplaceAll(markdown, []byte("\n\n"))
	markdown = wrappedLine.ReplaceAll(markdown, []byte("$1 $2"))
	return append(bytes.TrimSpace(markdown), '\n')
}

// wordings are the functions that templates may call.
var wordings = template.FuncMap{
	"text":     page.Text,
	"code":     page.Code,
	"plural":   Plural,
	"span":     Span,
	"date":     Date,
	"language": Language,
	"postsIn":  PostsIn,
	"count":    Count[int],
	"credits":  func(c money.Credits) string { return Count(c).Of("credit") },
	"usd":      USD[float64],
	"number":   Rate[float64],
	"amount":   func(e estimate.Estimate) string { return Count(e).Full() },
	"rate":     func(e estimate.Estimate) string { return Rate(e).Full() },
	"percent":  func(e estimate.Estimate) string { return Percent(e).Full() },
}

// Write runs a template on a view into NAME.md, and makes NAME.html of that.
func (d *Document) Write[View any](name, title, source string, view View) error {
	prose, err := template.New(name).Funcs(wordings).Parse(source + shared)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := prose.Execute(&out, view); err != nil {
		return err
	}
	markdown := tidy(out.Bytes())
	d.Files[name+".md"] = markdown
	d.Files[name+".html"], err = page.HTML(title, markdown, d.Files)
	return err
}
