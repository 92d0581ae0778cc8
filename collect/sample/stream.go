package sample

import (
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries"
)

// spareEmpties is how many empty answers a stream may take besides one for each of its pages.
const spareEmpties = sureAsks

// A Stream reads a newest-first, Top or timeline sample as one chain.
type Stream struct {
	sample queries.Sample
	chain  *chain
	// pages counts the answers that listed posts, and empties the others.
	pages, empties int
}

// NewStream starts at the sample's first page.
func NewStream(sample queries.Sample) *Stream {
	return &Stream{sample: sample, chain: newChain(sample, sample.Window.From.Unix(), sample.Window.To.Unix())}
}

// Next is what to ask, as long as Stop is empty.
func (s *Stream) Next() store.Request {
	return s.chain.request(store.Place{Sample: s.sample.Name, Step: s.pages + s.empties})
}

// Take takes in the answer to Next.
func (s *Stream) Take(page post.Page) {
	s.chain.advance(page)
	if page.Listed > 0 {
		s.pages++
	} else {
		s.empties++
	}
}

// Stop says why there is nothing more to ask, or is empty.
func (s *Stream) Stop() store.Stop {
	switch {
	case s.sample.Kind == queries.Timeline && s.Posts() >= s.sample.Posts:
		return store.PostLimit
	case s.chain.stop != "":
		return s.chain.stop
	case s.pages >= pageLimit(s.sample):
		return store.PageLimit
	case s.empties >= pageLimit(s.sample)+spareEmpties:
		return store.Stalled
	}
	return ""
}

// Posts counts those read so far, each once.
func (s *Stream) Posts() int { return s.chain.posts() }

// ByTime reports whether cursors failed, so that the stream went on by time.
func (s *Stream) ByTime() bool { return s.chain.byTime }

// pageLimit is the most pages with posts that a stream may take. A timeline has room for short ones.
func pageLimit(sample queries.Sample) int {
	full := fullPages(sample)
	if sample.Kind != queries.Timeline {
		return full
	}
	return full + 1 + full/4
}

// fullPages is how many pages a stream needs if each is full.
func fullPages(sample queries.Sample) int {
	if sample.Kind != queries.Timeline {
		return sample.Pages
	}
	return (sample.Posts + queries.PageSize - 1) / queries.PageSize
}
