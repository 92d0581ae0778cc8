package sample

import (
	"math"
	"slices"

	"xstudy/collect/order"
	"xstudy/collect/post"
	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
)

const (
	// maxStale pages in a row with nothing new end a chain.
	maxStale = 3
	// depthLimit is a page short of the 800 posts at which the service starts to end chains that have more.
	depthLimit = 800 - queries.PageSize
	// recent is how many of the last times are kept, to tell the oldest post from a stray.
	recent = 5 * queries.PageSize
	// nearlyFull posts on a page suggest that it ended for lack of room.
	nearlyFull = 15
	// unlikely is the chance below which a silence at the end of a stretch is checked.
	unlikely = 0.01
)

// How many empty answers in a row are believed.
const (
	usualAsks = 2
	// sureAsks is for where posts were likely.
	sureAsks = 4
	mostAsks = 10
)

// asksAfter is how many empty answers to believe from a service that has sent this many false ones in a row.
func asksAfter(falseEmpties int) int {
	if falseEmpties == 0 {
		return usualAsks
	}
	return min(mostAsks, falseEmpties+sureAsks-1)
}

// A chain follows one list of posts from page to page, and knows when that has really ended.
type chain struct {
	kind  queries.Kind
	query string
	// since and until bound the posts wanted, in Unix seconds. 0 is no bound.
	since, until int64
	// patience is how many stale pages make a Latest chain give up its cursors.
	patience int
	// asks is how many empty answers in a row show that there are no posts.
	asks int

	cursor string
	// legUntil narrows until once the chain goes on by time.
	legUntil int64
	// byTime is set once cursors have failed: each page that brings news is then followed by time.
	byTime bool
	// overlapped is set when a leg by time has returned the oldest post again, on a page with room to spare.
	overlapped bool
	// checking is set while a claim that the list has ended is being checked.
	checking     bool
	depth, stale int
	// listed is the length of the last page that had posts.
	listed int
	// empties counts the empty answers since then, and falseEmpties the longest such run that posts followed.
	empties, falseEmpties int

	seen  map[uint64]bool
	times []int64
	// stop is End or Stalled once there is nothing more to ask.
	stop store.Stop
}

func newChain(sample queries.Sample, since, until int64) *chain {
	return &chain{
		kind: sample.Kind, query: sample.Query, since: since, until: until, legUntil: until,
		patience: maxStale, asks: sureAsks, seen: map[uint64]bool{},
	}
}

// posts counts those within bounds, each once.
func (c *chain) posts() int { return len(c.seen) }

// request is what to ask next.
func (c *chain) request(place store.Place) store.Request {
	if c.kind == queries.Timeline {
		params := store.Params{Handle: c.query, Cursor: c.cursor}
		return store.Request{Place: place, Path: service.TimelinePath, Params: params}
	}
	params := store.Params{Query: queries.Bounded(c.query, c.since, c.legUntil), QueryType: "Latest", Cursor: c.cursor}
	if c.kind == queries.Top {
		params.QueryType = "Top"
	}
	return store.Request{Place: place, Path: service.SearchPath, Params: params}
}

// advance takes in the answer to the last request.
func (c *chain) advance(page post.Page) {
	if page.Listed == 0 && !page.HasNext {
		c.takeEmptyEnd()
		return
	}
	startedLeg := c.startsLeg()
	fresh := c.note(page)
	wasChecking := c.checking
	c.checking = false
	// A short page that was asked for by time and has nothing new shows that nothing older is left.
	onlyOverlap := !fresh && startedLeg && page.Listed > 0 && page.Listed < queries.PageSize
	c.overlapped = !fresh && (c.overlapped || onlyOverlap)
	switch {
	case wasChecking && onlyOverlap:
		c.stop = store.End
	case page.HasNext:
		c.follow(page.Cursor, fresh)
	case !fresh && wasChecking || !c.likelyMore():
		c.stop = store.End
	default:
		c.checkEnd(page.Cursor)
	}
}

// note records a page's new posts, and reports whether it had any.
func (c *chain) note(page post.Page) (fresh bool) {
	for i := range page.Posts {
		p := &page.Posts[i]
		if c.seen[p.ID] || p.Time < c.since || c.until != 0 && p.Time >= c.until {
			continue
		}
		c.seen[p.ID] = true
		c.times = append(c.times, p.Time)
		fresh = true
	}
	c.times = c.times[max(0, len(c.times)-recent):]
	c.depth += page.Listed
	// A page that lists posts and has none left was erased, which says nothing of whether it was stale.
	erased := page.Listed > 0 && len(page.Posts) == 0
	switch {
	case fresh:
		c.stale = 0
		c.falseEmpties = max(c.falseEmpties, c.empties)
	case !erased:
		c.stale++
	}
	if page.Listed > 0 {
		c.listed = page.Listed
		c.empties = 0
	}
	return fresh
}

// follow goes on from a page that says there is more.
func (c *chain) follow(cursor string, fresh bool) {
	c.cursor = cursor
	stuck := c.stale >= c.patience || cursor == ""
	switch {
	case c.canGoByTime() && (c.byTime && fresh || !c.byTime && stuck):
		c.byTime = true
		c.goByTime()
	case c.stale < maxStale && cursor != "":
	case c.overlapped:
		c.stop = store.End
	default:
		c.stop = store.Stalled
	}
}

// takeEmptyEnd believes an empty last page, or asks again: by time where it can, and otherwise in the same words.
func (c *chain) takeEmptyEnd() {
	c.empties++
	switch {
	case c.startsLeg():
		// The oldest post at least was due.
		if c.empties >= mostAsks {
			c.stop = store.Stalled
		}
	case c.posts() > 0 && (c.overlapped || !c.likelyMore()):
		c.stop = store.End
	case c.canGoByTime():
		c.checkEnd("")
	case c.empties >= c.asks:
		c.stop = store.End
	}
}

// likelyMore reports whether posts probably follow the last one, whatever the service says.
func (c *chain) likelyMore() bool {
	if c.listed >= nearlyFull || c.depth >= depthLimit {
		return true
	}
	if c.since == 0 || !c.canGoByTime() {
		return false
	}
	// This is the chance that posts made at random times would all fall in the part that was read.
	read := float64(c.until-c.oldest()) / float64(c.until-c.since)
	return math.Pow(read, float64(c.posts())) < unlikely
}

// checkEnd asks for what may lie past an end. Without time bounds or a cursor, that is the last request again.
func (c *chain) checkEnd(cursor string) {
	c.checking = true
	if c.canGoByTime() {
		c.goByTime()
	} else if cursor != "" {
		c.cursor = cursor
	}
}

// insist raises the number of empty answers that it takes to show that there are no posts.
func (c *chain) insist(asks int) {
	c.asks = max(c.asks, asks)
	if c.stop == store.End && c.listed == 0 && c.empties < c.asks {
		c.stop = ""
	}
}

func (c *chain) canGoByTime() bool { return c.kind == queries.Latest && c.posts() > 0 }

// startsLeg reports whether the request is one by time, which overlaps the oldest post.
func (c *chain) startsLeg() bool { return c.canGoByTime() && c.cursor == "" }

// goByTime starts a new leg just above the oldest post, whose second may hold more.
func (c *chain) goByTime() {
	c.legUntil = c.oldest() + 1
	c.cursor = ""
	c.depth = 0
	c.stale = 0
	c.overlapped = false
}

// oldest is the time of the oldest post that is not a stray, or until if there is none.
func (c *chain) oldest() int64 {
	kept := order.NewestFirst(c.times)
	for i, at := range slices.Backward(c.times) {
		if kept[i] {
			return at
		}
	}
	return c.until
}
