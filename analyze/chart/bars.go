package chart

import "math"

// A Bar is one figure among several. Low and High equal Value where it is exact.
type Bar struct {
	Label            string
	Value, Low, High float64
	// Text words the value, and Title is shown when the bar is pointed at.
	Text, Title string
}

// Bars draws figures as bars from zero, each with its interval. It returns nil if there are none.
func Bars(title string, bars []Bar) []byte {
	highest := math.SmallestNonzeroFloat64
	for _, bar := range bars {
		highest = max(highest, bar.Value, bar.High)
	}
	return drawBars(title, bars, func(v float64) float64 { return v / highest })
}

// LogBars is Bars for counts of very different sizes: each step of the same length multiplies the count.
func LogBars(title string, bars []Bar) []byte {
	highest := 1.0
	for _, bar := range bars {
		highest = max(highest, bar.Value, bar.High)
	}
	// Logarithms differ between processors in their last digits.
	return drawBars(title, bars, func(v float64) float64 {
		return math.Round(1e3*math.Log1p(v)/math.Log1p(highest)) / 1e3
	})
}

// drawBars takes a function that gives a value's length, from 0 to 1.
func drawBars(title string, bars []Bar, length func(float64) float64) []byte {
	const barHeight = 10
	if len(bars) == 0 {
		return nil
	}
	textRoom := 0.0
	for _, bar := range bars {
		textRoom = max(textRoom, width(bar.Text)+8)
	}
	x := func(v float64) float64 { return between(0, 100-percentOfPhone(textRoom), length(v)) }
	c := &canvas{}
	c.paragraph(heading, title, 3)
	for _, bar := range bars {
		c.bottom += 7
		c.add(`<g>%s`, tooltip(bar.Title))
		c.paragraph(body, bar.Label, 2)
		middle := c.bottom + 1 + barHeight/2
		c.add(`<rect y="%s" width="%s%%" height="%d" fill="%s" opacity=".45"/>`,
			short(c.bottom+1), short(x(bar.Value)), barHeight, palette[0])
		if bar.Low < bar.High {
			c.rule(x(bar.Low), x(bar.High), middle, ink)
		}
		c.text(x(max(bar.Value, bar.High))+1.5, middle+4, body, bar.Text)
		c.add(`</g>`)
		c.bottom += barHeight + 2
	}
	c.bottom += 2
	return c.finish(title, fileWidth)
}
