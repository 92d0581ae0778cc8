package disclose

import "slices"

// sums finds the totals of segments that follow from some counts by adding and subtracting.
//
// Showing a count joins its two cuts: the reader knows the count between them, and between any others that are joined
// to them. The totals that follow are those of segments that lead from a cut back to one joined with it.
type sums struct {
	rule   Rule
	crowds []crowd
	// joined leads from a cut toward the one that stands for all those joined with it.
	joined []int
	// watched lists, under each such cut, the watched segments that start at one of them.
	watched [][]int
}

func newSums(rule Rule, crowds []crowd) *sums {
	s := &sums{rule: rule, crowds: crowds, joined: make([]int, len(crowds)+1), watched: make([][]int, len(crowds)+1)}
	for cut := range s.joined {
		s.joined[cut] = cut
	}
	// A zero that is shown tells that each segment in it is empty, so take every empty one to be known.
	for segment, c := range crowds {
		if !c.hasPosts {
			s.show(reach{segment, segment + 1})
		}
	}
	return s
}

func (s *sums) root(cut int) int {
	for s.joined[cut] != cut {
		s.joined[cut] = s.joined[s.joined[cut]]
		cut = s.joined[cut]
	}
	return cut
}

// watch adds segments to those of which no total of a few people's posts may follow.
func (s *sums) watch(segments reach) {
	for segment := segments.from; segment < segments.to; segment++ {
		if s.rule.few(s.crowds[segment]) {
			start := s.root(segment)
			s.watched[start] = append(s.watched[start], segment)
		}
	}
}

func (s *sums) show(count reach) {
	from, to := s.root(count.from), s.root(count.to)
	if from != to {
		s.joined[to] = from
		s.watched[from] = append(s.watched[from], s.watched[to]...)
		s.watched[to] = nil
	}
}

// allows reports whether showing a count would leave that so.
func (s *sums) allows(count reach) bool {
	from, to := s.root(count.from), s.root(count.to)
	return from == to || !s.fewLead(from, to) && !s.fewLead(to, from)
}

// fewLead reports whether some watched segments lead from one cut to another, and all together come from few people.
func (s *sums) fewLead(from, to int) bool {
	if len(s.watched[from]) == 0 {
		return false
	}
	reachedBy := map[int][]crowd{from: {{}}}
	var search func(cut int, behind crowd) bool
	search = func(cut int, behind crowd) bool {
		for _, segment := range s.watched[cut] {
			next := s.root(segment + 1)
			people := behind.with(s.crowds[segment])
			tried := slices.ContainsFunc(reachedBy[next], func(earlier crowd) bool { return earlier.within(people) })
			if tried || !s.rule.few(people) {
				continue
			}
			reachedBy[next] = append(reachedBy[next], people)
			if next == to || search(next, people) {
				return true
			}
		}
		return false
	}
	return search(from, crowd{})
}
