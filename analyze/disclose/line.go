package disclose

import "slices"

// A line keeps track of what a reader can work out about one set of posts, such as those with a tag.
//
// The list of posts is cut into segments, and every count that is shown runs from one cut to another. Showing it joins
// the two cuts: the reader now knows the count between them, and between any others that are joined to them. So a
// month's count less its weeks' gives the days at its edges. In general the reader knows the sum of any segments that
// lead from a cut back to one joined with it, and no such loop may hold the posts of just a few people.
type line struct {
	rule Rule
	// crowds has an entry for each segment. Segment i lies between the cuts i and i+1.
	crowds []crowd
	// joined leads from a cut toward the one that stands for all those joined with it.
	joined []int
	// small lists, under each such cut, the segments of few people that start at one of them.
	small [][]int
}

// newLine returns nil where no segment comes from few people, since nothing can then go wrong.
func newLine(rule Rule, crowds []crowd) *line {
	if !slices.ContainsFunc(crowds, rule.few) {
		return nil
	}
	l := &line{rule: rule, crowds: crowds, joined: make([]int, len(crowds)+1), small: make([][]int, len(crowds)+1)}
	for cut := range l.joined {
		l.joined[cut] = cut
	}
	for segment, c := range crowds {
		if rule.few(c) {
			l.small[segment] = []int{segment}
		}
	}
	// A zero that is shown tells that each segment in it is empty, so take every empty one to be known.
	for segment, c := range crowds {
		if !c.hasPosts {
			l.show(segment, segment+1)
		}
	}
	return l
}

func (l *line) root(cut int) int {
	for l.joined[cut] != cut {
		l.joined[cut] = l.joined[l.joined[cut]]
		cut = l.joined[cut]
	}
	return cut
}

// show records that the count between two cuts is published.
func (l *line) show(from, to int) {
	from, to = l.root(from), l.root(to)
	if from != to {
		l.joined[to] = from
		l.small[from] = append(l.small[from], l.small[to]...)
		l.small[to] = nil
	}
}

// allows reports whether the count between two cuts may be published beside those already shown.
func (l *line) allows(from, to int) bool {
	from, to = l.root(from), l.root(to)
	return from == to || !l.fewLead(from, to) && !l.fewLead(to, from)
}

// fewLead reports whether some segments that lead from one cut to another come, all together, from few people.
func (l *line) fewLead(from, to int) bool {
	reachedBy := map[int][]crowd{from: {{}}}
	var search func(cut int, behind crowd) bool
	search = func(cut int, behind crowd) bool {
		for _, segment := range l.small[cut] {
			next := l.root(segment + 1)
			people := behind.with(l.crowds[segment])
			tried := slices.ContainsFunc(reachedBy[next], func(earlier crowd) bool { return earlier.within(people) })
			if tried || !l.rule.few(people) {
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
