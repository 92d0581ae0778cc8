package calendar

import "iter"

// A Unit is a kind of calendar period.
type Unit string

// The units. A week runs from Monday to Sunday.
const (
	Week  Unit = "week"
	Month Unit = "month"
)

// Period returns the week or month that holds a day.
func (u Unit) Period(d Day) Window {
	date := d.Time()
	if u == Week {
		monday := d - Day(date.Weekday()+6)%7
		return Window{From: monday, To: monday + 7}
	}
	first := d - Day(date.Day()-1)
	return Window{From: first, To: DayOf(first.Time().AddDate(0, 1, 0).Unix())}
}

// Periods yields the whole weeks or months that a window touches, oldest first.
func (u Unit) Periods(w Window) iter.Seq[Window] {
	return func(yield func(Window) bool) {
		for day := w.From; day < w.To; {
			period := u.Period(day)
			if !yield(period) {
				return
			}
			day = period.To
		}
	}
}
