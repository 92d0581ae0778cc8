package simulator

import (
	"iter"
	"slices"
	"sync"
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
