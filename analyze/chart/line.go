package chart

import (
	"fmt"
	"slices"
	"strings"

	"xstudy/queries/calendar"
)

// A Point is a figure for a day or a period. Low and High equal Value where it is exact.
type Point struct {
	calendar.Window
	Value, Low, High float64
	// Partial draws the point hollow, for a day or period that was not read whole.
	Partial bool
	// Title is shown when the point is pointed at.
	Title string
}

// A Line is one figure over time. It has a gap wherever one point does not start as the last one ends.
type Line struct {
	Label string
	// Points are oldest first.
	Points []Point
	Marks  []Mark
}

// A Mark is something that happened to a line on a day.
type Mark struct {
	Kind  MarkKind
	Day   calendar.Day
	Title string
}

// A MarkKind says how a mark is drawn.
type MarkKind int

// The kinds of mark. A line is not joined across a Break.
const (
	Spike MarkKind = iota
	Step
	Break
)

// symbols are characters, so that a key can show them too.
var symbols = map[MarkKind]string{Spike: "▼", Step: "◆"}

// stretches splits a line at its gaps and breaks.
func (l Line) stretches() [][]Point {
	var all [][]Point
	start := 0
	for i := range l.Points {
		if i+1 == len(l.Points) || !l.joins(l.Points[i], l.Points[i+1]) {
			all = append(all, l.Points[start:i+1])
			start = i + 1
		}
	}
	return all
}

func (l Line) joins(earlier, later Point) bool {
	return earlier.To == later.From && !slices.ContainsFunc(l.Marks, func(m Mark) bool {
		return m.Kind == Break && earlier.From < m.Day && m.Day < later.To
	})
}

// extent returns the days that some lines cover, and the value that their axis must reach. One wide interval may run
// off the top, so that it does not flatten everything else.
func extent(lines []Line) (window calendar.Window, highest float64) {
	var value, bound float64
	for _, line := range lines {
		for _, point := range line.Points {
			if window.Days() == 0 {
				window = point.Window
			}
			window.From = min(window.From, point.From)
			window.To = max(window.To, point.To)
			value = max(value, point.Value)
			bound = max(bound, point.High)
		}
	}
	return window, max(value, min(bound, 1.25*value))
}

// A plot is a box on a canvas, with days across it and values from 0 to ceiling up it.
type plot struct {
	*canvas
	left, right, top, base float64
	window                 calendar.Window
	ceiling                float64
}

// across is how far the middle of some days lies across the plot, from 0 to 1.
func (p plot) across(days calendar.Window) float64 {
	return float64(days.From+days.To-2*p.window.From) / float64(2*p.window.Days())
}

func (p plot) x(days calendar.Window) float64 { return between(p.left, p.right, p.across(days)) }

func (p plot) y(value float64) float64 { return between(p.base, p.top, value/p.ceiling) }

// grid draws a labelled rule at each value, and the dates beneath.
func (p plot) grid(values []float64, unit Unit, mostDates int) {
	for _, value := range values {
		p.rule(p.left, p.right, p.y(value), faint)
		p.text(p.left-1, p.y(value)+4, note+flush, unit.word(value))
	}
	for _, tick := range dateTicks(p.window, mostDates) {
		x := p.x(calendar.OneDay(tick.day))
		p.add(`<line x1="%s%%" x2="%[1]s%%" y1="%s" y2="%s" stroke="%s"/>`,
			short(x), short(p.base), short(p.base+4), muted)
		p.text(min(x, 100-percentOfPhone(width(tick.label)/2)), p.base+16, note+centered, tick.label)
	}
}

// trace draws a line.
func (p plot) trace(line Line, color string) {
	var path strings.Builder
	for _, stretch := range line.stretches() {
		path.WriteString("M")
		for _, point := range stretch {
			path.WriteString(p.corner(point, point.Value))
		}
	}
	look := fmt.Sprintf(`stroke="%s" fill="none" stroke-width="1.7" stroke-linejoin="round"`, color)
	p.path(path.String(), "visible", look)
}

// band shades a line's intervals. Its outline keeps the interval of a lone point in sight.
func (p plot) band(line Line, color string) {
	var path strings.Builder
	for _, stretch := range line.stretches() {
		if !slices.ContainsFunc(stretch, Point.uncertain) {
			continue
		}
		path.WriteString("M")
		for _, point := range stretch {
			path.WriteString(p.corner(point, point.High))
		}
		for _, point := range slices.Backward(stretch) {
			path.WriteString(p.corner(point, point.Low))
		}
	}
	p.path(path.String(), "hidden", fmt.Sprintf(`stroke="%s" fill="%[1]s" opacity=".15"`, color))
}

func (p plot) corner(point Point, value float64) string {
	return fmt.Sprintf("%s,%s ", short(100*p.across(point.Window)), short(p.y(value)-p.top))
}

// path draws corners. A path cannot take percentages, so it lies in a box that is stretched to fit the plot.
func (p plot) path(corners, overflow, look string) {
	if corners == "" {
		return
	}
	p.add(`<svg x="%s%%" y="%s" width="%s%%" height="%s" viewBox="0 0 100 %[4]s"`+
		` preserveAspectRatio="none" overflow="%s">`,
		short(p.left), short(p.top), short(p.right-p.left), short(p.base-p.top), overflow)
	p.add(`<path d="%s" %s vector-effect="non-scaling-stroke"/></svg>`, corners, look)
}

func (p Point) uncertain() bool { return p.Low < p.High }

// dots gives each point a mark to point at, whose unseen outline makes it easier to hit. In a long line only the
// marks that say something are visible.
func (p plot) dots(line Line, color string) {
	const mostVisible = 16
	p.add(`<g fill="%s" stroke="transparent" stroke-width="9">`, color)
	for _, stretch := range line.stretches() {
		for _, point := range stretch {
			look := `r=".5"`
			switch {
			case point.Partial:
				look = fmt.Sprintf(`r="2.5" fill="%s" stroke="%s" stroke-width="1.2"`, paper, color)
			case len(stretch) == 1 || len(line.Points) <= mostVisible:
				look = `r="2.2"`
			}
			p.add(`<circle cx="%s%%" cy="%s" %s>%s</circle>`,
				short(p.x(point.Window)), short(p.y(point.Value)), look, tooltip(point.Title))
		}
	}
	p.add(`</g>`)
}

// marks draws a line's spikes and steps above it, and its breaks through the plot.
func (p plot) marks(line Line, color string) {
	for _, mark := range line.Marks {
		if mark.Kind == Break {
			p.upright(mark.Day, `stroke="`+muted+`" stroke-dasharray="5 3"`, mark.Title)
			continue
		}
		at := slices.IndexFunc(line.Points, func(point Point) bool { return point.Contains(mark.Day) })
		if at < 0 {
			continue
		}
		point := line.Points[at]
		y := p.y(point.Value) - 4
		spiked := slices.ContainsFunc(line.Marks, func(m Mark) bool { return m.Kind == Spike && point.Contains(m.Day) })
		if mark.Kind == Step && spiked {
			y -= 10
		}
		p.add(`<text x="%s%%" y="%s"%s>%s%s</text>`,
			short(p.x(point.Window)), short(y), colored(color)+centered, tooltip(mark.Title), symbols[mark.Kind])
	}
}

// upright draws a line through the plot on a day, if the plot holds that day.
func (p plot) upright(day calendar.Day, look, title string) {
	if p.window.Contains(day) {
		p.add(`<line x1="%s%%" x2="%[1]s%%" y1="%s" y2="%s" stroke-width="1.5" %s>%s</line>`,
			short(p.x(calendar.OneDay(day))), short(p.top), short(p.base), look, tooltip(title))
	}
}

// draw adds lines in the palette's colours, with every mark above every line.
func (p plot) draw(lines []Line, events []Event) {
	for _, event := range events {
		p.upright(event.Day, `stroke="`+muted+`" stroke-dasharray="1 3"`, event.String())
	}
	for _, layer := range []func(Line, string){p.band, p.trace, p.dots, p.marks} {
		for i, line := range lines {
			layer(line, palette[i])
		}
	}
}

// key says what the marks of some lines mean, leaving out those that they lack.
func key(lines []Line, window calendar.Window) string {
	var points []Point
	var kinds []MarkKind
	for _, line := range lines {
		points = append(points, line.Points...)
		for _, mark := range line.Marks {
			if window.Contains(mark.Day) {
				kinds = append(kinds, mark.Kind)
			}
		}
	}
	var parts []string
	explain := func(present bool, text string) {
		if present {
			parts = append(parts, text)
		}
	}
	explain(slices.Contains(kinds, Spike), symbols[Spike]+" spike")
	explain(slices.Contains(kinds, Step), symbols[Step]+" lasting step")
	explain(slices.ContainsFunc(points, func(p Point) bool { return p.Partial }), "○ partly read")
	explain(slices.ContainsFunc(points, Point.uncertain), "band: 95% interval")
	explain(slices.Contains(kinds, Break), "dashes: the two sides cannot be compared")
	return strings.Join(parts, " · ")
}
