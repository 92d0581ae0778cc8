package simulator

import (
	"iter"
	"math"
	"slices"
	"sync"
	"time"
)

// stream is the posts of one topic or account. It keeps only their ids, made a
// UTC day at a time; all else about a post follows from its id.
type stream struct {
	topic   Topic
	account *Account // nil for a topic
	number  uint64
	seed    seed
	phase   int64 // of the daily cycle, in milliseconds

	mu   sync.Mutex
	days map[int64][]uint64
}

func newStream(topic Topic, number int, from seed) *stream {
	return &stream{
		topic:  topic,
		number: uint64(number),
		seed:   from,
		phase:  int64(from.with(forPhase) % dayMillis),
		days:   map[int64][]uint64{},
	}
}

func newAccountStream(account Account, number int, from seed) *stream {
	topic := Topic{PerDay: account.PerDay / (1 - replyShare), Cycle: 0.6, Themes: account.Themes}
	s := newStream(topic, number, from)
	s.account = &account
	return s
}

// newestFirst yields the ids from floor up to, but excluding, ceiling.
func (s *stream) newestFirst(floor, ceiling uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		firstDay := max(millisOf(floor), firstSecond*1000) / dayMillis
		for day := millisOf(ceiling-1) / dayMillis; day >= firstDay; day-- {
			ids := s.day(day)
			end, _ := slices.BinarySearch(ids, ceiling)
			for _, id := range slices.Backward(ids[:end]) {
				if id < floor || !yield(id) {
					return
				}
			}
		}
	}
}

// day gives the ids of a day, counted from 1970, oldest first.
func (s *stream) day(day int64) []uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	ids, made := s.days[day]
	if !made {
		ids = s.generate(day)
		s.days[day] = ids
	}
	return ids
}

// generate draws a Poisson process at the day's peak rate, and thins it to the
// rate of each moment.
func (s *stream) generate(day int64) []uint64 {
	start, level := day*dayMillis, s.level(day)
	peak := (1 + s.topic.Cycle) * max(s.step(start), s.step(start+dayMillis-1))
	if !(level*peak > 0) {
		return nil
	}
	meanGap := dayMillis / (level * peak)
	d := s.seed.with(forDay).with(uint64(day)).dice()
	ids := make([]uint64, 0, int(level*1.1))
	var last uint64
	for at := float64(d.exponential() * meanGap); at < dayMillis; at += float64(d.exponential() * meanGap) {
		millis := start + int64(at)
		if d.unit()*peak < (1+float64(s.topic.Cycle*s.wave(millis)))*s.step(millis) {
			last = max(firstIDAt(millis)|s.number<<streamShift, last+1)
			ids = append(ids, last)
		}
	}
	return ids
}

// level is the day's expected volume, apart from any step.
func (s *stream) level(day int64) float64 {
	level := s.topic.PerDay
	if weekday := time.UnixMilli(day * dayMillis).UTC().Weekday(); weekday == time.Saturday || weekday == time.Sunday {
		level *= 1 - s.topic.WeekendDip
	}
	if s.topic.Bursts {
		level *= s.burst(day)
	}
	return level
}

// burst is the height of the tallest burst that covers the day, or 1.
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
