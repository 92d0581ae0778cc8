package simulator

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	minuteMillis = 60 * 1000
	// burstsPerDay is the mean number of bursts of minutes.
	burstsPerDay = 16
	// driftMemory is the correlation of a day's drift with the day before's.
	driftMemory = 0.6
)

// generate gives the ids of a day, oldest first.
func (s *stream) generate(day int64) []uint64 {
	start := day * dayMillis
	times := slices.Concat(s.steadyTimes(day), s.burstTimes(day))
	ids := s.identify(times, NoSpike)
	for i, spike := range s.topic.Spikes {
		if dayOf(spike.Day) != day {
			continue
		}
		d := s.seed.with(forSpike).with(uint64(i)).dice()
		begin := start + int64(d.below(dayMillis/2))
		times = make([]int64, d.poisson((spike.Times-1)*s.expected(day)))
		for j := range times {
			times[j] = begin + int64(d.unit()*d.unit()*(dayMillis/2))
		}
		ids = append(ids, s.identify(times, cmp.Or(spike.Cause, Broad))...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// identify gives an id to a post at each of the times, which it sorts.
func (s *stream) identify(times []int64, cause Cause) []uint64 {
	slices.Sort(times)
	ids := make([]uint64, len(times))
	var last uint64
	for i, millis := range times {
		last = max(firstIDAt(millis)|s.number<<streamShift|uint64(cause)<<causeShift, last+1)
		ids[i] = last
	}
	return ids
}

// steadyTimes draws a Poisson process at the day's peak rate, and thins it to
// the rate of each moment.
func (s *stream) steadyTimes(day int64) []int64 {
	start := day * dayMillis
	level := s.level(day) * (1 - s.topic.MinuteBursts)
	peak := (1 + s.topic.Cycle) * max(s.step(start), s.step(start+dayMillis-1))
	if level*peak <= 0 {
		return nil
	}
	meanGap := dayMillis / (level * peak)
	d := s.seed.with(forDay).with(uint64(day)).dice()
	var times []int64
	for at := float64(d.exponential() * meanGap); at < dayMillis; at += float64(d.exponential() * meanGap) {
		millis := start + int64(at)
		if d.unit()*peak < s.pace(millis) {
			times = append(times, millis)
		}
	}
	return times
}

// burstTimes draws bursts that start at once and die away in minutes. Most are
// small, and a few outweigh the rest of their day. A burst that would run past
// midnight goes on at the start of its own day, so that days stay independent.
func (s *stream) burstTimes(day int64) []int64 {
	if s.topic.MinuteBursts <= 0 {
		return nil
	}
	start := day * dayMillis
	meanSize := s.level(day) * s.topic.MinuteBursts / burstsPerDay
	d := s.seed.with(forMinutes).with(uint64(day)).dice()
	var times []int64
	for range d.poisson(burstsPerDay) {
		begin := int64(d.below(dayMillis))
		decay := (1 + float64(7*d.exponential())) * minuteMillis
		size := meanSize * d.burstSize() * s.pace(start+begin)
		for range d.poisson(size) {
			offset := begin + int64(d.exponential()*decay)
			times = append(times, start+offset%dayMillis)
		}
	}
	return times
}

// pace is the rate at a moment, as a multiple of its day's level.
func (s *stream) pace(millis int64) float64 {
	return (1 + float64(s.topic.Cycle*s.wave(millis))) * s.step(millis)
}

// expected is the day's mean volume without its spikes. A step counts for the
// part of the day that follows it.
func (s *stream) expected(day int64) float64 {
	if s.topic.StepAt.IsZero() {
		return s.level(day)
	}
	before := min(max(float64(s.topic.StepAt.UnixMilli()-day*dayMillis)/dayMillis, 0), 1)
	return s.level(day) * (before + float64((1-before)*s.topic.StepBy))
}

// level is the day's mean volume, apart from any step or spike.
func (s *stream) level(day int64) float64 {
	level := s.topic.PerDay * s.drift(day)
	weekday := time.UnixMilli(day * dayMillis).UTC().Weekday()
	if weekday == time.Saturday || weekday == time.Sunday {
		level *= 1 - s.topic.WeekendDip
	}
	if s.topic.Bursts {
		level *= s.burst(day)
	}
	for _, rise := range s.topic.Rises {
		age := day - dayOf(rise.From)
		if age >= 0 && age < int64(rise.Days) {
			level *= rise.By
		}
	}
	return level
}

// drift has a mean of 1. Its logarithm is autoregressive, but is summed from the
// shocks of recent days so that any day can be made first.
func (s *stream) drift(day int64) float64 {
	const remembered = 16
	spread := s.topic.Drift
	if spread == 0 {
		return 1
	}
	sum := 0.0
	weight := spread * math.Sqrt(1-driftMemory*driftMemory)
	for age := range int64(remembered) {
		d := s.seed.with(forDrift).with(uint64(day - age)).dice()
		sum += float64(weight * d.normal())
		weight *= driftMemory
	}
	return exp(sum - float64(spread*spread/2))
}

// burst is the height of the tallest burst of days that covers the day, or 1.
func (s *stream) burst(day int64) float64 {
	const shortest, longest = 2, 5
	height := 1.0
	for age := range longest {
		d := s.seed.with(forBurst).with(uint64(day - int64(age))).dice()
		if d.chance(1.0/21) && age < shortest+d.below(longest-shortest+1) {
			height = max(height, 2+float64(4*d.unit()))
		}
	}
	return height
}

func (s *stream) step(millis int64) float64 {
	if s.topic.StepAt.IsZero() || millis < s.topic.StepAt.UnixMilli() {
		return 1
	}
	return s.topic.StepBy
}

// wave is the daily cycle, from -1 to 1 with a mean of 0: two parabolas that
// stay within 0.06 of a sine.
func (s *stream) wave(millis int64) float64 {
	x := float64((millis+s.phase)%dayMillis-dayMillis/2) / (dayMillis / 2)
	return 4 * x * (1 - math.Abs(x))
}
