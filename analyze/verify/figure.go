package verify

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A unit keeps a figure from passing on an unrelated number of another sort.
type unit uint8

const (
	plain unit = iota
	fraction
	dollars
	multiple
	otherCurrency
)

// A figure is a number as a sentence spells it.
type figure struct {
	text string
	unit unit
	// value is in whole units, and step is the place to which it was rounded.
	value, step float64
	// scale is what the suffix multiplies by. hedged is set after "about" and its like.
	scale  float64
	hedged bool
}

var (
	// footnoteMarks go before NFKC, which would make digits of them.
	footnoteMarks = regexp.MustCompile(`[⁰¹²³⁴-⁹]+|<sup>\d{1,2}</sup>|\[\^[^\]]*\]|\[\d{1,2}\]`)
	notFigures    = regexp.MustCompile(`(?i)^[\s>#+-]*(?:\(?\d{1,2}(?:\.\d{1,2})*[.)])\s|^#+ \d{1,2}(?:\.\d{1,2})* |https?://\S+|\]\([^)\s]*\)|\b(?:table|figure|fig\.|section|step) \d{1,2}(?:[:.]?\s|$)|\b\d+(?:\.\d+){2,}|\d\d:\d\d(?::\d\d)?z?`)
	// spelling finds a name whole, so that its digits are passed over, or else a number with what stands around it.
	spelling = regexp.MustCompile(`(?i)(about |around |roughly |nearly |some |[~≈] ?)?(us\$ ?|usd ?|[$€£¥] ?)?` +
		`(\d{1,3}(?:,\d{3})+\b(?:\.\d+)?|\d+(?:\.\d+)?|\B\.\d+)` +
		`(?:(k|m|bn?)\b|[ -](thousand|million|billion)\b)?` +
		`(?: ?([%×¢])|(x)\b|[ -]?(percentage points?|per ?cent|pp|cents?|dollars?|usd|times|fold|(?:st|nd|rd|th)[ -]percentile)\b|([a-z]\w*))?` +
		`|[a-z](?:[a-z0-9_]|-\d+(?:\.\d+)?|\.\d)*`)
	rangeJoint = regexp.MustCompile(`(?i)^(?: ?[-–—] ?| to | and )$`)
	unitWord   = regexp.MustCompile(`(?i)^(?:[dhs]|[g-z][a-z]{2,}|days?|accounts?|authors?|credits?)$`)
)

// readable leaves of a line what may hold figures.
func readable(line string) string {
	line = norm.NFKC.String(footnoteMarks.ReplaceAllString(asRead(line), ""))
	return notFigures.ReplaceAllString(line, " ")
}

// figuresIn finds the figures of a readable line without dates.
func figuresIn(line string) []figure {
	var figures []figure
	end := 0
	for _, at := range spelling.FindAllStringSubmatchIndex(line, -1) {
		group := func(n int) string { return strings.ToLower(line[max(0, at[2*n]):max(0, at[2*n+1])]) }
		if group(3) == "" || group(9) != "" && !unitWord.MatchString(group(9)) {
			continue
		}
		f := newFigure(group(2), group(3), group(4)+group(5), group(6)+group(7)+group(8))
		f.text, f.hedged = line[max(at[0], at[3]):at[1]], group(1) != ""
		if last := len(figures) - 1; last >= 0 {
			joint := line[end:at[0]]
			between := strings.HasSuffix(line[:end-len(figures[last].text)], "etween ")
			if rangeJoint.MatchString(joint) && (joint != " and " || between) {
				shareUnit(&figures[last], &f)
				inheritPercent(figures[max(0, last-2):last], &figures[last], &f)
			}
		}
		figures, end = append(figures, f), at[1]
	}
	return figures
}

func newFigure(currency, digits, size, suffix string) figure {
	f := figure{scale: 1}
	if size != "" {
		f.scale = map[byte]float64{'k': 1e3, 't': 1e3, 'm': 1e6, 'b': 1e9}[size[0]]
	}
	switch {
	case strings.ContainsAny(currency, "€£¥"):
		f.unit = otherCurrency
	case currency != "" || suffix == "usd" || strings.HasPrefix(suffix, "dollar"):
		f.unit = dollars
	case suffix == "¢" || strings.HasPrefix(suffix, "cent"):
		f.unit, f.scale = dollars, 0.01
	case suffix == "%" || strings.HasPrefix(suffix, "p"):
		f.unit, f.scale = fraction, 0.01
	case suffix == "x" || suffix == "×" || suffix == "times" || suffix == "fold":
		f.unit = multiple
	}
	_, places, _ := strings.Cut(digits, ".")
	value, _ := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
	f.value, f.step = value*f.scale, math.Pow10(-len(places))*f.scale
	return f
}

// shareUnit gives both ends of a range the unit that only one spells out, as in "35–41%" and "$0.10 to 0.20".
func shareUnit(low, high *figure) {
	switch {
	case low.unit == plain && low.scale == 1 && low.value <= high.value/high.scale:
		low.unit, low.value, low.step, low.scale = high.unit, low.value*high.scale, low.step*high.scale, high.scale
	case low.unit == dollars && low.scale == 1 && high.unit == plain && low.value <= high.value:
		high.unit = dollars
	}
}

// inheritPercent reads a bare range as the interval of a percentage just before it, as in "38.4% (32.9 to 44.2)".
func inheritPercent(before []figure, low, high *figure) {
	inside := func(f figure) bool {
		return f.unit == fraction && low.value <= 100*f.value && 100*f.value <= high.value
	}
	if low.unit == plain && high.unit == plain && high.value <= 100 && slices.ContainsFunc(before, inside) {
		for _, end := range []*figure{low, high} {
			end.unit, end.value, end.step, end.scale = fraction, end.value/100, end.step/100, 0.01
		}
	}
}

// rounds reports whether the figure is a fair rounding of a value.
func (f figure) rounds(value float64) bool {
	step, gap := f.step, math.Abs(f.value-value)
	// "About 1,200" is rounded to its last digit that is not a zero.
	for f.hedged && f.unit != fraction && f.value >= 100*step && math.Mod(f.value, 10*step) == 0 {
		step *= 10
	}
	// Nearly anything rounds to "$0", "1x" or "2k", so these must also be near.
	coarse := f.scale > 1 || f.unit == multiple || f.unit == dollars && step > 0.011
	return gap <= step/2*(1+1e-9) && (!coarse || gap <= value/10)
}
