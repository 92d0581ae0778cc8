package change

import (
	"math"

	"github.com/montanaflynn/stats"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

// UsualDays is how many days before a spike say what is usual.
const UsualDays = 28

const (
	// cycleDays is how many days before a spike say what its weekday is like.
	cycleDays = 56
	// fewestUsualDays must have been read whole.
	fewestUsualDays = 7
	// A spike has at least spikePosts, and spikeTimes the usual, and lies spikeDeviations above it.
	spikePosts      = 10
	spikeTimes      = 2
	spikeDeviations = 3.5
	// surelyTimes is a rise that the series' ordinary movement hardly gives.
	surelyTimes = 1.5
	// mostDoubt bounds the relative error that is held against a sampled day. One very full cell raises the error as
	// fast as the estimate, so that without a bound the sharpest spikes would never be found.
	mostDoubt = 0.5
	// madToSigma turns a median absolute deviation into a standard one.
	madToSigma = 1.4826
)

// A Spike is a day far busier than the days before it.
type Spike struct {
	Date  calendar.Day
	Posts estimate.Total
	// Usual is the posts that the earlier days would lead one to expect on that weekday.
	Usual float64
}

// Times is how many usual days the spike is worth.
func (s Spike) Times() float64 { return s.Posts.Value / max(1, s.Usual) }

// Spikes lists the spikes, oldest first. Each is judged against earlier days alone, so later days never remove one.
func Spikes(days []summary.Day) []Spike {
	var spikes []Spike
	for _, stretch := range Stretches(days, nil) {
		for i, day := range stretch {
			spike, found := judgeDay(day, stretch[max(0, i-cycleDays):i])
			if found {
				spikes = append(spikes, spike)
			}
		}
	}
	return spikes
}

func judgeDay(day summary.Day, earlier []summary.Day) (Spike, bool) {
	if !day.Whole() || *day.Posts < spikePosts {
		return Spike{}, false
	}
	recent := earlier[max(0, len(earlier)-UsualDays):]
	plain := new(cycle).levels(recent)
	if len(plain) < fewestUsualDays {
		return Spike{}, false
	}
	// A quiet weekday that is merely as busy as the others is no spike.
	anyDay := postsAt(median(plain))
	if *day.Posts < surelyTimes*anyDay {
		return Spike{}, false
	}

	weekdays := cycleOf(earlier)
	levels := weekdays.levels(recent)
	level := median(levels)
	// After a step up, the last week knows the new level long before the last four do.
	lastWeek := median(levels[len(levels)-fewestUsualDays:])
	if lastWeek-level > math.Log(surelyTimes) {
		level = lastWeek
	}
	usual := postsAt(level + weekdays.effect(day.Date))
	deviation, _ := stats.MedianAbsoluteDeviation(levels)
	spread := max(math.Sqrt(usual), madToSigma*deviation*usual)

	spike := Spike{Date: day.Date, Posts: day.Total(), Usual: usual}
	large := *day.Posts >= usual+min(spikeDeviations*spread, alwaysLarge(usual))
	return spike, large && cautious(spike.Posts) >= spikeTimes*usual
}

// cautious is a total less one standard error, on the log scale.
func cautious(posts estimate.Total) float64 {
	return posts.Value * math.Exp(-min(mostDoubt, math.Sqrt(posts.Variance)/posts.Value))
}

// alwaysLarge is the excess that makes a spike however much the series usually moves.
func alwaysLarge(usual float64) float64 { return max(2*usual, spikeDeviations*math.Sqrt(usual)) }
