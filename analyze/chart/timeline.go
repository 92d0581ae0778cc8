package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"xstudy/analyze/page"
	"xstudy/queries/calendar"
)

// MostLines is how many lines one chart can tell apart.
const MostLines = 8

// An Event is a day that the researcher has named.
type Event struct {
	Day   calendar.Day
	Label string
}

func (e Event) String() string { return e.Day.Time().Format("2 Jan 2006") + ": " + e.Label }

// Timeline draws the first MostLines lines on one axis, each labelled at its end. Events, which must be oldest first,
// are marked, and the latest are listed beneath. It returns nil if there is no point to draw.
func Timeline(title string, unit Unit, lines []Line, events []Event) []byte {
	const plotHeight, mostSteps, mostDates = 210, 5, 5
	lines = lines[:min(len(lines), MostLines)]
	window, highest := extent(lines)
	if window.Days() == 0 {
		return nil
	}
	c := &canvas{}
	c.paragraph(heading, title, 3)
	ticks := valueTicks(highest, mostSteps)
	p := plot{
		canvas: c, window: window, ceiling: ticks[len(ticks)-1],
		left: axisRoom(ticks, unit), right: 99 - percentOfPhone(labelRoom(lines)),
		top: c.bottom + 24, base: c.bottom + 24 + plotHeight,
	}
	p.grid(ticks, unit, mostDates)
	p.draw(lines, events)
	if len(lines) > 1 {
		p.labels(lines)
	}
	c.bottom = p.base + 24
	c.paragraph(note, key(lines, window), 3)
	p.listEvents(events)
	return c.finish(title, fileWidth)
}

// axisRoom is the percentage of the width that an axis's labels need.
func axisRoom(ticks []float64, unit Unit) float64 {
	widest := 0.0
	for _, tick := range ticks {
		widest = max(widest, width(unit.word(tick)))
	}
	return percentOfPhone(widest) + 1
}

// labelRoom is the width in pixels that is kept for the lines' labels. A lone line is named by the chart's title.
func labelRoom(lines []Line) float64 {
	const most = 84
	if len(lines) == 1 {
		return 0
	}
	widest := 0.0
	for _, line := range lines {
		widest = max(widest, width(page.OneLine(line.Label)))
	}
	return min(widest, most) + 1
}

// labels names each line beside its last point, or as near to it as the other names allow.
func (p plot) labels(lines []Line) {
	const leading = 13
	type label struct {
		rows         []string
		color, title string
		top, height  float64
	}
	var labels []*label
	for i, line := range lines {
		if len(line.Points) == 0 {
			continue
		}
		rows := wrap(line.Label, labelRoom(lines), 2)
		height := float64(len(rows)*leading + 2)
		end := p.y(line.Points[len(line.Points)-1].Value)
		labels = append(labels, &label{rows, palette[i], line.Label, end - height/2, height})
	}
	slices.SortStableFunc(labels, func(a, b *label) int { return cmp.Compare(a.top+a.height/2, b.top+b.height/2) })
	free := p.top - leading
	for _, l := range labels {
		l.top = max(l.top, free)
		free = l.top + l.height
	}
	free = p.base + 4
	for _, l := range slices.Backward(labels) {
		l.top = min(l.top, free-l.height)
		free = l.top
	}
	for _, l := range labels {
		p.add(`<g%s>%s`, colored(l.color), tooltip(l.title))
		for i, row := range l.rows {
			p.text(p.right+1, l.top+float64((i+1)*leading)-1, body, row)
		}
		p.add(`</g>`)
	}
}

// listEvents numbers the latest events above the plot, and names them beneath it.
func (p plot) listEvents(events []Event) {
	const mostListed = 6
	events = slices.DeleteFunc(slices.Clone(events), func(e Event) bool { return !p.window.Contains(e.Day) })
	free := 0.0
	for i, event := range events[max(0, len(events)-mostListed):] {
		number := strconv.Itoa(i + 1)
		x := max(p.x(calendar.OneDay(event.Day)), free)
		free = x + percentOfPhone(14)
		p.text(min(x, 99), p.top-13, note+centered, number)
		p.paragraph(note, fmt.Sprintf("%s. %s", number, event), 2)
	}
}

// A Panel is one of several small charts.
type Panel struct {
	Line
	Unit Unit
	// Note goes beneath the line's label, and is the place for its latest figure.
	Note string
}

// Multiples draws a small chart for each panel, two to a row, over the same days. Each has its own scale. It returns
// nil if there is no point to draw.
func Multiples(title string, panels []Panel, events []Event) []byte {
	const panelWidth, plotHeight, mostSteps, mostDates = 47, 64, 2, 3
	const room = phoneWidth * panelWidth / 100
	var lines []Line
	for _, panel := range panels {
		lines = append(lines, panel.Line)
	}
	window, _ := extent(lines)
	if window.Days() == 0 {
		return nil
	}
	c := &canvas{}
	c.paragraph(heading, title, 3)
	for row := range slices.Chunk(panels, 2) {
		labelRows := max(len(wrap(row[0].Label, room, 2)), len(wrap(row[len(row)-1].Label, room, 2)))
		labelTop := c.bottom + 8
		top := labelTop + float64((labelRows+2)*lineHeight)
		for column, panel := range row {
			left := float64(column * (100 - panelWidth))
			c.add(`<g>%s`, tooltip(panel.Label))
			y := labelTop + lineHeight
			for _, text := range wrap(panel.Label, room, 2) {
				c.text(left, y, body, text)
				y += lineHeight
			}
			for _, text := range wrap(panel.Note, room, 1) {
				c.text(left, y, note, text)
			}
			c.add(`</g>`)
			_, highest := extent([]Line{panel.Line})
			ticks := valueTicks(highest, mostSteps)
			p := plot{
				canvas: c, window: window, ceiling: ticks[len(ticks)-1],
				left: left + axisRoom(ticks, panel.Unit), right: left + panelWidth - 1,
				top: top, base: top + plotHeight,
			}
			p.grid(ticks, panel.Unit, mostDates)
			p.draw([]Line{panel.Line}, events)
		}
		c.bottom = top + plotHeight + 24
	}
	c.paragraph(note, key(lines, window), 3)
	if slices.ContainsFunc(events, func(e Event) bool { return window.Contains(e.Day) }) {
		c.paragraph(note, "dotted line: an event that the study names", 1)
	}
	return c.finish(title, fileWidth)
}

// Sparkline draws a line the size of a word, from zero up, with a dot on its last point. It returns nil for a line of
// fewer than two points.
func Sparkline(line Line) []byte {
	const sparkWidth, sparkHeight = 96, 24
	if len(line.Points) < 2 {
		return nil
	}
	window, highest := extent([]Line{line})
	c := &canvas{bottom: sparkHeight}
	p := plot{canvas: c, window: window, ceiling: cmp.Or(highest, 1), right: 93, top: 3, base: sparkHeight - 1}
	p.rule(p.left, p.right, p.base, faint)
	p.trace(line, palette[0])
	p.dots(Line{Points: line.Points[len(line.Points)-1:]}, palette[0])
	return c.finish(line.Label, sparkWidth)
}
