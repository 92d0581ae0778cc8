package collect

import (
	"slices"

	"github.com/montanaflynn/stats"

	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

const (
	// Chance does not silence a topic for a day that usually has busyDay posts, or for days that usually have busyStretch.
	busyDay     = 15
	busyStretch = 40
	// A topic that was fading out had fewer than this on the day next to the silence, or under half of its usual.
	busyNeighbour = 10
	// A longer silence with nothing known before it may be the time before the topic was born.
	longestOpeningOutage = 3
	// usualDays is how many days on either side say what is usual.
	usualDays = 14
)

// doubtEmptyDays marks as missing the empty days that chance cannot explain: search has outages that look like silence.
// earlier is the topic's usual posts a day in earlier runs, or 0.
func doubtEmptyDays(days []store.Day, earlier float64) {
	var known, doubted []*store.Day
	for i := range days {
		if days[i].How.Whole() {
			known = append(known, &days[i])
		}
	}
	for from := 0; from < len(known); from++ {
		to := from
		for to < len(known) && known[to].Posts == 0 {
			to++
		}
		if before, after := known[:from], known[to:]; to > from && isOutage(before, after, to-from, earlier) {
			others := slices.Concat(before, after)
			for _, day := range known[from:to] {
				if !day.Confirmed && !silentOnWeekday(others, day.Date) {
					doubted = append(doubted, day)
				}
			}
		}
		from = to
	}
	for _, day := range doubted {
		day.How, day.Stop = store.Missing, store.EmptyDay
	}
}

func isOutage(before, after []*store.Day, length int, earlier float64) bool {
	usual := usualPosts(slices.Concat(before[max(0, len(before)-usualDays):], after[:min(len(after), usualDays)]))
	if len(before) == 0 {
		if earlier == 0 && length > longestOpeningOutage {
			return false
		}
		usual = max(usual, earlier)
	}
	fading := min(busyNeighbour, usual/2)
	if len(before) > 0 && before[len(before)-1].Posts < fading || len(after) > 0 && after[0].Posts < fading {
		return false
	}
	return usual >= busyDay || usual*float64(length) >= busyStretch
}

// usualPosts is the days' median, or 0 for no days.
func usualPosts(days []*store.Day) float64 {
	posts := make([]float64, len(days))
	for i, day := range days {
		posts[i] = day.Posts
	}
	if median, err := stats.Median(posts); err == nil {
		return median
	}
	return 0
}

// silentOnWeekday reports whether the topic is mostly empty on that day of the week, as one posted only at work is.
func silentOnWeekday(days []*store.Day, date calendar.Day) bool {
	balance := 0
	for _, day := range days {
		switch {
		case (day.Date-date)%7 != 0:
		case day.Posts == 0:
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}
