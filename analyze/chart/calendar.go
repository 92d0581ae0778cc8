package chart

import (
	"time"

	"xstudy/queries/calendar"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const maxDateTicks = 6

// A frame is the part of a sheet where values are plotted against days. Day d is the stretch from d to d+1.
type frame struct {
	draw.Canvas
	x, y func(float64) vg.Length
}

// frame draws the grid and both axes for the days of a window.
func (s *sheet) frame(days calendar.Window, values plot.Axis) frame {
	const height, headroom, pad = 170, 18, 6
	var gutter vg.Length
	for _, tick := range ticksOf(values) {
		gutter = max(gutter, note.width(tick.Label))
	}
	top := s.advance(headroom)
	f := frame{Canvas: draw.Canvas{Canvas: s.marks, Rectangle: box(left+gutter+pad, s.advance(height), right, top)}}
	p := plot.Plot{X: newAxis(plot.LinearScale{}, float64(days.From), float64(days.To), nil), Y: values}
	f.x, f.y = p.Transforms(&f.Canvas)

	for _, tick := range ticksOf(values) {
		y := f.y(tick.Value)
		s.StrokeLine2(pen(rule, 0.7), f.Min.X, y, right, y)
		s.write(note, tick.Label, left+gutter, y-4.5, end)
	}
	s.StrokeLine2(pen(muted, 0.8), f.Min.X, f.Min.Y, right, f.Min.Y)
	s.dates(f, days)
	return f
}

// dates labels the time axis, with the year under the first date and wherever it changes.
func (s *sheet) dates(f frame, days calendar.Window) {
	const yearOnly = "2006"
	ticks, layout := dateTicks(days)
	base := s.advance(leading + 3)
	if layout != yearOnly {
		s.advance(leading - 3)
	}
	year := ""
	for _, day := range ticks {
		x := f.x(float64(day) + 0.5)
		s.StrokeLine2(pen(muted, 0.8), x, f.Min.Y, x, f.Min.Y-6)
		text := day.Time().Format(layout)
		x = min(x, right-max(note.width(text), note.width(yearOnly))/2)
		s.write(note, text, x, base, middle)
		if y := day.Time().Format(yearOnly); y != year && layout != yearOnly {
			year = y
			s.write(note, year, x, s.cursor, middle)
		}
	}
}

// dateTicks picks days, Mondays, or firsts of months or years, whichever are few enough, and their time layout.
func dateTicks(days calendar.Window) (ticks []calendar.Day, layout string) {
	const aMonday = 4
	for _, step := range []calendar.Day{1, 2, 7, 14} {
		if days.Days() <= int(step)*maxDateTicks {
			for d := days.From; d < days.To; d++ {
				if (d-aMonday)%step == 0 {
					ticks = append(ticks, d)
				}
			}
			return ticks, "2 Jan"
		}
	}

	months := float64(days.Days()) / 30.5 / maxDateTicks
	step, layout := 12*int(roundStep(max(1, months/12))), "2006"
	for _, n := range []int{6, 3, 2, 1} {
		if months <= float64(n) {
			step, layout = n, "Jan"
		}
	}
	for month := days.From.Time().Year() * 12 / step * step; ; month += step {
		d := calendar.DayOf(time.Date(0, time.Month(month+1), 1, 0, 0, 0, 0, time.UTC).Unix())
		if d >= days.To {
			return ticks, layout
		}
		if d >= days.From {
			ticks = append(ticks, d)
		}
	}
}
