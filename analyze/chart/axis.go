package chart

import (
	"math"
	"strconv"

	"xstudy/queries/calendar"
)

// A Unit says how an axis words its values.
type Unit int

// The units.
const (
	Number Unit = iota
	// Share is a fraction, shown as a percentage.
	Share
)

func (u Unit) word(v float64) string {
	digits := func(v float64) string { return strconv.FormatFloat(math.Round(v*1e4)/1e4, 'f', -1, 64) }
	switch {
	case u == Share:
		return digits(100*v) + "%"
	case v >= 1e6:
		return digits(v/1e6) + "M"
	case v >= 1e3:
		return digits(v/1e3) + "k"
	}
	return digits(v)
}

// valueTicks runs from 0 to the first round number that is at least the highest value, in at most some steps.
func valueTicks(highest float64, mostSteps int) []float64 {
	if highest <= 0 {
		return []float64{0, 1}
	}
	for power := -4; ; power++ {
		for _, digit := range []float64{1, 2, 2.5, 5} {
			step := digit * math.Pow10(power)
			steps := math.Ceil(highest/step - 1e-9)
			if steps > float64(mostSteps) {
				continue
			}
			ticks := make([]float64, max(1, int(steps))+1)
			for i := range ticks {
				ticks[i] = float64(i) * step
			}
			return ticks
		}
	}
}

type dateTick struct {
	day   calendar.Day
	label string
}

// dateTicks picks the finest round dates of which a window holds no more than most.
func dateTicks(window calendar.Window, most int) []dateTick {
	const firstMonday = 4
	for _, days := range []calendar.Day{1, 2, 7, 14, 21} {
		var ticks []dateTick
		for day := window.From; day < window.To && len(ticks) <= most; day++ {
			if (day-firstMonday)%days == 0 {
				ticks = append(ticks, dateTick{day, day.Time().Format("2 Jan")})
			}
		}
		if len(ticks) <= most {
			return ticks
		}
	}
	for months := 1; ; months++ {
		if 12%months != 0 && months%12 != 0 {
			continue
		}
		ticks := monthTicks(window, months)
		if len(ticks) <= most {
			return ticks
		}
	}
}

// monthTicks marks the start of every so many months. January is labelled with its year.
func monthTicks(window calendar.Window, every int) []dateTick {
	var ticks []dateTick
	for month := range calendar.Month.Periods(window) {
		date := month.From.Time()
		if month.From < window.From || (date.Year()*12+int(date.Month())-1)%every != 0 {
			continue
		}
		label := date.Format("Jan")
		if date.Month() == 1 {
			label = date.Format("2006")
		}
		ticks = append(ticks, dateTick{month.From, label})
	}
	return ticks
}
