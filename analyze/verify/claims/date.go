package claims

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"xstudy/queries/calendar"
)

// A date is a day or a month. Its year and its day are 0 where a text leaves them out.
type date struct{ year, month, day int }

func dateOf(day calendar.Day) date {
	year, month, number := day.Time().Date()
	return date{year, int(month), number}
}

// within reports whether a day, or the first of a month, lies in a window.
func (d date) within(window calendar.Window) bool {
	for year := dateOf(window.From).year; year <= dateOf(window.To).year; year++ {
		at := time.Date(year, time.Month(d.month), max(1, d.day), 0, 0, 0, 0, time.UTC)
		if (d.year == 0 || d.year == year) && window.Contains(calendar.DayOf(at.Unix())) {
			return true
		}
	}
	return false
}

// A dateSpan is a date in a text, or a range of them.
type dateSpan struct {
	span
	text        string
	line        int
	first, last date
}

// long reports whether a range is of more than a week.
func (d dateSpan) long() bool {
	const leapYear, yearDays = 2000, 366
	ordinal := func(d date) int {
		return time.Date(leapYear, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC).YearDay()
	}
	return (ordinal(d.last)-ordinal(d.first)+yearDays)%yearDays > 7
}

const (
	months    = "JanFebMarAprMayJunJulAugSepOctNovDec"
	monthName = `(Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|` +
		`Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b`
	dayNumbers = `(\d\d?)(?:st|nd|rd|th)?(?:(?:[-–]|\sto\s)(\d\d?)(?:st|nd|rd|th)?)?`
	yearNumber = `(?:,?\s(20\d\d)\b)?`
)

// datePattern has a group for each part of 2026-09-01, of 1 to 7 September 2026, and of September 1–7, 2026.
var datePattern = regexp.MustCompile(`\b(20\d\d)-(\d\d)(?:-(\d\d))?(?:T|\b)` +
	`|\b` + dayNumbers + `\s(?:of\s)?` + monthName + yearNumber +
	`|\b` + monthName + `(?:\.?\s` + dayNumbers + `(?:%|[.,]\d|\b))?` + yearNumber)

// datesIn finds a text's dates, and joins the two ends of a range.
func datesIn(text string) []dateSpan {
	var found []dateSpan
	for _, at := range datePattern.FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return text[max(0, at[2*n]):max(0, at[2*n+1])] }
		number := func(groups ...int) int {
			var digits strings.Builder
			for _, n := range groups {
				digits.WriteString(group(n))
			}
			value, _ := strconv.Atoi(digits.String())
			return value
		}
		d := dateSpan{span: span{at[0], at[1]}, first: date{number(1, 7, 11), number(2), number(3, 4, 9)}}
		if name := group(6) + group(8); name != "" {
			d.first.month = strings.Index(months, name[:3])/3 + 1
		}
		d.last = d.first
		if lastDay := number(5, 10); lastDay != 0 {
			d.last.day = lastDay
		}
		// In "in August 12% did", the number is no day.
		if group(9) != "" && group(11) == "" && strings.ContainsAny(text[at[2*9+1]:at[1]], "%.,") {
			d.end = at[2*8+1]
			d.first.day = 0
			d.last.day = 0
		}
		previous := len(found) - 1
		if previous >= 0 && rangeJoint.MatchString(text[found[previous].end:d.start]) {
			d.start = found[previous].start
			d.first = found[previous].first
			found = found[:previous]
		}
		d.text = strings.Join(strings.Fields(d.in(text)), " ")
		found = append(found, d)
	}
	return found
}
