package cover

import (
	"cmp"
	"slices"
)

// A gapRule says when a silence among many accounts' posts is missing time: it is longer than a limit, and there
// are enough posts on each side, within as long a time divided by part.
type gapRule struct {
	longerThan  int64
	posts       int
	part        int64
	withinLists bool
}

// Between two lists, little is needed to show a gap. Within one, the silence must be beyond any lull or weekend.
var gapRules = []gapRule{
	{longerThan: hour, posts: pacePosts, part: 2},
	{longerThan: day, posts: 100, part: 1, withinLists: true},
	{longerThan: 3 * day, posts: 20, part: 2, withinLists: true},
}

// A cut is a gap between two posts, given by their places in the stream's times. Posts between them are strays.
type cut struct{ before, after int }

// pieces cuts the stream at its gaps, and drops the strays.
func (s *stream) pieces() []piece {
	var pieces []piece
	start := 0
	for _, c := range s.cuts() {
		pieces = append(pieces, s.withoutStrays(s.times[start:c.before+1]))
		start = c.after
	}
	return append(pieces, s.withoutStrays(s.times[start:]))
}

// cuts finds the gaps, oldest first. Those that are silent throughout are found before those with strays in them.
func (s *stream) cuts() []cut {
	pauses := s.pauses()
	var cuts []cut
	taken := map[int]bool{}
	for strays := range pacePosts {
		for _, before := range pauses.long {
			c := cut{before, before + strays + 1}
			if c.after >= len(s.times) || c.touches(taken) || !s.isGap(c, pauses) {
				continue
			}
			cuts = append(cuts, c)
			for i := c.before; i < c.after; i++ {
				taken[i] = true
			}
		}
	}
	slices.SortFunc(cuts, func(a, b cut) int { return cmp.Compare(a.before, b.before) })
	return cuts
}

// touches reports whether the cut would take in a silence that is taken, by the place of the post before it.
func (c cut) touches(taken map[int]bool) bool {
	for i := c.before; i < c.after; i++ {
		if taken[i] {
			return true
		}
	}
	return false
}

// pauses describes the silences between a stream's posts.
type pauses struct {
	// long lists the posts that over an hour's silence follows.
	long []int
	// Four silences in five are no longer than usual. longestListed is the longest that a list spans.
	usual, longestListed int64
	pulls                []pull
}

func (s *stream) pauses() *pauses {
	p := &pauses{pulls: joined(s.pulls)}
	lengths := make([]int64, len(s.times))
	for i := range len(s.times) - 1 {
		lengths[i] = s.times[i+1] - s.end(s.times[i])
		if lengths[i] > hour {
			p.long = append(p.long, i)
		}
		if lengths[i] > p.longestListed && spans(p.pulls, s.times[i], s.times[i+1]) {
			p.longestListed = lengths[i]
		}
	}
	if len(p.long) > 0 {
		slices.Sort(lengths)
		p.usual = lengths[len(lengths)*4/5]
	}
	return p
}

func (s *stream) isGap(c cut, p *pauses) bool {
	from, to := s.end(s.times[c.before]), s.times[c.after]
	length := to - from
	listed := spans(p.pulls, s.times[c.before], to)
	strays := c.after - c.before - 1
	if !s.crowd {
		// One account's silences are real, unless no list spans one and it dwarfs all that the lists show.
		enough := c.before+1 >= pacePosts && len(s.times)-c.after >= pacePosts
		return strays == 0 && enough && !listed && length > max(2*day, 8*p.longestListed)
	}
	// A lull between two bursts is no gap, and nor is one through which posts trickle at their usual pace.
	if length < int64(strays)*day || length/int64(1+strays) < 10*p.usual {
		return false
	}
	return slices.ContainsFunc(gapRules, func(rule gapRule) bool {
		oldest, newest := c.before-rule.posts+1, c.after+rule.posts-1
		if listed && !rule.withinLists || length <= rule.longerThan || oldest < 0 || newest >= len(s.times) {
			return false
		}
		slower := max(from-s.times[oldest], s.end(s.times[newest])-to)
		return slower <= length/rule.part/int64(1+strays)
	})
}
