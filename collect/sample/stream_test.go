package sample_test

import (
	"testing"

	"xstudy/collect/post"
	"xstudy/collect/sample"
	"xstudy/collect/store"
	"xstudy/queries"
)

func TestStreamChecksItsEnd(t *testing.T) {
	for name, c := range map[string]struct {
		kind      queries.Kind
		posts     int
		falseLast float64
		// The answers from emptyFrom to emptyTo, counting from 1, are wrongly empty.
		emptyFrom, emptyTo int

		stop           store.Stop
		least, request int
	}{
		"a true end":               {kind: queries.Latest, posts: 46, stop: store.End, least: 46, request: 4},
		"a true end at a full one": {kind: queries.Latest, posts: 40, stop: store.End, least: 40, request: 4},
		"an empty first page":      {kind: queries.Latest, posts: 900, emptyFrom: 1, emptyTo: 2, stop: store.PageLimit, least: 400, request: 22},
		"an empty third page":      {kind: queries.Latest, posts: 900, emptyFrom: 3, emptyTo: 3, stop: store.PageLimit, least: 399, request: 21},
		"the same in Top":          {kind: queries.Top, posts: 900, emptyFrom: 3, emptyTo: 4, stop: store.PageLimit, least: 400, request: 22},
		"the same in a timeline":   {kind: queries.Timeline, posts: 900, emptyFrom: 3, emptyTo: 3, stop: store.PostLimit, least: 100, request: 6},
		"empty from the third on":  {kind: queries.Latest, posts: 900, emptyFrom: 3, emptyTo: 99, stop: store.Stalled, least: 40, request: 12},
		"every page is the last":   {kind: queries.Latest, posts: 900, falseLast: 1, stop: store.PageLimit, least: 375, request: 20},
	} {
		service := serve(1, steady(c.posts))
		service.falseLast = c.falseLast
		stream := sample.NewStream(queries.Sample{Kind: c.kind, Query: "topic", Pages: 20, Posts: 100})
		requests := 0
		for stream.Stop() == "" {
			requests++
			if requests >= c.emptyFrom && requests <= c.emptyTo {
				stream.Take(post.Page{})
			} else {
				stream.Take(service.answer(stream.Next()))
			}
		}
		if stream.Stop() != c.stop || stream.Posts() < c.least || requests != c.request {
			t.Errorf("%s: %s with %d posts after %d requests", name, stream.Stop(), stream.Posts(), requests)
		}
	}
}
