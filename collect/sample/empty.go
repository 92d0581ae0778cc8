package sample

import (
	"slices"

	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

const (
	// Chance never silences a topic for a day that usually has busyDay posts, or for days that usually have
	// busyStretch.
	busyDay     = 15
	busyStretch = 40
	// A topic that was fading out had fewer than this on the day next to the silence, or under half of its usual.
	busyNeighbour = 10
	// A longer silence with nothing known before it may be the time before the topic was born.
	longestOpeningOutage = 3
	// usualDays is how many days on either side say what is usual.
	usualDays = 14
)

// A silence is a run of empty days among a window's whole ones.
type silence struct {
	before, days, after []*store.Day
	// earlier is the topic's usual posts a day in earlier runs, or 0.
	earlier float64
	// nothingCame is set where the run got no post at all, so that nothing shows that search was working.
	nothingCame bool
}

// DoubtEmptyDays keeps a zero that chance can hardly explain from being final: search has outages that look like
// silence. Such a day becomes missing, or where the doubt is slight, provisional. earlier is the topic's usual posts a
// day in earlier runs, or 0.
func DoubtEmptyDays(days []store.Day, earlier float64) {
	var whole []*store.Day
	nothingCame := true
	for i := range days {
		if days[i].How.Whole() {
			whole = append(whole, &days[i])
		}
		if days[i].ReusedFrom == "" && days[i].Posts > 0 {
			nothingCame = false
		}
	}
	for from := 0; from < len(whole); from++ {
		to := from
		for to < len(whole) && whole[to].Posts == 0 {
			to++
		}
		if to > from {
			silence{whole[:from], whole[from:to], whole[to:], earlier, nothingCame}.doubt()
		}
		from = to
	}
}

func (s silence) doubt() {
	others := slices.Concat(s.before, s.after)
	usual := s.usual()
	outage := s.isOutage(usual)
	unlikely := usual*float64(len(s.days)) >= likelyPosts
	for _, day := range s.days {
		if day.Confirmed || silentOnWeekday(others, day.Date) {
			continue
		}
		firstSight := day.ReusedFrom == "" && !day.EmptyBefore
		switch {
		case outage || firstSight && unlikely && s.nothingCame:
			day.How = store.Missing
			day.Stop = store.EmptyDay
		case firstSight:
			day.Provisional = unlikely || s.nothingCame
		case day.ReusedFrom == "":
			day.Provisional = unlikely && s.nothingCame
		}
	}
}

// usual is the median posts of the days around the silence.
func (s silence) usual() float64 {
	before := s.before[max(0, len(s.before)-usualDays):]
	after := s.after[:min(len(s.after), usualDays)]
	var posts []float64
	for _, day := range slices.Concat(before, after) {
		posts = append(posts, day.Posts)
	}
	if len(s.before) == 0 {
		return max(median(posts), s.earlier)
	}
	return median(posts)
}

func (s silence) isOutage(usual float64) bool {
	if len(s.before) == 0 && s.earlier == 0 && len(s.days) > longestOpeningOutage {
		return false
	}
	fading := min(busyNeighbour, usual/2)
	if len(s.before) > 0 && s.before[len(s.before)-1].Posts < fading || len(s.after) > 0 && s.after[0].Posts < fading {
		return false
	}
	return usual >= busyDay || usual*float64(len(s.days)) >= busyStretch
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
