package simulator

import (
	"cmp"
	"iter"
	"slices"
)

const (
	pageSize = 20
	// lookBackDays bounds a chain that has no since_time.
	lookBackDays = 365
	// topCandidates is how many of the newest posts Top ranks without a since_time.
	topCandidates = 2000
	// widePosts is the most that a search can span without WideLoss.
	widePosts = 250
)

// view is the part of a stream that a request can see.
type view struct {
	stream               *stream // nil for a request that finds nothing
	noReplies, noReposts bool
}

func (v view) newestFirst(floor, ceiling uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		if v.stream == nil || v.stream.account != nil && v.stream.account.State != Live {
			return
		}
		for id := range v.stream.newestFirst(floor, ceiling) {
			if v.shows(id) && !yield(id) {
				return
			}
		}
	}
}

func (v view) shows(id uint64) bool {
	if !v.noReplies && !v.noReposts {
		return true
	}
	p := v.stream.post(id)
	hidden := v.noReplies && p.Reply || v.noReposts && p.Repost
	return !hidden
}

// chain is the pages of one search or timeline.
type chain struct {
	view
	search
	config *Config
	top    bool
	start  cursor
}

// page is some posts and the place after them.
type page struct {
	ids  []uint64
	next cursor
	more bool
	// withheld is how many posts a false end hides, up to a page of them.
	withheld int
}

// floor is the lowest id of the chain.
func (c chain) floor() uint64 {
	if c.since != 0 {
		return c.since
	}
	return daysBefore(c.start.Ceiling, lookBackDays)
}

// returned yields, newest first, the posts under an id that the service does
// not lose.
func (c chain) returned(below uint64) iter.Seq[uint64] {
	lossy := c.mixed || c.config.WideLoss && c.wide()
	return func(yield func(uint64) bool) {
		for id := range c.newestFirst(c.floor(), below) {
			lost := lossy && c.stream.seedOf(id, forLoss)%3 == 0 ||
				c.config.Blackout != nil && c.config.Blackout(timeOf(id))
			if !lost && !yield(id) {
				return
			}
		}
	}
}

func (c chain) wide() bool {
	bounded := c.since != 0 || c.until != 0
	return bounded && !c.top && len(take(c.newestFirst(c.floor(), c.start.Ceiling), widePosts+1)) > widePosts
}

// read gives the page at a cursor, leaving room for spare more posts. Only an
// empty page says that the chain is over.
func (c chain) read(at cursor, spare int) page {
	d := at.Chain.with(uint64(at.Served)).dice()
	size := pageSize - spare
	if d.chance(c.config.ShortPages) {
		size = 5 + d.below(size-5)
	}
	if c.config.DepthLimit > 0 {
		size = min(size, c.config.DepthLimit-int(at.Served))
	}
	p := page{next: at}
	switch {
	case size <= 0:
	case c.top:
		ranked := c.ranked()
		ranked = ranked[min(int(at.Served), len(ranked)):]
		p.ids = ranked[:min(size, len(ranked))]
		slices.SortFunc(p.ids, func(a, b uint64) int { return cmp.Compare(at.Chain.with(a), at.Chain.with(b)) })
	default:
		p.ids = take(c.returned(at.Below), size)
	}
	p.more = len(p.ids) > 0
	if p.more {
		p.next.Below = slices.Min(p.ids)
		p.next.Served += uint32(len(p.ids))
		p.next.Nonce = 0
	}
	return p
}

// ranked is the posts that Top draws on, by settled likes, most first.
func (c chain) ranked() []uint64 {
	type candidate struct {
		id    uint64
		likes int64
	}
	var candidates []candidate
	for id := range c.returned(c.start.Ceiling) {
		candidates = append(candidates, candidate{id, c.stream.post(id).Likes})
		if c.since == 0 && len(candidates) == topCandidates {
			break
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.likes, a.likes), cmp.Compare(b.id, a.id))
	})
	ids := make([]uint64, len(candidates))
	for i, candidate := range candidates {
		ids[i] = candidate.id
	}
	return ids
}

// serve gives the page at a cursor as a fault would have it.
func (c chain) serve(at cursor, fault FaultKind) page {
	fresh := at
	fresh.Nonce++
	switch {
	case fault == EmptyForever:
		return page{next: fresh, more: true}
	case fault == FalseEmpty:
		return page{next: at, withheld: len(c.read(at, 0).ids)}
	case fault == FalseLast:
		p := c.read(at, 0)
		if len(p.ids) == pageSize {
			p.more = false
			p.withheld = len(c.read(p.next, 0).ids)
		}
		return p
	case fault == Stray:
		p := c.read(at, 1)
		if p.more {
			p.ids = slices.Insert(p.ids, len(p.ids)/2, daysBefore(p.next.Below, 400))
		}
		return p
	case at.Served == 0:
	case fault == RepeatPage:
		return page{ids: c.read(c.previous(at), 0).ids, next: fresh, more: true}
	case fault == SameCursor:
		return page{ids: c.read(c.previous(at), 0).ids, next: at, more: true}
	case fault == CursorCycle:
		return page{ids: c.read(at, 0).ids, next: c.previous(at), more: true}
	}
	return c.read(at, 0)
}

// previous finds the page before a cursor by reading from the start.
func (c chain) previous(at cursor) cursor {
	before := c.start
	for {
		p := c.read(before, 0)
		if !p.more || p.next.Served >= at.Served {
			return before
		}
		before = p.next
	}
}

// take collects the first n ids, where n is at least 1.
func take(ids iter.Seq[uint64], n int) []uint64 {
	taken := make([]uint64, 0, n)
	for id := range ids {
		taken = append(taken, id)
		if len(taken) == n {
			break
		}
	}
	return taken
}
