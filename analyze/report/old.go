package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"text/template"

	"xstudy/analyze/chart"
	"xstudy/analyze/page"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
)

// Chart serves the old trend page.
func (d *Document) Chart(key, title string, draw func(title string) ([]byte, error)) (string, error) {
	svg, err := draw(title)
	return d.keep(key, title, svg), err
}

//go:embed change.md.tmpl
var sharedProse string

func old(word func(float64) string) func(any) Figure {
	return func(x any) Figure { return Figure{Estimate: estimateOf(x), word: word} }
}

// Render serves the old trend page.
func Render[T any](d *Document, name, title, source string, data T) error {
	prose, err := template.New(name).Funcs(template.FuncMap{
		"text": page.Text, "code": page.Code, "plural": Plural, "dates": Dates,
		"language": Language, "codes": fmt.Sprint, "last": func(i, n int) bool { return i == n-1 }, "times": old(wordRate), "count": old(wordCount), "rate": old(wordRate), "usd": old(USD(0).word),
		"percent": func(x any) Figure { return Percent(estimateOf(x)) },
	}).Parse(sharedProse + source)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := prose.Execute(&out, data); err != nil {
		return err
	}
	d.Files[name+".md"] = out.Bytes()
	d.Files[name+".html"], err = page.HTML(title, out.Bytes(), d.Files)
	return err
}

// Bar serves the old trend page.
func Bar(day summary.Day) chart.Bar {
	bar := chart.Bar{Day: day.Date, Style: chart.Missing, Late: day.Late()}
	if day.Posts != nil {
		bar.Posts = *day.Posts
		bar.Style = map[store.How]chart.Style{store.Counted: chart.Counted, store.Sampled: chart.Sampled, store.PartlyRead: chart.Partial}[day.How]
	}
	return bar
}
