package claims

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A unit keeps a figure from passing on an unrelated number of another sort.
type unit uint8

const (
	plain unit = iota
	fraction
	dollars
	multiple
	percentile
	otherCurrency
)

// A hedge is a word before a figure that says it is not exact.
type hedge uint8

const (
	exactly hedge = iota
	about
	over
	under
)

var hedges = map[string]hedge{"": exactly, "over": over, "more than": over, "under": under, "less than": under}

// A figure is a number as a sentence spells it.
type figure struct {
	span
	text string
	unit unit
	// value is in whole units, step is the place to which it was rounded, and scale is what its suffix multiplies by.
	value, step, scale float64
	hedge              hedge
	// inRange is set for either end of a range, and sign is -1 or 1 where one is written.
	inRange bool
	sign    int
}

var (
	// spelling finds a name whole, so that its digits are passed over, or else a number with what stands around it.
	spelling = regexp.MustCompile(`(?i)(?:(about|around|roughly|nearly|almost|some|over|more than|under|less than)\s` +
		`|([~≈]) ?)?([+−]|\B-)?(us\$ ?|usd ?|[$€£¥] ?)?` +
		`(\d{1,3}(?:,\d{3})+\b(?:\.\d+)?|\d+(?:\.\d+)?|\B\.\d+)` +
		`(?:(k|m|bn?)\b|[ -](thousand|million|billion)\b)?` +
		`(?: ?([%×¢])|(x)\b|[\s-]?(percentage points?|per ?cent|pp|cents?|dollars?|usd|times|fold|` +
		`(?:st|nd|rd|th)[ -]percentile)\b|([a-z]\w*))?` +
		`|[a-z](?:[a-z0-9_]|-\d+(?:\.\d+)?|\.\d)*`)
	rangeJoint = regexp.MustCompile(`(?i)^\s?(?:[-–—]|to|through|until|and)\s*(?:up |down )?$`)
	unitWord   = regexp.MustCompile(`(?i)^(?:[dhs]|[g-z][a-z]{2,}|days?|accounts?|authors?|credits?)$`)
)

// The groups of spelling.
const (
	hedgeWord = 1 + iota
	hedgeSign
	signMark
	currencyMark
	digitRun
	sizeLetter
	sizeWord
	unitSign
	timesLetter
	unitName
	joinedWord
)

// figuresIn finds the figures of a text without dates.
func figuresIn(text string) []figure {
	var figures []figure
	for _, at := range spelling.FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return strings.ToLower(text[max(0, at[2*n]):max(0, at[2*n+1])]) }
		if group(digitRun) == "" || group(joinedWord) != "" && !unitWord.MatchString(group(joinedWord)) {
			continue
		}
		f := newFigure(group(currencyMark), group(digitRun), group(sizeLetter)+group(sizeWord),
			group(unitSign)+group(timesLetter)+group(unitName))
		f.span = span{at[0], at[1]}
		f.text = strings.Join(strings.Fields(text[max(at[0], at[2*hedgeWord+1]):at[1]]), " ")
		f.sign = map[string]int{"+": 1, "−": -1, "-": -1}[group(signMark)]
		known := false
		f.hedge, known = hedges[group(hedgeWord)+group(hedgeSign)]
		if !known {
			f.hedge = about
		}
		figures = append(figures, f)
		joinRange(text, figures)
	}
	return figures
}

// joinRange reads the last two figures as a range, if they are one.
func joinRange(text string, figures []figure) {
	if len(figures) < 2 {
		return
	}
	earlier := figures[:len(figures)-2]
	low := &figures[len(figures)-2]
	high := &figures[len(figures)-1]
	joint := text[low.end:high.start]
	switch {
	case joint == "" && high.sign < 0:
		// The dash of 35%-41% was taken for a sign.
		high.sign = 0
	case !rangeJoint.MatchString(joint):
		return
	case strings.Contains(joint, "and") && !strings.HasSuffix(text[:low.start], "etween "):
		return
	}
	low.inRange = true
	high.inRange = true
	shareUnit(low, high)
	inheritPercent(earlier[max(0, len(earlier)-2):], low, high)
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
		f.unit = dollars
		f.scale = 0.01
	case strings.HasSuffix(suffix, "percentile"):
		f.unit = percentile
	case suffix == "%" || strings.HasPrefix(suffix, "p"):
		f.unit = fraction
		f.scale = 0.01
	case suffix == "x" || suffix == "×" || suffix == "times" || suffix == "fold":
		f.unit = multiple
	}
	_, places, _ := strings.Cut(digits, ".")
	value, _ := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
	f.value = value * f.scale
	f.step = math.Pow10(-len(places)) * f.scale
	return f
}

// setUnit gives a bare number the unit that another spells out.
func (f *figure) setUnit(u unit, scale float64) {
	f.unit = u
	f.value *= scale
	f.step *= scale
	f.scale = scale
}

// shareUnit gives both ends of a range the unit that only one spells out, as in "35–41%" and "$0.10 to 0.20".
func shareUnit(low, high *figure) {
	switch {
	case low.unit == plain && low.scale == 1 && low.value <= high.value/high.scale:
		low.setUnit(high.unit, high.scale)
	case low.unit == dollars && low.scale == 1 && high.unit == plain && low.value <= high.value:
		high.unit = dollars
	}
}

// inheritPercent reads a bare range as the interval of a percentage just before it, as in "38.4% (32.9 to 44.2)".
func inheritPercent(before []figure, low, high *figure) {
	const farthest = 30
	inside := func(f figure) bool {
		return f.unit == fraction && low.start-f.end <= farthest && low.value <= 100*f.value && 100*f.value <= high.value
	}
	if low.unit == plain && high.unit == plain && high.value <= 100 && slices.ContainsFunc(before, inside) {
		low.setUnit(fraction, 0.01)
		high.setUnit(fraction, 0.01)
	}
}

// rounds reports whether the figure is a fair way to give a value.
func (f figure) rounds(value float64) bool {
	gap := math.Abs(f.value - value)
	// Nearly anything rounds to "$0", "1x" or "2k", so these must also be near.
	coarse := f.scale > 1 || f.unit == multiple || f.unit == dollars && f.step > 0.011
	if gap <= f.step/2*(1+1e-9) && (!coarse || gap <= value/10) {
		return true
	}
	// A round number after a hedge, such as "about 35%" or "over 800", need only be near.
	if math.Mod(math.Round(f.value/f.step), 5) != 0 {
		return false
	}
	switch f.hedge {
	case about:
		return gap <= value/20
	case over:
		return f.value <= value && gap <= value/8
	case under:
		return f.value >= value && gap <= value/8
	default:
		return false
	}
}
