package sample

import (
	"math"
	"slices"

	"xstudy/collect/store"
	"xstudy/queries"
)

const (
	// likelyPosts are enough that chance would hardly leave a stretch empty.
	likelyPosts = 5
	// enoughPosts take two pages, which show a day's pace far better than one.
	enoughPosts = 2 * nearlyFull
	// leastPrice is spent on a sample even when the day is past its limit.
	leastPrice = queries.PageSize / 2
	// A burst has burstTimes the day's pace. It is taken to hold burstPosts more when one page is all that is known.
	burstTimes = 8
	burstPosts = 60
)

func (d *Day) newCell(s span, expected, weight float64) *cell {
	d.cut++
	c := &cell{
		span: s, place: store.Place{Sample: d.sample.Name, Day: d.date, Cell: d.cut},
		chain: newChain(d.sample, s.from, s.until), weight: weight, expected: expected, turn: d.random.Float64(),
	}
	// A day has many cells, so waiting out broken cursors in each would cost more than the day.
	c.chain.patience = 1
	if expected < likelyPosts {
		c.chain.asks = usualAsks
	}
	c.chain.insist(asksAfter(d.falseEmpties))
	return c
}

// count starts the day afresh as slices.
func (d *Day) count(expected float64, parts int) {
	d.counting = true
	d.cells = d.slice(d.whole(), expected, parts)
}

// slice cuts a span into equal parts, all of which are read.
func (d *Day) slice(s span, expected float64, parts int) []*cell {
	cells := make([]*cell, min(parts, int(s.seconds())))
	for i := range cells {
		cells[i] = d.newCell(s.part(i, len(cells)), expected/float64(len(cells)), 1)
		cells[i].slice = true
	}
	return cells
}

// draw cuts a span into equal cells and chooses as many as the price buys, evenly spaced from a random start.
// weight is the span's own.
func (d *Day) draw(s span, expected, price, weight float64) []*cell {
	chosen := min(d.allowance.cells(price), store.MaxCells/8)
	each := max(1, price/float64(chosen)-cellOverhead)
	parts := int(min(max(math.Round(expected/each), float64(chosen+1)), s.seconds()))
	// Cells cannot be shorter than a second, so a very busy span gets fewer of them.
	each = expected / float64(parts)
	if each > 2*d.allowance.cellPosts() {
		chosen = max(1, int(price/each))
	}
	cells := make([]*cell, min(chosen, parts))
	start := d.random.IntN(parts)
	for i := range cells {
		part := s.part((start+i*parts)/len(cells), parts)
		cells[i] = d.newCell(part, each, weight*float64(parts)/float64(len(cells)))
		cells[i].drawn = true
	}
	return cells
}

// room is what the day may yet spend within its limit.
func (d *Day) room() float64 { return d.allowance.limit() - d.billed }

// adapt fits the plan for the unread time to what the pages have shown.
func (d *Day) adapt() {
	open := filter(all(d.cells), (*cell).open)
	if len(open) == 0 {
		d.countIfQuiet()
		return
	}
	for _, c := range open {
		if !c.slice {
			d.sampleIfCrowded(c)
		}
	}
	if d.needsSecondOpinion() {
		d.count(d.Expected(), 2)
	} else if len(d.seen) >= enoughPosts {
		d.adaptSlices(filter(slices.Values(open), isSlice))
	}
	d.thin()
}

func isSlice(c *cell) bool { return c.slice }

// needsSecondOpinion reports whether the day is one slice whose first page shows far too many posts for that. The page
// may have landed on a burst, so nothing is planned from it alone.
func (d *Day) needsSecondOpinion() bool {
	only := d.cells[0]
	if len(d.cells) > 1 || !only.slice || !only.open() || only.chain.listed < nearlyFull {
		return false
	}
	return only.chain.posts() < enoughPosts && d.Expected() > widePosts
}

// countIfQuiet counts a sampled day that turns out to fit its allowance.
func (d *Day) countIfQuiet() {
	if d.counting || d.stalled() {
		return
	}
	_, posts := d.estimate()
	if posts <= min(d.allowance.posts(), d.room()) {
		d.count(max(posts, likelyPosts), slicesFor(posts))
	}
}

// sampleIfCrowded samples the rest of a cell that is too full to finish.
func (d *Day) sampleIfCrowded(c *cell) {
	if c.chain.listed < nearlyFull || c.unread().seconds() < 2 {
		return
	}
	rest := c.unread()
	price := max(leastPrice, min(d.room(), d.allowance.posts())/2)
	if pace(c)*rest.seconds() <= 1.5*price {
		return
	}
	// A burst may have begun just before what was read. Cells sized for it would then be far too small for the time
	// before, so that time gets a request of its own.
	edge := rest.until - int64(math.Ceil(burstPosts/pace(c)))
	isBurst := pace(c) > burstTimes*pace(d.cells...) && pace(c)*c.seconds() > burstTimes*c.expected
	if !isBurst || float64(edge-rest.from) < rest.seconds()/2 {
		c.handOver(rest, d.draw(rest, pace(c)*rest.seconds(), price, c.weight))
		return
	}
	near := d.newCell(span{edge, rest.until}, burstPosts, c.weight)
	near.handOver(near.span, d.draw(near.span, burstPosts, price, c.weight))
	far := d.newCell(span{rest.from, edge}, pace(c)*float64(edge-rest.from), c.weight)
	far.turn = 0
	c.handOver(rest, []*cell{near, far})
}

// adaptSlices goes on counting while the day's pace allows it, and otherwise samples what is left of each slice.
func (d *Day) adaptSlices(open []*cell) {
	perSecond := pace(filter(all(d.cells), isSlice)...)
	parts := make([]span, len(open))
	unread := 0.0
	for i, c := range open {
		parts[i] = c.unread()
		if d.tooWide(c, perSecond) {
			parts[i] = c.span
		}
		unread += parts[i].seconds()
	}
	affordable := perSecond*unread <= max(leastPrice, d.room())
	price := max(leastPrice, min(d.room(), d.allowance.posts()))
	for i, c := range open {
		part := parts[i]
		expected := perSecond * part.seconds()
		share := price * part.seconds() / unread
		switch {
		case !affordable && expected > max(share, 2*likelyPosts):
			c.handOver(part, d.draw(part, expected, share, 1))
		case d.tooWide(c, perSecond):
			c.handOver(part, d.narrow(c, perSecond))
		}
	}
}

// tooWide reports whether a slice spans so many posts that it must be read again in parts. That is done early, or
// where it can be paid for.
func (d *Day) tooWide(c *cell, perSecond float64) bool {
	posts := float64(c.chain.posts())
	whole := posts + perSecond*c.unread().seconds()
	if whole <= widePosts || c.seconds() < 2 {
		return false
	}
	return posts <= 2*queries.PageSize || posts >= widePosts-queries.PageSize && whole <= d.room()
}

// narrow cuts a slice that is too wide: what was read of it by the times of its posts, and the rest by the pace.
func (d *Day) narrow(c *cell, perSecond float64) []*cell {
	var parts []*cell
	rest := c.span
	times := d.timesIn(c.span)
	for i := len(times) - slicePosts; i >= 0; i -= slicePosts {
		parts = append(parts, d.slice(span{times[i], rest.until}, slicePosts, 1)...)
		rest.until = times[i]
	}
	expected := perSecond * rest.seconds()
	return append(parts, d.slice(rest, expected, max(2, slicesFor(expected)))...)
}

// thin keeps a random part of the cells that wait, if reading them all would pass the limit. Of two neighbours one
// is kept, and takes on the weight of both.
func (d *Day) thin() {
	groups := []*[]*cell{&d.cells}
	for c := range all(d.cells) {
		if c.rest != nil {
			groups = append(groups, &c.rest)
		}
	}
	need := 0.0
	for _, group := range groups {
		need += d.need(*group)
	}
	kept := max(leastPrice, d.room()) / need
	if kept >= 1 {
		return
	}
	for _, group := range groups {
		waiting := filter(slices.Values(*group), waitsInSample)
		for wanted := max(1, int(kept*float64(len(waiting)))); len(waiting) > wanted; {
			dropped := d.mergeLightest(waiting)
			isDropped := func(c *cell) bool { return c == dropped }
			waiting = slices.DeleteFunc(waiting, isDropped)
			*group = slices.DeleteFunc(*group, isDropped)
		}
	}
}

func waitsInSample(c *cell) bool { return c.waiting() && c.drawn }

// need is what the waiting cells of one draw should cost, by what the others held.
func (d *Day) need(cells []*cell) float64 {
	waiting := filter(slices.Values(cells), waitsInSample)
	if len(waiting) == 0 {
		return 0
	}
	// The plan counts as two cells' worth of evidence.
	posts, read := 2*waiting[0].expected, 2.0
	for _, c := range cells {
		if !c.waiting() {
			posts += float64(c.chain.posts())
			read++
		}
	}
	return float64(len(waiting)) * (posts/read + cellOverhead)
}

// mergeLightest gives the weight of two neighbours to one of them, chosen in proportion to its own.
// It returns the other.
func (d *Day) mergeLightest(cells []*cell) (dropped *cell) {
	kept, dropped := cells[0], cells[1]
	for i := 2; i < len(cells); i++ {
		if cells[i-1].weight+cells[i].weight < kept.weight+dropped.weight {
			kept, dropped = cells[i-1], cells[i]
		}
	}
	both := kept.weight + dropped.weight
	if d.random.Float64()*both >= kept.weight {
		kept, dropped = dropped, kept
	}
	kept.weight = both
	return dropped
}
