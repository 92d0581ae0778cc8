package change_test

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/stat/distuv"

	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// monday is 2026-01-05.
const monday calendar.Day = 20458

// A world makes up daily volumes, with quieter weekends.
type world struct {
	days   int
	perDay float64
	// bursty adds days that resemble the day before, and a burst of one to three days about once a month.
	bursty bool
	// samplingError is each day's relative standard error, or 0 for counted days.
	samplingError float64
	// times multiplies a day's rate, where it is set.
	times func(day int) float64
}

// draw gives the days as they were read, and the posts that they really had.
func (w world) draw(seed int) (days []summary.Day, truth []float64) {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	var mood, burst float64
	for i := range w.days {
		date := monday + calendar.Day(i)
		rate := w.perDay
		if weekday := date.Time().Weekday(); weekday == time.Saturday || weekday == time.Sunday {
			rate *= 0.7
		}
		if w.bursty {
			mood = 0.6*mood + 0.22*random.NormFloat64()
			burst *= 0.4
			if random.IntN(30) == 0 {
				burst += 1 + 3*random.Float64()
			}
			rate *= math.Exp(mood) * (1 + burst)
		}
		if w.times != nil {
			rate *= w.times(i)
		}
		posts := distuv.Poisson{Lambda: rate, Src: random}.Rand()
		truth = append(truth, posts)
		days = append(days, w.read(date, posts, random))
	}
	return days, truth
}

func (w world) read(date calendar.Day, posts float64, random *rand.Rand) summary.Day {
	if w.samplingError == 0 {
		return summary.Day{Date: date, Posts: &posts, How: store.Counted}
	}
	posts *= math.Exp(w.samplingError*random.NormFloat64() - w.samplingError*w.samplingError/2)
	// The standard error is itself an estimate.
	standardError := posts * w.samplingError * math.Exp(0.25*random.NormFloat64())
	return summary.Day{Date: date, Posts: &posts, How: store.Sampled, StandardError: standardError, Seen: 60}
}

// from multiplies the rate from a day on.
func from(first int, times float64) func(int) float64 {
	return func(day int) float64 {
		if day < first {
			return 1
		}
		return times
	}
}

// counted makes counted days that start on a Monday. A negative count is a missing day.
func counted(posts ...float64) []summary.Day {
	days := make([]summary.Day, len(posts))
	for i := range posts {
		days[i] = summary.Day{Date: monday + calendar.Day(i), Posts: &posts[i], How: store.Counted}
		if posts[i] < 0 {
			days[i] = summary.Day{Date: days[i].Date, How: store.Missing}
		}
	}
	return days
}

// rate is the share of some seeds for which a trial holds.
func rate(seeds int, trial func(seed int) bool) float64 {
	held := 0
	for seed := range seeds {
		if trial(seed) {
			held++
		}
	}
	return float64(held) / float64(seeds)
}
