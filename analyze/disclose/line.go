package disclose

import "slices"

// A reach is the segments from one cut up to another. Segment i lies between the cuts i and i+1.
type reach struct {
	from, to int
}

// A line keeps track of what a reader can work out about one set of posts, such as those with a tag.
//
// The list of posts is cut into segments, and every count that is shown runs from one cut to another. Two things must
// not follow from those that are shown: a few people's count, from counts that overlap, as when a month less its weeks
// gives the days at its edges; and a count that is itself withheld, from any counts at all.
type line struct {
	rule Rule
	// crowds has an entry for each segment.
	crowds []crowd
	shown  []reach
	// withheld follows the segments of the counts that describe a few people.
	withheld *sums
}

// newLine is given every count that may be asked for. It returns nil where no segment comes from few people, since
// nothing can then go wrong.
func newLine(rule Rule, crowds []crowd, counts []reach) *line {
	if !slices.ContainsFunc(crowds, rule.few) {
		return nil
	}
	l := &line{rule: rule, crowds: crowds, withheld: newSums(rule, crowds)}
	for _, count := range counts {
		var all crowd
		for _, c := range crowds[count.from:count.to] {
			all = all.with(c)
		}
		if rule.few(all) {
			l.withheld.watch(count)
		}
	}
	return l
}

// show records that a count is published.
func (l *line) show(count reach) {
	l.shown = append(l.shown, count)
	l.withheld.show(count)
}

// allows reports whether a count may be published beside those already shown.
func (l *line) allows(count reach) bool {
	around := count
	var overlapping []reach
	for _, other := range l.shown {
		if other.from < count.to && count.from < other.to {
			overlapping = append(overlapping, other)
			around = reach{min(around.from, other.from), max(around.to, other.to)}
		}
	}
	shifted := func(r reach) reach { return reach{r.from - around.from, r.to - around.from} }
	near := newSums(l.rule, l.crowds[around.from:around.to])
	near.watch(shifted(around))
	for _, other := range overlapping {
		near.show(shifted(other))
	}
	return near.allows(shifted(count)) && l.withheld.allows(count)
}
