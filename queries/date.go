package queries

import (
	"fmt"
	"strings"
	"time"

	"xstudy/queries/calendar"
)

const dateMend = "write year-month-day, as in 2026-09-30"

var dateLayouts = []string{
	"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2006年1月2日",
	"2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "January 2 2006",
	time.RFC3339, "2006-01-02 15:04:05Z07:00", "2006-01-02T15:04:05", time.DateTime,
	"2006-01-02T15:04", "2006-01-02 15:04",
	"2/1/2006", "1/2/2006", "2.1.2006", "1.2.2006", "2-1-2006", "1-2-2006",
}

// day reads a date in any spelling that has just one meaning. An absent value is 0.
func (r *reader) day(v *value) calendar.Day {
	if v == nil {
		return 0
	}
	text := strings.TrimSpace(v.text)
	refuse := func(why string) calendar.Day {
		r.fail(v, fmt.Sprintf("%s = %.40q %s", v.key, text, why), dateMend)
		return 0
	}
	var date time.Time
	for _, layout := range dateLayouts {
		t, err := time.Parse(layout, text)
		if err != nil {
			continue
		}
		if !date.IsZero() && !date.Equal(t) {
			return refuse(fmt.Sprintf("could be %s or %s", date.Format(time.DateOnly), t.Format(time.DateOnly)))
		}
		date = t
	}
	switch {
	case date.IsZero():
		return refuse("is not a date")
	case date.Year() < 2006 || date.Year() > 2200:
		return refuse("is outside the years that X has posts for")
	case date.Unix()%calendar.DaySeconds != 0:
		return refuse("is not a UTC midnight, and windows are whole UTC days")
	}
	return calendar.DayOf(date.Unix())
}
