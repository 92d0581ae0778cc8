package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/queries/money"
)

// A Quantity is a number, or one of the forms in which a summary holds a figure.
type Quantity interface {
	int | int64 | float64 | money.Credits | summary.Number | summary.Share | estimate.Estimate
}

// A Figure is an estimate with the way to word its numbers.
type Figure struct {
	estimate.Estimate
	word func(float64) string
}

// Count words a count.
func Count[T Quantity](x T) Figure { return Figure{estimateOf(x), wordCount} }

// Rate words posts a day, days or a ratio.
func Rate[T Quantity](x T) Figure { return Figure{estimateOf(x), wordRate} }

// USD words dollars.
func USD[T Quantity](x T) Figure { return Figure{estimateOf(x), money.Dollars} }

// Percent words a fraction. One that was rounded to whole percentages does not look more exact than it is.
func Percent[T Quantity](x T) Figure {
	share := estimateOf(x)
	low, high := share.Bounds()
	places := 1
	if wholePercent(share.Value) && wholePercent(low) && wholePercent(high) {
		places = 0
	}
	return Figure{share, func(v float64) string { return Decimal(100*v, places) + "%" }}
}

// Growth words a ratio as a change, such as +61%.
func Growth(ratio estimate.Estimate) Figure {
	return Figure{ratio, func(v float64) string {
		percent := math.Round(100 * (v - 1))
		switch {
		case percent > 0:
			return "+" + Decimal(percent, 0) + "%"
		case percent < 0:
			return "−" + Decimal(-percent, 0) + "%"
		}
		return "0%"
	}}
}

func wholePercent(v float64) bool { return estimate.Round(100*v) == math.Round(100*v) }

func estimateOf[T Quantity](x T) estimate.Estimate {
	switch x := any(x).(type) {
	case estimate.Estimate:
		return x
	case summary.Share:
		return x.Estimate
	case summary.Number:
		return estimate.Estimate{Value: x.Value, Withheld: x.Withheld}
	case int:
		return estimate.Estimate{Value: float64(x)}
	case int64:
		return estimate.Estimate{Value: float64(x)}
	case money.Credits:
		return estimate.Estimate{Value: float64(x)}
	}
	return estimate.Estimate{Value: any(x).(float64)}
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
	switch f.Withheld {
	case "":
		return f.word(f.Value)
	case estimate.NoPosts, estimate.NotInData, estimate.FewPosts:
		return f.Withheld
	case estimate.FewAuthors, estimate.Revealing:
		return "withheld"
	}
	// "None" would read as zero.
	return "no figure"
}

// interval words the bounds that there are. It is empty for an exact figure.
func (f Figure) interval() string {
	switch {
	case !f.Known() || f.Low == nil && f.High == nil:
		return ""
	case f.Low == nil:
		return "up to " + f.word(*f.High)
	case f.High == nil:
		return "from " + f.word(*f.Low)
	case f.word(*f.Low) == f.word(*f.High):
		return ""
	}
	return f.word(*f.Low) + " to " + f.word(*f.High)
}

// Full is the value, with its interval in brackets unless it is exact.
func (f Figure) Full() string {
	interval := f.interval()
	if interval == "" {
		return f.String()
	}
	return fmt.Sprintf("%s (%s)", f, interval)
}

// Of is the value with its noun, as in "1 day" and "2.5 days".
func (f Figure) Of(noun string) string {
	switch {
	case f.String() == "1":
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return f.String() + " " + noun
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
