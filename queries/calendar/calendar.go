// Package calendar counts time in whole UTC days.
package calendar

import (
	"fmt"
	"time"
)

// DaySeconds is the length of a UTC day.
const DaySeconds = 24 * 60 * 60

// A Day is a UTC date, counted from 1970-01-01. Its text form is 2006-01-02.
type Day int

// DayOf returns the day that holds a Unix second.
func DayOf(unix int64) Day { return Day(unix / DaySeconds) }

// Unix returns the day's first second.
func (d Day) Unix() int64 { return int64(d) * DaySeconds }

// Time returns the midnight at which the day starts.
func (d Day) Time() time.Time { return time.Unix(d.Unix(), 0).UTC() }

func (d Day) String() string { return d.Time().Format(time.DateOnly) }

// MarshalText writes the day as 2006-01-02.
func (d Day) MarshalText() ([]byte, error) { return d.Time().AppendFormat(nil, time.DateOnly), nil }

// UnmarshalText reads a day written as 2006-01-02.
func (d *Day) UnmarshalText(text []byte) error {
	t, err := time.Parse(time.DateOnly, string(text))
	if err != nil {
		return fmt.Errorf("%q is not a date: write year-month-day, as in 2026-09-30", text)
	}
	*d = DayOf(t.Unix())
	return nil
}

// A Window is the whole days from From up to, but not including, To. The zero Window is no window.
type Window struct {
	From Day `json:"from"`
	To   Day `json:"to"`
}

// OneDay is the window that holds a single day.
func OneDay(d Day) Window { return Window{From: d, To: d + 1} }

// Days is the number of days in the window.
func (w Window) Days() int { return int(w.To - w.From) }

// Overlaps reports whether two windows share a day.
func (w Window) Overlaps(other Window) bool { return w.From < other.To && other.From < w.To }

// Contains reports whether the day lies in the window.
func (w Window) Contains(d Day) bool { return w.From <= d && d < w.To }

// Intersect returns the days that two windows share, or the zero Window.
func (w Window) Intersect(other Window) Window {
	if !w.Overlaps(other) {
		return Window{}
	}
	return Window{From: max(w.From, other.From), To: min(w.To, other.To)}
}
