package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"xstudy/analyze/chart"
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/money"
)

// A Figure is an estimate with the way to word its numbers.
type Figure struct {
	estimate.Estimate
	word func(float64) string
}

// Count words a count. Like the other wordings it takes a number, a summary.Number, an estimate or a share,
// because templates have no overloading.
func Count(x any) Figure { return figure(x, wordCount) }

// Rate words posts a day, or days.
func Rate(x any) Figure { return figure(x, wordRate) }

// Times words a ratio.
func Times(x any) Figure { return figure(x, func(v float64) string { return wordRate(v) + "×" }) }

// Percent words a fraction.
func Percent(x any) Figure {
	f, places := figure(x, nil), 1
	// A share that was rounded to whole percentages must not look more exact than it is.
	if low, high := f.Bounds(); !math.IsNaN(low+high) && wholePercent(f.Value) && wholePercent(low) && wholePercent(high) {
		places = 0
	}
	f.word = func(v float64) string { return Decimal(100*v, places) + "%" }
	return f
}

// USD words dollars.
func USD(x any) Figure { return figure(x, money.Dollars) }

func wholePercent(v float64) bool { return estimate.Round(100*v) == math.Round(100*v) }

func figure(x any, word func(float64) string) Figure {
	f := Figure{word: word}
	switch x := x.(type) {
	case estimate.Estimate:
		f.Estimate = x
	case summary.Share:
		f.Estimate = x.Estimate
	case summary.Number:
		f.Value, f.Withheld = x.Value, x.Withheld
	case float64:
		f.Value = x
	case int:
		f.Value = float64(x)
	case int64:
		f.Value = float64(x)
	case money.Credits:
		f.Value = float64(x)
	default:
		panic(fmt.Sprintf("report: %T is not a figure", x))
	}
	return f
}

var english = message.NewPrinter(language.English)

// Decimal writes a number with commas between thousands, whatever the locale.
func Decimal(v float64, places int) string { return english.Sprintf("%.*f", places, v) }

func wordCount(v float64) string {
	if v < 100 && v != math.Round(v) {
		return Decimal(v, 1)
	}
	return Decimal(v, 0)
}

func wordRate(v float64) string {
	switch {
	case v == math.Round(v) || v >= 1000:
		return Decimal(v, 0)
	case v >= 2:
		return Decimal(v, 1)
	}
	return Decimal(v, max(2, 1-int(math.Floor(math.Log10(v)))))
}

// String is the value, or in a few words why there is none.
func (f Figure) String() string {
	switch {
	case f.Known():
		return f.word(f.Value)
	case f.Withheld == summary.NoPosts || f.Withheld == summary.NotInData:
		return f.Withheld
	case strings.HasPrefix(f.Withheld, "needs"):
		return "too few posts"
	case strings.Contains(f.Withheld, "authors") || strings.Contains(f.Withheld, "withheld"):
		return "withheld"
	}
	// "None" would read as zero.
	return "no figure"
}

// interval words the bounds that there are, or is empty.
func (f Figure) interval() string {
	switch {
	case !f.Known() || f.Low == nil && f.High == nil:
		return ""
	case f.Low == nil:
		return "up to " + f.word(*f.High)
	case f.High == nil:
		return "from " + f.word(*f.Low)
	}
	return f.word(*f.Low) + " to " + f.word(*f.High)
}

// Full is the value with its interval in brackets.
func (f Figure) Full() string {
	if interval := f.interval(); interval != "" {
		return fmt.Sprintf("%s (%s)", f, interval)
	}
	return f.String()
}

// Of is the value with its noun, as in "1 day" and "2.5 days".
func (f Figure) Of(noun string) string {
	if f.String() != "1" {
		noun += "s"
	}
	return f.String() + " " + noun
}

// Range is the figure as a row of a chart.
func (f Figure) Range(label string) chart.Range {
	low, high := f.Bounds()
	return chart.Range{Label: label, Value: f.Value, Low: low, High: high, Text: f.String()}
}

// Cells are an estimate's value, low, high and withheld columns in a CSV table.
func Cells(e estimate.Estimate) []string {
	if !e.Known() {
		return []string{"", "", "", e.Withheld}
	}
	return []string{Cell(&e.Value), Cell(e.Low), Cell(e.High), ""}
}

// Cell is a number in a CSV table, or empty for none.
func Cell(v *float64) string {
	if v == nil {
		return ""
	}
	return strconv.FormatFloat(*v, 'f', -1, 64)
}

// Bar is a day as a chart draws it.
func Bar(day summary.Day) chart.Bar {
	bar := chart.Bar{Day: day.Date, Style: chart.Missing, Late: day.Late()}
	if day.Posts != nil {
		bar.Posts = *day.Posts
		bar.Style = map[store.How]chart.Style{store.Counted: chart.Counted, store.Sampled: chart.Sampled, store.PartlyRead: chart.Partial}[day.How]
	}
	return bar
}
