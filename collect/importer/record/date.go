package record

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"xstudy/collect/post"
)

// An order is a set of the ways in which the three numbers of a date may be meant.
type order uint8

const (
	dayFirst order = 1 << iota
	monthFirst
	yearFirst
	anyOrder = dayFirst | monthFirst | yearFirst
)

// A precision says how much a date tells. More is better.
type precision uint8

const (
	dayOnly precision = iota
	noZone
	exact
)

// A date is a time as it was written.
type date struct {
	numbers [3]int
	// orders are those in which the numbers make a day on which X existed.
	orders    order
	precision precision
	// seconds is the time of day, and offset the zone's lead on UTC.
	seconds, offset int
}

// day returns the date's midnight in UTC, read in one order.
func (d date) day(o order) (time.Time, bool) {
	year, month, day := d.numbers[0], d.numbers[1], d.numbers[2]
	switch o {
	case dayFirst:
		year, day = day, year
	case monthFirst:
		month, day, year = year, month, day
	}
	if year < 100 {
		year += 2000
	}
	midnight := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return midnight, midnight.Day() == day && int(midnight.Month()) == month && post.IsPlausibleTime(midnight.Unix())
}

// unix returns the time, read in the first of the allowed orders that fits. A date without a time of day
// is midnight UTC in any zone, so that it stays on its day.
func (d date) unix(allowed order, zone *time.Location) (int64, bool) {
	if d.orders != yearFirst {
		d.orders &= allowed
	}
	midnight, ok := d.day(d.orders & -d.orders)
	if !ok || d.orders == 0 {
		return 0, false
	}
	if d.precision == noZone && zone != nil {
		return time.Date(midnight.Year(), midnight.Month(), midnight.Day(), 0, 0, d.seconds, 0, zone).Unix(), true
	}
	return midnight.Unix() + int64(d.seconds-d.offset), true
}

func dateOf(t time.Time, p precision) (date, bool) {
	t = t.UTC()
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	d := date{numbers: [3]int{year, int(month), day}, orders: yearFirst, precision: p}
	d.seconds = hour*3600 + minute*60 + second
	return d, post.IsPlausibleTime(t.Unix())
}

// commonLayouts are tried before the general reading, which is ten times as slow.
var commonLayouts = []struct {
	layout    string
	precision precision
}{
	{time.RFC3339, exact},
	{time.RubyDate, exact},
	{"2006-01-02 15:04:05Z07:00", exact},
	{time.DateTime, noZone},
	{"20060102T150405Z0700", exact},
	{"20060102T150405", noZone},
	{"20060102150405", noZone},
	{"20060102", dayOnly},
}

// parseDate reads a date in any common spelling. Bare numbers are Unix time, or a spreadsheet's count of days.
func parseDate(value string) (date, bool) {
	value = strings.Trim(value, `"' `)
	const longest = 80
	if len(value) > longest {
		return date{}, false
	}
	for _, common := range commonLayouts {
		t, err := time.Parse(common.layout, value)
		if err == nil {
			return dateOf(t, common.precision)
		}
	}
	number, err := strconv.ParseFloat(strings.Replace(value, ",", ".", 1), 64)
	if err == nil {
		return numericDate(number)
	}
	return spelledDate(value)
}

// spreadsheetEpoch is day 0 of a spreadsheet's dates, in Unix days.
const spreadsheetEpoch = -25569

func numericDate(number float64) (date, bool) {
	if number > 0 && number < 1e5 {
		t := time.Unix(int64(math.Round((number+spreadsheetEpoch)*86400)), 0)
		if number == math.Trunc(number) {
			return dateOf(t, dayOnly)
		}
		return dateOf(t, noZone)
	}
	for _, perSecond := range [...]float64{1, 1e3, 1e6, 1e9} {
		if seconds := number / perSecond; seconds > 1e9 && seconds < 1e10 {
			return dateOf(time.Unix(int64(seconds), 0), exact)
		}
	}
	return date{}, false
}

var (
	clockPattern = regexp.MustCompile(`(?i)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\pZ*(?:([ap])\.? ?m\b\.?)?` +
		`\pZ*((?:utc|gmt)?\pZ*[+-]\d\d?(?::?\d\d)?\b|\b[a-z]{3,4}\b|z\b)?`)
	offsetPattern = regexp.MustCompile(`(?i)^(?:utc|gmt)?\pZ*([+-])(\d\d?):?(\d\d)?$`)
	dateWord      = regexp.MustCompile(`\d+|[a-z]{3,}`)
	// zoneHours holds the abbreviations that mean one zone only.
	zoneHours = map[string]int{
		"Z": 0, "UTC": 0, "GMT": 0, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
		"CET": 1, "CEST": 2, "JST": 9, "KST": 9, "WIB": 7,
	}
)

func zoneOffset(zone string) (seconds int, ok bool) {
	parts := offsetPattern.FindStringSubmatch(zone)
	if parts == nil {
		hours, known := zoneHours[strings.ToUpper(zone)]
		return hours * 3600, known
	}
	seconds = atoi(parts[2])*3600 + atoi(parts[3])*60
	if parts[1] == "-" {
		return -seconds, seconds <= 12*3600
	}
	return seconds, seconds <= 14*3600
}

// atoi reads digits that a pattern has matched, or none.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// cutClock sets the time of day and the zone from a value, and returns the rest of the value.
func (d *date) cutClock(value string) (rest string, ok bool) {
	parts := clockPattern.FindStringSubmatch(value)
	if parts == nil {
		return value, true
	}
	hour, minute, second := atoi(parts[1]), atoi(parts[2]), atoi(parts[3])
	switch strings.ToLower(parts[4]) {
	case "a":
		hour %= 12
	case "p":
		hour = hour%12 + 12
	}
	d.seconds = hour*3600 + minute*60 + second
	d.precision = noZone
	// A word that is no zone may be the month.
	word := parts[5]
	if offset, known := zoneOffset(word); known {
		d.offset = offset
		d.precision = exact
		word = ""
	}
	return strings.Replace(value, parts[0], " "+word+" ", 1), hour < 24 && minute < 60 && second <= 60
}

func spelledDate(value string) (date, bool) {
	var d date
	rest, ok := d.cutClock(value)
	var numbers []string
	month := 0
	for _, word := range dateWord.FindAllString(strings.ToLower(rest), -1) {
		if isDigits(word) {
			numbers = append(numbers, word)
		} else if month == 0 {
			month = monthNamed(word)
		}
	}
	candidates := yearFirst
	switch {
	case !ok:
		return date{}, false
	case month > 0 && len(numbers) == 2 && len(numbers[0]) == 4:
		d.numbers = [3]int{atoi(numbers[0]), month, atoi(numbers[1])}
	case month > 0 && len(numbers) == 2:
		d.numbers = [3]int{atoi(numbers[1]), month, atoi(numbers[0])}
	case len(numbers) == 3:
		d.numbers = [3]int{atoi(numbers[0]), atoi(numbers[1]), atoi(numbers[2])}
		candidates = anyOrder
		// Only with dashes does anyone put a short year first.
		if len(numbers[0]) < 4 && !strings.Contains(rest, "-") {
			candidates = dayFirst | monthFirst
		}
	default:
		return date{}, false
	}
	for _, o := range [...]order{dayFirst, monthFirst, yearFirst} {
		if _, valid := d.day(o); valid {
			d.orders |= o & candidates
		}
	}
	return d, d.orders != 0
}

func monthNamed(word string) int {
	for month := time.January; month <= time.December; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), word) {
			return int(month)
		}
	}
	return 0
}

// addClock gives a date without a time of day the one from a column of its own.
func (d *date) addClock(value string) bool {
	// A spreadsheet stores a time as a part of a day.
	part, err := strconv.ParseFloat(value, 64)
	if err == nil && part > 0 && part < 1 {
		d.seconds = int(math.Round(part * 86400))
		d.precision = noZone
		return true
	}
	timed := *d
	rest, ok := timed.cutClock(value)
	if !ok || rest == value || strings.ContainsAny(rest, "0123456789") {
		return false
	}
	*d = timed
	return true
}
