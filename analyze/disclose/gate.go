package disclose

import (
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/classify/table"
)

// A Gate decides which counts of a list of posts may be published together. Of two that cannot both be shown, the
// one that is asked about first is. It is not safe for concurrent use.
type Gate struct {
	rule    Rule
	rows    []table.Row
	members []table.Member
	// cuts are the sorted positions at which a stretch may start or end.
	cuts []int
	// reaches are the stretches, by their cuts.
	reaches []reach
	all     Set
}

// NewGate prepares to decide about some stretches of a list of posts, such as its weeks and months.
func NewGate(rule Rule, rows []table.Row, members []table.Member, stretches []Stretch) *Gate {
	g := &Gate{rule: rule, rows: rows, members: members, all: NewSet(len(members))}
	for at := range members {
		g.all.Add(at)
	}
	for _, stretch := range stretches {
		g.cuts = append(g.cuts, stretch.From, stretch.To)
	}
	slices.Sort(g.cuts)
	g.cuts = slices.Compact(g.cuts)
	for _, stretch := range stretches {
		g.reaches = append(g.reaches, g.reach(stretch))
	}
	return g
}

func (g *Gate) reach(stretch Stretch) reach {
	from, _ := slices.BinarySearch(g.cuts, stretch.From)
	to, _ := slices.BinarySearch(g.cuts, stretch.To)
	return reach{from, to}
}

// A Count is a set of posts whose share may be asked for in any of the gate's stretches.
type Count struct {
	gate  *Gate
	posts Set
	// of is the count that this one is a share of, or nil for all the posts, whose number is always public.
	of *Count
	// lines follow the posts themselves, and what is left when they are taken from each count that holds them all.
	lines []*line
	// rivals are the counts that share no post with this one and, with it, make up the whole of of.
	rivals  []*Count
	decided map[Stretch]Decision
}

// Count adds a share: that of some posts among those of another count, or with nil, among all.
func (g *Gate) Count(posts Set, of *Count) *Count {
	c := &Count{gate: g, posts: posts, of: of, decided: map[Stretch]Decision{}}
	c.follow(posts)
	c.follow(c.among(), posts)
	return c
}

// Nested says that a reader may know one of these counts to lie within another, as with two keyword lists. Wherever the
// posts bear that out, the smaller is withheld if the difference would describe a few people.
func Nested(counts []*Count) {
	for _, inner := range counts {
		if inner.posts.Len() == 0 {
			continue
		}
		for _, outer := range counts {
			if outer != inner && inner.posts.within(outer.posts) {
				inner.follow(outer.posts, inner.posts)
			}
		}
	}
}

// Exclusive says that each post is in exactly one of these counts, as with languages. What those that are shown leave
// over must then not describe a few people either.
func Exclusive(counts []*Count) {
	for _, c := range counts {
		c.rivals = counts
	}
}

func (c *Count) among() Set {
	if c.of == nil {
		return c.gate.all
	}
	return c.of.posts
}

func (c *Count) follow(posts Set, without ...Set) {
	g := c.gate
	var crowds []crowd
	for i := 1; i < len(g.cuts); i++ {
		crowds = append(crowds, g.crowd(Stretch{g.cuts[i-1], g.cuts[i]}, posts, without...))
	}
	if l := newLine(g.rule, crowds, g.reaches); l != nil {
		c.lines = append(c.lines, l)
	}
}

func (g *Gate) crowd(stretch Stretch, posts Set, without ...Set) crowd {
	return g.rule.crowd(g.rows, func(yield func(table.Member) bool) {
		for at := range posts.In(stretch, without...) {
			if !yield(g.members[at]) {
				return
			}
		}
	})
}

// A Decision says how much of a share may be published.
type Decision uint8

// The decisions.
const (
	// FewInside and FewOutside withhold a share because its own posts, or the rest, come from too few people.
	FewInside Decision = iota
	FewOutside
	// Revealing withholds a share that would give back a withheld one by subtraction.
	Revealing
	// Rounded shows a share roughly and without counts, because the size of what it is a share of is withheld.
	Rounded
	Exact
)

// Shown reports whether the share has a figure.
func (d Decision) Shown() bool { return d == Rounded || d == Exact }

// Reason says why a figure that the decision does not allow is withheld.
func (d Decision) Reason() string {
	if d == FewInside || d == FewOutside {
		return estimate.FewAuthors
	}
	return estimate.Revealing
}

// Apply returns what may be published of a share among this many posts.
func (d Decision) Apply(share estimate.Estimate, among int) estimate.Estimate {
	const manyPosts = 100
	switch {
	case d == Exact:
		return share
	case d == Rounded && among >= manyPosts:
		return share.Coarse(0.01)
	case d == Rounded:
		return share.Coarse(0.05)
	}
	return estimate.Withhold(d.Reason())
}

// Decide says how much of the share in one of the gate's stretches may be published, and takes it to be.
func (c *Count) Decide(stretch Stretch) Decision {
	decision, known := c.decided[stretch]
	if !known {
		decision = c.decide(stretch)
		c.decided[stretch] = decision
	}
	return decision
}

func (c *Count) decide(stretch Stretch) Decision {
	g := c.gate
	count := g.reach(stretch)
	switch {
	case g.rule.few(g.crowd(stretch, c.posts)):
		return FewInside
	case g.rule.few(g.crowd(stretch, c.among(), c.posts)):
		return FewOutside
	case slices.ContainsFunc(c.lines, func(l *line) bool { return !l.allows(count) }), c.leavesFew(stretch):
		return Revealing
	}
	for _, l := range c.lines {
		l.show(count)
	}
	if c.of != nil && c.of.Decide(stretch) != Exact {
		return Rounded
	}
	return Exact
}

// leavesFew reports whether this count and its rivals that are shown would leave over the posts of a few people.
func (c *Count) leavesFew(stretch Stretch) bool {
	shown := []Set{c.posts}
	for _, rival := range c.rivals {
		if rival.decided[stretch].Shown() {
			shown = append(shown, rival.posts)
		}
	}
	return len(shown) > 1 && c.gate.rule.few(c.gate.crowd(stretch, c.among(), shown...))
}
