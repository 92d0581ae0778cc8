package post

import (
	"strconv"
	"strings"
	"time"

	"xstudy/queries/calendar"
)

const (
	// A post's time lies from the start of 2006, when X opened, to the end of 2100.
	earliestTime = 1136073600
	latestTime   = 4133980799

	// Ids from firstSnowflake on hold their time, in milliseconds since snowflakeEpoch.
	firstSnowflake = 30_000_000_000
	snowflakeEpoch = 1288834974657
)

func plausible(unix int64) bool { return earliestTime <= unix && unix <= latestTime }

// A moment is a post's date in Unix seconds, or 0.
type moment struct {
	unix    int64
	dayOnly bool
}

func (m *moment) UnmarshalJSON(value []byte) error {
	if unix := parseServiceTime(unquote(value)); plausible(unix) {
		*m = moment{unix: unix}
		return nil
	}
	text := string(unquote(value))
	// Some serializers escape the plus sign of an offset.
	if strings.Contains(text, `\`) {
		text, _ = strconv.Unquote(string(value))
	}
	*m = moment{}
	if unix := parseTime(text); plausible(unix) {
		*m = moment{unix, len(text) == len(time.DateOnly) && text[4] == '-'}
	}
	return nil
}

// parseServiceTime parses "Mon Aug 10 17:16:53 +0000 2026", or returns 0. It respells the date as RFC 3339,
// which the standard library parses several times as fast as any other layout.
func parseServiceTime(date []byte) int64 {
	if len(date) != len(time.RubyDate) || string(date[19:26]) != " +0000 " {
		return 0
	}
	month := strings.Index(" Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", string(date[3:7]))
	if month < 0 {
		return 0
	}
	iso := []byte("YYYY-MM-DDThh:mm:ssZ")
	copy(iso, date[26:])
	copy(iso[5:], "010203040506070809101112"[month/2:][:2])
	copy(iso[8:], date[8:10])
	copy(iso[11:], date[11:19])
	var t time.Time
	if t.UnmarshalText(iso) != nil {
		return 0
	}
	return t.Unix()
}

func parseTime(text string) int64 {
	switch {
	case len(text) < len(time.DateOnly):
		return 0
	case text[0] > '9':
		return parseLayouts(text, time.RubyDate, time.RFC1123Z)
	case text[4] == '-':
		text = strings.Replace(strings.ToUpper(text), " ", "T", 1)
		text = strings.ReplaceAll(strings.TrimSuffix(text, "UTC"), " ", "")
		return parseLayouts(text, time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z0700",
			"2006-01-02T15:04:05Z07", "2006-01-02T15:04Z07:00", "2006-01-02T15:04", time.DateOnly)
	case text[8] == 'T':
		return parseLayouts(text, "20060102T150405Z0700", "20060102T150405")
	}
	number, err := strconv.ParseFloat(text, 64)
	if number > latestTime {
		number /= 1000
	}
	if err != nil || number < 0 || number > latestTime {
		return 0
	}
	return int64(number)
}

func parseLayouts(text string, layouts ...string) int64 {
	for _, layout := range layouts {
		if t, err := time.ParseInLocation(layout, text, time.UTC); err == nil {
			return t.Unix()
		}
	}
	return 0
}

// orSnowflake returns the time, or the one in the post's id if there is none or only its day. It is 0 without either.
func (m moment) orSnowflake(id uint64) int64 {
	fromID := (int64(id>>22) + snowflakeEpoch) / 1000
	if id < firstSnowflake || !plausible(fromID) {
		return m.unix
	}
	if m.unix == 0 || m.dayOnly && m.unix-calendar.DaySeconds < fromID && fromID < m.unix+2*calendar.DaySeconds {
		return fromID
	}
	return m.unix
}
