// Package chart draws small SVG charts that need no script, style sheet or font file.
//
// Horizontal positions are percentages and vertical ones are pixels, so a chart stretches to any width while its text
// keeps its size. Text is laid out to fit a phone. The same input gives the same bytes on any machine.
package chart

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"strconv"

	"xstudy/analyze/page"
)

// Sizes in pixels.
const (
	// fileWidth is the width of a chart that is opened by itself, and phoneWidth the least that a page gives it.
	fileWidth  = 700
	phoneWidth = 340
	fontSize   = 12
	lineHeight = 15
)

const (
	ink   = "#1d2329"
	muted = "#59636e"
	faint = "#e3e6ea"
	paper = "#fff"
)

// palette can be told apart with the common forms of colour blindness, and is dark enough for text.
var palette = [MostLines]string{"#0868ac", "#c8500a", "#00805e", "#a8458a", "#8a6d00", "#5b4bb7", "#1d2329", "#3a8fa3"}

// A style is the attributes of a piece of text.
type style string

const (
	body     style = ``
	heading  style = ` font-weight="bold"`
	note     style = ` fill="` + muted + `"`
	centered style = ` text-anchor="middle"`
	flush    style = ` text-anchor="end"`
)

func colored(color string) style { return style(` fill="` + color + `"`) }

// A canvas gathers a chart's elements from top to bottom.
type canvas struct {
	elements bytes.Buffer
	// bottom is how far down the elements reach.
	bottom float64
}

func (c *canvas) add(format string, args ...any) { fmt.Fprintf(&c.elements, format+"\n", args...) }

func (c *canvas) text(x, y float64, s style, text string) {
	c.add(`<text x="%s%%" y="%s"%s>%s</text>`, short(x), short(y), s, escape(text))
}

// paragraph adds text beneath what is there, across the whole width.
func (c *canvas) paragraph(s style, text string, mostLines int) {
	for _, line := range wrap(text, phoneWidth, mostLines) {
		c.bottom += lineHeight
		c.text(0, c.bottom-3, s, line)
	}
}

// rule draws a horizontal line.
func (c *canvas) rule(left, right, y float64, color string) {
	c.add(`<line x1="%s%%" x2="%s%%" y1="%s" y2="%[3]s" stroke="%s"/>`, short(left), short(right), short(y), color)
}

// finish wraps the elements in a document. Its title names the chart to a screen reader.
func (c *canvas) finish(title string, width int) []byte {
	const document = `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%s" role="img" aria-label="%s"` +
		` font-family="Arial,Helvetica,'Liberation Sans',sans-serif" font-size="%d" fill="%s">` + "\n" +
		`<rect width="100%%" height="100%%" fill="%s"/>` + "\n%s</svg>\n"
	return fmt.Appendf(nil, document, width, short(c.bottom+2), escape(title), fontSize, ink, paper, &c.elements)
}

func escape(text string) string { return html.EscapeString(page.OneLine(text)) }

// tooltip is the element that makes a browser show text when a mark is pointed at.
func tooltip(text string) string { return "<title>" + escape(text) + "</title>" }

// short writes a coordinate to two decimal places at most.
func short(v float64) string { return strconv.FormatFloat(math.Round(v*100)/100+0, 'f', -1, 64) }

// between is the position a fraction of the way from one end to the other. The conversion keeps processors from fusing
// the two operations, which would round differently.
func between(from, to, fraction float64) float64 { return from + float64((to-from)*fraction) }

// percentOfPhone is the share of a chart's width that holds some pixels even on a phone.
func percentOfPhone(pixels float64) float64 { return 100 * pixels / phoneWidth }
