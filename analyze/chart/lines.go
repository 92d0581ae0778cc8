package chart

import (
	"cmp"
	"image/color"
	"slices"

	"xstudy/queries/calendar"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Point is an estimate for one day.
type Point struct {
	Day       calendar.Day
	Value     float64 // NaN is a gap in the line
	Low, High float64 // NaN is no bound
}

// A Line is one series over time. Its points are joined, however far apart, unless a gap lies between them.
type Line struct {
	Label  string
	Points []Point
}

// Lines draws series over time, with their intervals if there are at most two. With percent, values are
// fractions. An interval that reaches past twice the largest value may run off the top of the chart.
func Lines(title string, lines []Line, percent bool) ([]byte, error) {
	s := newSheet(title)
	banded := len(lines) <= 2
	var (
		points     []Point
		keys       []key
		most, high float64
	)
	for i, line := range lines {
		points = append(points, line.Points...)
		keys = append(keys, key{line.Label, func(r vg.Rectangle) {
			s.StrokeLine2(linePen(i), r.Min.X+1, r.Min.Y+5.5, r.Max.X-1, r.Min.Y+5.5)
		}})
	}
	if !slices.ContainsFunc(points, func(p Point) bool { return known(p.Value) }) {
		return s.blank()
	}
	for _, p := range points {
		most, high = largest(most, p.Value), largest(high, p.High)
	}
	if banded {
		most = max(most, min(high, 2*most))
	}
	format := formatCount
	if percent {
		format = formatPercent
	}

	if len(lines) > 1 || lines[0].Label != "" {
		s.legend(18, keys)
	}
	window := calendar.Window{From: slices.MinFunc(points, byDay).Day, To: slices.MaxFunc(points, byDay).Day + 1}
	f := s.frame(window, linearAxis(most, format))
	for i, line := range lines {
		sorted := slices.SortedStableFunc(slices.Values(line.Points), byDay)
		if banded {
			f.band(sorted, lineColor(i))
		}
		s.line(f, sorted, linePen(i))
	}
	return s.svg()
}

func byDay(a, b Point) int { return cmp.Compare(a.Day, b.Day) }

// lineColor follows Okabe and Ito's palette for colour-blind readers, with grey in place of its faint yellow.
func lineColor(i int) color.NRGBA {
	palette := []color.NRGBA{blue, vermilion, rgb(0x009e73), amber, rgb(0xcc79a7), ink, rgb(0x56b4e9), rgb(0x8c949d)}
	return palette[i%len(palette)]
}

// linePen adds dashes from the fifth line on, since colour alone tells only a few lines apart.
func linePen(i int) draw.LineStyle {
	dashes := [][]vg.Length{nil, {4, 3.5}, {0.1, 3.5}}
	return pen(lineColor(i), 1.8, dashes[i/4%len(dashes)]...)
}

func (f frame) at(day calendar.Day, v float64) vg.Point {
	return vg.Point{X: f.x(float64(day) + 0.5), Y: min(f.y(v), f.Max.Y)}
}

// line joins the points between gaps. It marks each one where they are few, and otherwise those that stand alone.
func (s *sheet) line(f frame, points []Point, style draw.LineStyle) {
	const maxDots = 16
	for _, run := range stretches(points, func(p Point) bool { return known(p.Value) }) {
		path := f.trace(run, func(p Point) float64 { return p.Value })
		s.StrokeLines(style, path)
		if len(points) <= maxDots || len(run) == 1 {
			for _, p := range path {
				s.dot(style.Color, p.X, p.Y, 5)
			}
		}
	}
}

// band shades the interval wherever it has both bounds.
func (f frame) band(points []Point, shade color.NRGBA) {
	shade.A = 0x2e
	for _, run := range stretches(points, func(p Point) bool { return known(p.Value) && known(p.Low) && known(p.High) }) {
		edge := f.trace(run, func(p Point) float64 { return p.Low })
		slices.Reverse(edge)
		edge = append(edge, f.trace(run, func(p Point) float64 { return p.High })...)
		if len(run) == 1 {
			f.StrokeLines(pen(shade, 5), edge)
		} else {
			f.FillPolygon(shade, edge)
		}
	}
}

// trace places a value of each point. Of points that crowd into one column it keeps the lowest and the highest.
func (f frame) trace(points []Point, value func(Point) float64) []vg.Point {
	const column = 2
	var path []vg.Point
	for i := 0; i < len(points); {
		first := f.at(points[i].Day, value(points[i]))
		low, high := first, first
		for i++; i < len(points); i++ {
			p := f.at(points[i].Day, value(points[i]))
			if p.X-first.X >= column {
				break
			}
			if p.Y < low.Y {
				low = p
			} else if p.Y >= high.Y {
				high = p
			}
		}
		if high.X < low.X {
			low, high = high, low
		}
		if path = append(path, low); high != low {
			path = append(path, high)
		}
	}
	return path
}

// stretches returns each unbroken run of points that pass the test.
func stretches(points []Point, passes func(Point) bool) [][]Point {
	var runs [][]Point
	from := 0
	for i := 0; i <= len(points); i++ {
		if i == len(points) || !passes(points[i]) {
			if i > from {
				runs = append(runs, points[from:i])
			}
			from = i + 1
		}
	}
	return runs
}
