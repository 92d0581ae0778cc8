package cover

import "slices"

const (
	// pacePosts is how many posts set the pace beside a silence.
	pacePosts = 10
	// mostStrays is the most posts that can be strays at one end.
	mostStrays = 20
)

// A piece is the times of posts that have no gap between them, oldest first.
type piece []int64

func (p piece) newest() int64 { return p[len(p)-1] }

// mirrored turns time round, so that a rule about the oldest end serves for the newest. Midnights stay midnights.
func (p piece) mirrored() piece {
	mirror := make(piece, len(p))
	for i, at := range p {
		mirror[len(p)-1-i] = -1 - at
	}
	return mirror
}

// interval is the mean time between posts.
func (p piece) interval() int64 { return (p.newest() - p[0]) / int64(max(1, len(p)-1)) }

// firstInterval is the mean time between the oldest few posts.
func (p piece) firstInterval() int64 { return p[:min(len(p), pacePosts)].interval() }

func (p piece) longestSilence() int64 {
	longest := int64(0)
	for i := 1; i < len(p); i++ {
		longest = max(longest, p[i]-p[i-1])
	}
	return longest
}

// withoutStrays drops the handful of posts at either end that a long silence parts from the rest.
func (s *stream) withoutStrays(p piece) piece {
	handful := min(mostStrays, len(p)/4)
	core := p[handful : len(p)-handful]
	newer := s.strays(p.mirrored(), handful, core)
	// A collected sample covers the time up to its fetch, however silent, so only later posts can be strays.
	for newer > 0 && p[len(p)-newer] <= s.Fetched {
		newer--
	}
	return p[s.strays(p, handful, core) : len(p)-newer]
}

// strays counts them at the oldest end. The core is the posts that are too far from either end to be strays.
func (s *stream) strays(p piece, handful int, core piece) int {
	// One account may well be silent for weeks, and then post a thread.
	shortest, timesLongest := int64(30*day), int64(8)
	if s.crowd {
		// A night's silence is no sign, unless all the other posts took minutes.
		shortest = min(day, max(hour, 10*(core.newest()-core[0])))
		timesLongest = 3
	}
	if len(s.dated) > 0 {
		shortest = max(shortest, 3*day)
	}
	shortest = max(shortest, timesLongest*core.longestSilence())
	for count := handful; count > 0; count-- {
		silence := p[count] - p[count-1]
		if silence > shortest && silence > 20*p[count:len(p)-handful].firstInterval() {
			return count
		}
	}
	return 0
}

// startsWhole reports whether a piece covers all of its first day. Only files can: a chain stops where it is cut.
func (s *stream) startsWhole(p piece) bool {
	return s.Fetched == 0 && (s.dated[p[0]] || p.reachesMidnight())
}

func (s *stream) endsWhole(p piece) bool {
	return s.Fetched == 0 && (s.dated[p.newest()] || p.mirrored().reachesMidnight())
}

// reachesMidnight reports whether the silence from midnight to the oldest post is what the piece's pace would give,
// or much the same as on the next days.
func (p piece) reachesMidnight() bool {
	const intervals, comparedDays = 5, 7
	silence := (p[0]%day + day) % day
	midnight := p[0] - silence
	usual := intervals * max(p.firstInterval(), min(p.interval(), hour))
	for next := midnight + day; next <= min(p.newest(), midnight+comparedDays*day); next += day {
		first, _ := slices.BinarySearch(p, next)
		if p[first] < next+day {
			usual = max(usual, (p[first]-next)*5/4)
		}
	}
	return silence <= usual
}
