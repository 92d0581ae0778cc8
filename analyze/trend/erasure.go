package trend

import (
	"fmt"

	"xstudy/analyze/rules"
	"xstudy/collect/erase"
	"xstudy/collect/store"
)

// erasures is how many requests to forget are part of the rules.
//
// Erasure is a filter that days without pages cannot follow, so it must break a series as any other filter does. Most
// requests take too few posts to move a figure, and those leave the rules as they are. The number never falls, so
// runs that expire bring no break.
func (b *builder) erasures() (int, error) {
	list, err := erase.Known(b.ws)
	if err != nil {
		return 0, err
	}
	if list != nil && list.Requests() > b.published.Erasures && b.muchWasErased() {
		return list.Requests(), nil
	}
	return b.published.Erasures, nil
}

// muchWasErased reports whether some sample has lost enough posts for that to pass for a change. A topic's share
// must move by a point.
func (b *builder) muchWasErased() bool {
	const fewestPosts, leastShare = 10, 0.01
	for _, pages := range b.pagesOfErasedRuns() {
		var listed, erased float64
		for _, page := range pages {
			listed += float64(page.Posts)
			erased += float64(page.Erased)
		}
		if pages.Erased() >= fewestPosts && erased >= leastShare*listed {
			return true
		}
	}
	return false
}

// pagesOfErasedRuns gives, by sample, the pages of the runs that have lost any post.
func (b *builder) pagesOfErasedRuns() map[string]store.Attempts {
	bySample := map[string]store.Attempts{}
	for _, entry := range b.runs {
		if entry.Erased == 0 || entry.Open() == nil {
			continue
		}
		attempts, err := entry.Open().ReadLog()
		if err != nil {
			b.ws.PassOver(err)
		}
		for _, page := range attempts.Pages() {
			bySample[page.Sample] = append(bySample[page.Sample], *page)
		}
	}
	return bySample
}

// withErasures adds them to the fingerprint of a search's query and filters.
func withErasures(fingerprint string, erasures int) string {
	if erasures == 0 {
		return fingerprint
	}
	return rules.Combine(fingerprint, fmt.Sprint("erasures ", erasures))
}
