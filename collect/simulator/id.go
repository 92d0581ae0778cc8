package simulator

import "time"

// An id is a snowflake: milliseconds since the epoch, then the number of its
// stream, then the cause of the spike that added it, if any, then its place
// among such posts of the same millisecond.
const (
	epochMillis  = 1288834974657
	timeShift    = 22
	streamShift  = 12
	causeShift   = 9
	sequenceMask = 1<<streamShift - 1
	// nestedStream numbers the originals inside quotes and reposts.
	nestedStream = 1023

	dayMillis = 24 * 60 * 60 * 1000
	// No id is made for a time outside these, 2020 to 2080.
	firstSecond = 1577836800
	lastSecond  = 3471292800
)

func firstIDAt(millis int64) uint64 { return uint64(millis-epochMillis) << timeShift }

func millisOf(id uint64) int64 { return int64(id>>timeShift) + epochMillis }

func causeOf(id uint64) Cause { return Cause(id & sequenceMask >> causeShift) }

// dayOf counts UTC days from 1970.
func dayOf(t time.Time) int64 { return t.UnixMilli() / dayMillis }

// timeOf is in whole seconds, as the service states it.
func timeOf(id uint64) time.Time { return time.Unix(millisOf(id)/1000, 0).UTC() }

func daysBefore(id uint64, days int) uint64 { return id - uint64(days)*dayMillis<<timeShift }

// idAtSecond is the lowest id of the posts made at or after a Unix time.
func idAtSecond(second int64) uint64 {
	return firstIDAt(min(max(second, firstSecond), lastSecond) * 1000)
}

// idFrom is the lowest id of the posts whose stated time is not before t.
func idFrom(t time.Time) uint64 { return idAtSecond(t.Add(time.Second - 1).Unix()) }

// idAfter is above the id of every post that exists at t.
func idAfter(t time.Time) uint64 {
	return idAtSecond(t.Unix()) + uint64(t.Nanosecond()/1e6+1)<<timeShift
}
