package collect

import (
	"time"

	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

const (
	// slicePosts is how many posts one request's time bounds are meant to span.
	slicePosts = 60
	// widePosts is how many they may turn out to span before the service is likely to have dropped some.
	widePosts = 170
	// wideKept is about how much of a wide query's posts the service returns.
	wideKept = 2.0 / 3
	// enoughPosts give a usable rate.
	enoughPosts = queries.PageSize / 2
)

// A probe reads a day backwards from one moment, wrapping round at midnight, in slices narrow enough to be complete.
type probe struct {
	sample queries.Sample
	place  store.Place
	// moment is in seconds after the day's start. The probe stands for the arc of that many seconds before it.
	moment, arc int64
	// rate is the guess, in posts a second, that sizes the next slice. 0 is no guess.
	rate float64
	// closed is how many seconds of the arc have been read to their end, and closedPosts what they held.
	closed      int64
	closedPosts int
	// slice is being read, just before the closed part. It is nil between slices.
	slice *chain
	// billed counts posts paid for, with an empty page as one.
	billed             int
	asked              time.Time
	stalled, rechecked bool
}

// step reads one more page.
func (p *probe) step(b *buyer) error {
	if p.slice == nil {
		p.slice = p.nextSlice()
	}
	unjudged := p.slice.posts < enoughPosts
	got, asked, err := b.fetch(p.slice.request(p.place))
	if err != nil {
		return err
	}
	if p.place.Step++; p.asked.IsZero() {
		p.asked = asked
	}
	p.billed += max(1, got.Listed)
	p.slice.advance(got.Page)
	switch span := p.slice.until - p.slice.since; {
	case p.slice.stop == store.Stalled:
		p.stalled = true
	case p.slice.stop == store.End && p.slice.posts == 0 && !p.rechecked && p.expected(span) >= enoughPosts:
		// An empty page where many posts were due may be a passing fault, and asking again costs one post.
		p.rechecked, p.slice = true, nil
	case p.slice.stop == store.End:
		p.closed += span
		p.closedPosts += p.slice.posts
		// Five posts of doubt keep an empty slice from making the next one boundless.
		p.rate, p.slice = float64(p.closedPosts+5)/float64(p.closed), nil
	case unjudged && p.slice.posts >= enoughPosts:
		limit := float64(widePosts)
		if p.rate == 0 {
			limit = slicePosts // Nothing is known of the other hours.
		}
		measured := float64(p.slice.posts) / float64(p.slice.until-p.slice.oldest())
		if measured*float64(span) > limit && p.spanAt(measured) < span*2/3 {
			p.rate, p.slice = measured/wideKept, nil
		}
	}
	return nil
}

// expected is how many posts a slice of this many seconds should hold.
func (p *probe) expected(span int64) float64 {
	if p.closed == 0 {
		return p.rate * float64(span)
	}
	return p.measured() * float64(span)
}

// before is the moment this many seconds before the probe's own, wrapping round at midnight.
func (p *probe) before(seconds int64) int64 {
	return (p.moment-seconds-1+calendar.DaySeconds)%calendar.DaySeconds + 1
}

func (p *probe) nextSlice() *chain {
	edge := p.before(p.closed)
	span := min(p.arc-p.closed, edge)
	if p.rate > 0 && p.spanAt(p.rate) < span*2/3 {
		span = p.spanAt(p.rate)
	}
	until := p.place.Day.Unix() + edge
	slice := newChain(p.sample, until-span, until)
	// A day has many slices, so waiting out broken cursors in each would cost more than the day.
	slice.patience = 1
	return slice
}

func (p *probe) spanAt(rate float64) int64 { return max(1, int64(slicePosts/rate)) }

// shorten makes the probe stand for a smaller arc, which must hold what it has read.
func (p *probe) shorten(arc int64) {
	p.arc = arc
	if p.slice == nil {
		return
	}
	if since := p.slice.until - (arc - p.closed); since > p.slice.since {
		p.slice.since = since
		if p.slice.posts > 0 {
			p.slice.goByTime()
		} else {
			p.slice = nil
		}
	}
}

func (p *probe) done() bool { return p.closed >= p.arc }

// open reports whether what was read ends at a post rather than at a time bound.
func (p *probe) open() bool { return p.slice != nil && p.slice.posts > 0 }

func (p *probe) posts() int {
	if p.open() {
		return p.closedPosts + p.slice.posts
	}
	return p.closedPosts
}

// read is how many seconds back from the moment have been covered.
func (p *probe) read() int64 {
	if p.open() {
		return p.closed + p.slice.until - p.slice.oldest()
	}
	return p.closed
}

// measured is the rate in posts a second. The post that ends a reading is not counted, or the rate would be too high.
func (p *probe) measured() float64 {
	if p.open() {
		return float64(p.posts()-1) / (float64(p.read()) - 0.5)
	}
	return float64(p.posts()) / float64(max(1, p.closed))
}

// estimate is how many posts the whole arc holds.
func (p *probe) estimate() float64 {
	if p.done() {
		return float64(p.posts())
	}
	return max(float64(p.posts()), p.measured()*float64(p.arc))
}
