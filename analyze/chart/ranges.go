package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Range is an estimate with its interval.
type Range struct {
	Label     string
	Value     float64 // NaN draws the label and the text alone
	Low, High float64 // NaN is no bound
	Text      string  // the figure, as the caller formats it
}

// Shares draws fractions from 0 to 1 as bars with their intervals, on a percent axis, in the order given.
func Shares(title string, rows []Range) ([]byte, error) {
	return drawRanges(title, rows, linearAxis(min(1, highest(rows)), formatPercent), func(l lane, r Range) {
		l.fill(lightBlue, box(l.x(0), l.y-laneHeight/2, l.x(r.Value), l.y+laneHeight/2).Path())
		l.whiskers(r)
	})
}

// Spread draws counts as dots with their intervals, on an axis of powers of ten that also has room for 0.
func Spread(title string, rows []Range) ([]byte, error) {
	return drawRanges(title, rows, logAxis(highest(rows)), func(l lane, r Range) {
		l.whiskers(r)
		l.dot(blue, l.x(r.Value), l.y, 8)
	})
}

func highest(rows []Range) float64 {
	most := 0.0
	for _, r := range rows {
		most = largest(most, r.Value, r.High)
	}
	return most
}

const laneHeight = 11.0

// A lane is the strip under a row's label in which its estimate is drawn.
type lane struct {
	*sheet
	axis plot.Axis
	y    vg.Length
}

func (l lane) x(v float64) vg.Length {
	const overhang = 2 // a dot at either end must stay on the sheet
	across := draw.Canvas{Rectangle: box(left+overhang, 0, right-overhang, 0)}
	return across.X(min(1, l.axis.Norm(v)))
}

func drawRanges(title string, rows []Range, axis plot.Axis, mark func(lane, Range)) ([]byte, error) {
	s := newSheet(title)
	if len(rows) == 0 {
		return s.blank()
	}
	l := lane{sheet: s, axis: axis}
	for _, r := range rows {
		l.caption(r)
		l.y = s.advance(laneHeight+4) + laneHeight/2
		s.fill(track, box(l.x(0), l.y-laneHeight/2, l.x(axis.Max), l.y+laneHeight/2).Path())
		var grid vg.Path
		for _, tick := range ticksOf(axis) {
			grid.Move(vg.Point{X: l.x(tick.Value), Y: l.y - laneHeight/2})
			grid.Line(vg.Point{X: l.x(tick.Value), Y: l.y + laneHeight/2})
		}
		s.SetLineStyle(pen(rule, 0.8))
		s.Stroke(grid)
		if known(r.Value) {
			mark(l, r)
		}
		s.advance(2)
	}

	base := s.advance(leading - 3)
	for _, tick := range ticksOf(axis) {
		at := middle
		switch tick.Value {
		case axis.Min:
			at = start
		case axis.Max:
			at = end
		}
		s.write(note, tick.Label, l.x(tick.Value), base, at)
	}
	return s.svg()
}

// caption writes a row's label on the left and its figure on the right, a line lower if they would meet.
func (l lane) caption(r Range) {
	const between = 14
	from, to := l.x(0), l.x(l.axis.Max)
	figure := note.fit(r.Text, (to-from)/2)
	lines := body.wrap(r.Label, to-from, 3)
	if n := len(lines); n > 0 && figure != "" && body.width(lines[n-1])+between+note.width(figure) > to-from {
		lines = append(lines, "")
	}
	l.advance(leading)
	for i, line := range lines {
		if i > 0 {
			l.advance(leading - 2)
		}
		l.write(body, line, from, l.cursor, start)
	}
	l.write(note, figure, to, l.cursor, end)
}

// whiskers draws the interval. Where it has one bound only, the other side trails off in dots.
func (l lane) whiskers(r Range) {
	const serif, trail = 3, 24
	if !known(r.Low) && !known(r.High) {
		return
	}
	centre := l.x(r.Value)
	for _, side := range []struct {
		bound float64
		open  vg.Length
	}{{r.Low, max(l.x(0), centre-trail)}, {r.High, min(l.x(l.axis.Max), centre+trail)}} {
		if !known(side.bound) {
			l.StrokeLine2(pen(ink, 1.2, 0.1, 3), centre, l.y, side.open, l.y)
			continue
		}
		x := l.x(side.bound)
		l.StrokeLines(pen(ink, 1), []vg.Point{{X: centre, Y: l.y}, {X: x, Y: l.y}, {X: x, Y: l.y - serif}, {X: x, Y: l.y + serif}})
	}
}
