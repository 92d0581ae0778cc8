package post

import (
	"strings"
	"time"
)

const (
	// A post's time lies from the start of 2006, when X opened, to the end of 2100.
	earliestTime = 1136073600
	latestTime   = 4133980799

	// Ids from firstSnowflake on hold their time, in milliseconds since snowflakeEpoch. Smaller numbers, which held
	// it for three days in 2010, are far more often something else.
	firstSnowflake = 1_000_000_000_000_000
	snowflakeEpoch = 1288834974657
)

// IsPlausibleTime reports whether a post can have a time, in Unix seconds.
func IsPlausibleTime(unix int64) bool { return earliestTime <= unix && unix <= latestTime }

// TimeOfID returns the time that a post's id holds, in Unix seconds, or 0.
func TimeOfID(id uint64) int64 {
	if id < firstSnowflake || IsDerivedID(id) {
		return 0
	}
	return (int64(id>>22) + snowflakeEpoch) / 1000
}

// A moment is a post's date in Unix seconds, or 0. It is read in the service's form, RFC 3339 or Unix seconds.
type moment int64

func (m *moment) UnmarshalJSON(value []byte) error {
	text := unquote(value)
	unix := parseServiceTime(text)
	if unix == 0 {
		unix = parseOtherTime(text)
	}
	*m = 0
	if IsPlausibleTime(unix) {
		*m = moment(unix)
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

func parseOtherTime(text []byte) int64 {
	for _, layout := range [...]string{time.RFC3339, time.RubyDate} {
		t, err := time.Parse(layout, string(text))
		if err == nil {
			return t.Unix()
		}
	}
	seconds, _ := whole(text)
	return int64(seconds)
}
