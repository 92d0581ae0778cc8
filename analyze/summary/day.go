package summary

import (
	"xstudy/analyze/estimate"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// Week is the default period of a comparison, in days.
const Week = 7

const (
	// lateAfter is the age in days past which search returns noticeably less of a day.
	lateAfter = 31
	// burstFactor is how many times the variance of a simple random sample a format 1 day is taken to have.
	burstFactor = 4
)

// A Day is one UTC day's volume.
type Day struct {
	Date calendar.Day `json:"date"`
	// Posts is nil for a missing day, an estimate for a sampled one, and only what was seen for a partial one.
	Posts *float64  `json:"posts"`
	How   store.How `json:"how"`
	// Low and High bound Posts for sampling alone, so they equal it on a day that was not sampled.
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
	// StandardError is that of a sampled day's estimate.
	StandardError float64 `json:"standard_error,omitzero"`
	// Seen is how many posts a sampled day's estimate rests on.
	Seen int `json:"seen,omitzero"`
	// ReadAfterDays counts from the day's end, and is nil for an imported or missing day.
	ReadAfterDays *float64 `json:"read_after_days"`
	Rebought      bool     `json:"rebought,omitzero"`
	// Outage marks a missing day that came back empty among busy ones.
	Outage bool `json:"outage,omitzero"`
}

// Late reports whether the day was read so long afterwards that it is probably undercounted.
func (d Day) Late() bool { return d.ReadAfterDays != nil && *d.ReadAfterDays > lateAfter }

// Total gives the day's posts with their sampling variance. A missing day has none.
func (d Day) Total() estimate.Total {
	if d.Posts == nil {
		return estimate.Total{}
	}
	posts := *d.Posts
	if d.How != store.Sampled {
		return estimate.Total{Value: posts, Seen: int(posts)}
	}
	total := estimate.Total{Value: posts, Variance: d.StandardError * d.StandardError, Seen: d.Seen}
	if d.Low == nil && d.StandardError == 0 && d.Seen > 0 {
		// Format 1 stored only how many posts were seen.
		total.Variance = burstFactor * posts * max(0, posts/float64(d.Seen)-1)
	}
	return total
}

// TotalOf adds up a window of consecutive days, and reports whether every day of it was read whole.
func TotalOf(days []Day, window calendar.Window) (estimate.Total, bool) {
	var total estimate.Total
	whole := 0
	for _, day := range Within(days, window) {
		if day.Whole() {
			total = total.Plus(day.Total())
			whole++
		}
	}
	return total, whole == window.Days()
}

// Whole reports whether the day has a figure that stands for all of it.
func (d Day) Whole() bool { return d.How.Whole() && d.Posts != nil }

// Within returns those of some consecutive days that lie in a window.
func Within(days []Day, window calendar.Window) []Day {
	if len(days) == 0 {
		return nil
	}
	index := func(date calendar.Day) int { return min(len(days), max(0, int(date-days[0].Date))) }
	return days[index(window.From):index(window.To)]
}

// A Verdict says in a word how volume moved.
type Verdict string

// The verdicts.
const (
	Up        Verdict = "up"
	Down      Verdict = "down"
	Unclear   Verdict = "unclear"
	TooLittle Verdict = "too little data"
)

// A Change compares a period's volume with that of the period before.
type Change struct {
	Ratio   estimate.Estimate `json:"ratio"`
	Verdict Verdict           `json:"verdict"`
	Days    int               `json:"period_days"`
	// Period is the later of the two.
	Period calendar.Window `json:"period,omitzero"`
	// Before and After are in posts a day.
	Before Number `json:"per_day_before"`
	After  Number `json:"per_day_after"`
	// Detectable is the smallest ratio above 1 that this series could have shown to be unusual, or 0 if unknown.
	Detectable float64 `json:"detectable,omitzero"`
	// LateDays is set where days read late are compared with fresher ones, which can look like a change.
	LateDays bool `json:"late_days,omitzero"`
	// Imported is set where both periods come from saved files, which may not hold every post.
	Imported bool `json:"imported,omitzero"`
}
