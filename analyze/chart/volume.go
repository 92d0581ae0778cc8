package chart

import (
	"cmp"
	"image/color"
	"slices"

	"xstudy/queries/calendar"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Style says how a bar's figure was come by.
type Style int

// The styles of a bar.
const (
	Counted Style = iota // every post was read
	Sampled              // estimated from some of the posts
	Partial              // only part of the time was covered
	Missing              // not covered, so there is no figure
)

// A Bar is the posts of one day, or of the several days that start with it.
type Bar struct {
	Day   calendar.Day
	Posts float64
	Style Style
	Late  bool // read long afterwards, when search returns less
	Spike bool
}

// Volume draws posts over time, as bars daysPerBar days wide. Time between two bars is drawn as missing.
func Volume(title string, days []Bar, daysPerBar int) ([]byte, error) {
	s := newSheet(title)
	if len(days) == 0 {
		return s.blank()
	}
	v := volume{sheet: s, bars: slices.Clone(days), span: calendar.Day(max(1, daysPerBar))}
	slices.SortStableFunc(v.bars, func(a, b Bar) int { return cmp.Compare(a.Day, b.Day) })
	window := calendar.Window{From: v.bars[0].Day, To: v.bars[len(days)-1].Day + v.span}
	v.bars = slices.DeleteFunc(v.bars, func(b Bar) bool { return b.Style == Missing || !known(b.Posts) })
	most := 3.0 // so that no tick is a fraction of a post
	for _, b := range v.bars {
		most = max(most, b.Posts)
	}

	gaps := v.gaps(window)
	s.legend(11, v.keys(len(gaps) > 0))
	f := s.frame(window, linearAxis(most, formatCount))
	for _, gap := range gaps {
		s.hatch(box(f.x(float64(gap.From)), f.Min.Y+0.4, f.x(float64(gap.To)), f.Max.Y))
	}
	for _, look := range barLooks() {
		s.fill(look.color, v.outline(f, look.style))
	}
	v.mark(f)
	return s.svg()
}

type volume struct {
	*sheet
	bars []Bar // those with a figure, in order
	span calendar.Day
}

type barLook struct {
	style Style
	label string
	color color.Color
}

func barLooks() []barLook {
	return []barLook{{Counted, "counted", blue}, {Sampled, "sampled", lightBlue}, {Partial, "partial", grey}}
}

func (v volume) gaps(window calendar.Window) []calendar.Window {
	var gaps []calendar.Window
	covered := window.From
	for _, b := range v.bars {
		if b.Day > covered {
			gaps = append(gaps, calendar.Window{From: covered, To: b.Day})
		}
		covered = b.Day + v.span
	}
	if covered < window.To {
		gaps = append(gaps, calendar.Window{From: covered, To: window.To})
	}
	return gaps
}

// keys explains the looks that occur. A chart of nothing but counted bars needs no legend.
func (v volume) keys(hasGaps bool) []key {
	var keys []key
	for _, look := range barLooks() {
		if slices.ContainsFunc(v.bars, func(b Bar) bool { return b.Style == look.style }) {
			keys = append(keys, key{look.label, func(r vg.Rectangle) { v.fill(look.color, r.Path()) }})
		}
	}
	if hasGaps {
		keys = append(keys, key{"missing", v.hatch})
	}
	if slices.ContainsFunc(v.bars, func(b Bar) bool { return b.Late }) {
		keys = append(keys, key{"read late", func(r vg.Rectangle) { v.fill(amber, lateStrip(r.Min.X, r.Max.X, r.Max.Y-4)) }})
	}
	if slices.ContainsFunc(v.bars, func(b Bar) bool { return b.Spike }) {
		keys = append(keys, key{"spike", func(r vg.Rectangle) { v.fill(vermilion, pointer((r.Min.X+r.Max.X)/2, r.Min.Y+2)) }})
	}
	if len(keys) == 1 && keys[0].label == "counted" {
		return nil
	}
	return keys
}

// outline traces the bars of one style. Bars too thin to tell apart join into one shape.
func (v volume) outline(f frame, style Style) vg.Path {
	const thinnest, widest = 2.5, 48
	var inset vg.Length
	if pitch := f.x(float64(v.span)) - f.x(0); pitch >= thinnest {
		inset = max(0.1*pitch, (pitch-widest)/2)
	}
	var p vg.Path
	for i, b := range v.bars {
		if b.Style != style {
			continue
		}
		x0, x1, top := f.x(float64(b.Day))+inset, f.x(float64(b.Day+v.span))-inset, f.y(b.Posts)
		if inset == 0 && i > 0 && v.bars[i-1].Style == style && v.bars[i-1].Day+v.span == b.Day {
			p = p[:len(p)-1]
		} else {
			p.Move(vg.Point{X: x0, Y: f.Min.Y})
		}
		p.Line(vg.Point{X: x0, Y: top})
		p.Line(vg.Point{X: x1, Y: top})
		p.Line(vg.Point{X: x1, Y: f.Min.Y})
	}
	return p
}

// mark underlines each stretch of late bars, and points at each spike.
func (v volume) mark(f frame) {
	var strips, pointers vg.Path
	for i := 0; i < len(v.bars); i++ {
		if first := v.bars[i]; first.Late {
			for i+1 < len(v.bars) && v.bars[i+1].Late && v.bars[i+1].Day == v.bars[i].Day+v.span {
				i++
			}
			strips = append(strips, lateStrip(f.x(float64(first.Day)), f.x(float64(v.bars[i].Day+v.span)), f.Min.Y-1)...)
		}
	}
	for _, b := range v.bars {
		if b.Spike {
			x := min(f.x(float64(b.Day)+float64(v.span)/2), width-pointerReach)
			pointers = append(pointers, pointer(x, f.y(b.Posts)+2)...)
		}
	}
	v.fill(amber, strips)
	v.fill(vermilion, pointers)
}

func lateStrip(x0, x1, top vg.Length) vg.Path { return box(x0, top-3.5, max(x1, x0+1), top).Path() }

const pointerReach = 4.5

// pointer is a small triangle with its tip down at x, y.
func pointer(x, y vg.Length) vg.Path {
	var p vg.Path
	p.Move(vg.Point{X: x, Y: y})
	p.Line(vg.Point{X: x - pointerReach, Y: y + 7.5})
	p.Line(vg.Point{X: x + pointerReach, Y: y + 7.5})
	p.Close()
	return p
}

// hatch marks an area as missing. A sliver has no room for stripes, and is only shaded.
func (s *sheet) hatch(area vg.Rectangle) {
	const spacing = 6
	s.fill(track, area.Path())
	size := area.Size()
	if size.X < 2 {
		return
	}
	clip := draw.Canvas{Rectangle: area}
	var stripes vg.Path
	for x := area.Min.X - size.Y + spacing/2; x < area.Max.X; x += spacing {
		for _, line := range clip.ClipLinesX([]vg.Point{{X: x, Y: area.Min.Y}, {X: x + size.Y, Y: area.Max.Y}}) {
			stripes.Move(line[0])
			stripes.Line(line[len(line)-1])
		}
	}
	s.SetLineStyle(pen(grey, 0.6))
	s.Stroke(stripes)
}
