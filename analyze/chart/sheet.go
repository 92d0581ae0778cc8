package chart

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// Lengths are in viewBox units.
const (
	width    = 500
	margin   = 2
	left     = margin
	right    = width - margin
	fontSize = 16 // 11 px in a 343 px column
	leading  = 19
)

var (
	ink       = rgb(0x1d2329)
	muted     = rgb(0x59636e)
	rule      = rgb(0xdde1e6)
	track     = rgb(0xf1f3f5)
	blue      = rgb(0x14609e)
	lightBlue = rgb(0x86b9e0)
	grey      = rgb(0xb4bac2)
	amber     = rgb(0xe69f00)
	vermilion = rgb(0xd55e00)
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// A sheet is a chart being laid out from the top down. As everywhere in gonum/plot, y grows upward: the top
// edge is 0 and all else is negative, so the height need not be known until the end.
type sheet struct {
	draw.Canvas
	marks  *recorder.Canvas
	labels []label
	title  string
	cursor vg.Length // the top of the free space
}

func newSheet(title string) *sheet {
	marks := new(recorder.Canvas)
	s := &sheet{Canvas: draw.Canvas{Canvas: marks}, marks: marks, title: clean(title)}
	for _, line := range heading.wrap(title, right-left, 3) {
		s.write(heading, line, left, s.advance(leading+3)+4, start)
	}
	s.advance(4)
	return s
}

// advance takes height from the free space and returns the bottom of what it took.
func (s *sheet) advance(height vg.Length) vg.Length {
	s.cursor -= height
	return s.cursor
}

func (s *sheet) write(style textStyle, text string, x, baseline vg.Length, at anchor) {
	if text != "" {
		s.labels = append(s.labels, label{style, text, vg.Point{X: x, Y: baseline}, at})
	}
}

func (s *sheet) fill(c color.Color, p vg.Path) {
	s.SetColor(c)
	s.Fill(p)
}

// dot relies on strokes having round ends.
func (s *sheet) dot(c color.Color, x, y, diameter vg.Length) {
	s.StrokeLine2(pen(c, diameter), x, y, x, y)
}

// blank finishes a chart that has nothing to draw.
func (s *sheet) blank() ([]byte, error) {
	s.write(note, "No data", left, s.advance(leading), start)
	return s.svg()
}

func pen(c color.Color, thickness vg.Length, dashes ...vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: thickness, Dashes: dashes}
}

func box(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: x0, Y: y0}, Max: vg.Point{X: x1, Y: y1}}
}

// A key is one entry of a legend.
type key struct {
	label  string
	swatch func(vg.Rectangle)
}

// legend sets the keys in rows, as many to a row as fit.
func (s *sheet) legend(swatchWidth vg.Length, keys []key) {
	const pad, between = 5, 12
	x := vg.Length(right)
	for _, k := range keys {
		text := note.fit(k.label, right-left-swatchWidth-pad)
		need := swatchWidth + pad + note.width(text)
		if x+need > right {
			x = left
			s.advance(leading)
		}
		base := s.cursor + 3
		k.swatch(box(x, base-1, x+swatchWidth, base+10))
		s.write(note, text, x+swatchWidth+pad, base, start)
		x += need + between
	}
}
