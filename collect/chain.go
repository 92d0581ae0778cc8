package collect

import (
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
)

// A chain follows one stream from page to page, and knows when that has ended. It does no I/O.
type chain struct {
	kind  queries.Kind
	query string
	// since and until bound the posts wanted, in Unix seconds. 0 is no bound.
	since, until int64
	// patience is how many stale pages make a Latest chain give up its cursors.
	patience int

	cursor string
	// legUntil narrows until once the chain goes on by time.
	legUntil int64
	// byTime is set once cursors have failed: each page that brings news is then followed by time.
	byTime bool
	// overlapped is set when a leg by time has returned the oldest post again, on a page with room to spare.
	overlapped   bool
	depth, stale int
	seen         map[uint64]bool
	times        []int64
	// posts counts those within bounds, each once.
	posts int
	// stop is End or Stalled once there is nothing more to ask.
	stop store.Stop
}

func newChain(sample queries.Sample, since, until int64) *chain {
	return &chain{kind: sample.Kind, query: sample.Query, since: since, until: until, legUntil: until, patience: maxStale, seen: map[uint64]bool{}}
}

// request is what to ask next.
func (c *chain) request(place store.Place) request {
	if c.kind == queries.Timeline {
		return request{place, service.TimelinePath, store.Params{Handle: c.query, Cursor: c.cursor}}
	}
	params := store.Params{Query: queries.Bounded(c.query, c.since, c.legUntil), QueryType: "Latest", Cursor: c.cursor}
	if c.kind == queries.Top {
		params.QueryType = "Top"
	}
	return request{place, service.SearchPath, params}
}

// advance takes in the answer to the last request.
func (c *chain) advance(page post.Page) {
	fresh := c.note(page.Posts)
	c.depth += page.Listed
	// A page that lists posts and has none left was erased, which says nothing of whether it was stale.
	if erased := page.Listed > 0 && len(page.Posts) == 0; !erased {
		c.stale++
	}
	if fresh {
		c.stale = 0
	} else if c.byTime && c.cursor == "" && page.Listed > 0 && page.Listed < queries.PageSize {
		c.overlapped = true
	}
	c.cursor = page.Cursor
	canGoByTime := c.kind == queries.Latest && c.posts > 0
	stuck := c.stale >= c.patience || page.Cursor == ""
	switch {
	case !page.HasNext && canGoByTime && c.depth >= depthLimit:
		c.goByTime()
	case !page.HasNext:
		c.stop = store.End
	case canGoByTime && (c.byTime && fresh || !c.byTime && stuck):
		c.byTime = true
		c.goByTime()
	case c.stale < maxStale && page.Cursor != "":
	case c.overlapped:
		c.stop = store.End
	default:
		c.stop = store.Stalled
	}
}

// note records a page's new posts, and reports whether it had any.
func (c *chain) note(posts []post.Post) (fresh bool) {
	for i := range posts {
		p := &posts[i]
		if c.seen[p.ID] || p.Time < c.since || c.until != 0 && p.Time >= c.until {
			continue
		}
		c.seen[p.ID], fresh = true, true
		c.times = append(c.times, p.Time)
		c.posts++
	}
	c.times = c.times[max(0, len(c.times)-recent):]
	return fresh
}

// goByTime starts a new leg just above the oldest post, whose second may hold more.
func (c *chain) goByTime() {
	c.legUntil, c.cursor, c.depth, c.stale, c.overlapped = c.oldest()+1, "", 0, 0, false
}

// oldest is the time of the oldest post that is not a stray. The chain must have a post.
func (c *chain) oldest() int64 {
	kept := order.NewestFirst(c.times)
	for i, at := range slices.Backward(c.times) {
		if kept[i] {
			return at
		}
	}
	return c.until
}
