package saved

import (
	"bytes"
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"xstudy/collect/post"
)

// crowded reports whether text holds so many values that decoding it at once would take many times its size
// in memory. No post has manyCommas, no response has tooManyCommas, and neither has values so short.
func crowded(text []byte) bool {
	const manyCommas, tooManyCommas, shortValue = 1 << 15, 1 << 17, 12
	if len(text) <= manyCommas {
		return false
	}
	commas := bytes.Count(text, []byte(","))
	return commas > tooManyCommas || commas > manyCommas && len(text) < shortValue*commas
}

// A harvest is the sink that decodes pieces. Its posts point into them, and carry the walker's names for lists.
type harvest struct {
	Report
	posts                []post.Post
	failures, brokenLine int

	ctx     context.Context
	lists   *atomic.Uint64
	decoder post.Decoder
}

var harvests = sync.Pool{New: func() any { return new(harvest) }}

func newHarvest(ctx context.Context, lists *atomic.Uint64) *harvest {
	h := harvests.Get().(*harvest)
	*h = harvest{posts: h.posts[:0], ctx: ctx, lists: lists, decoder: h.decoder}
	return h
}

// harvestWhole reads a source that is all in its window.
func harvestWhole(src *source, take func(*harvest) error) error {
	h := newHarvest(src.ctx, new(atomic.Uint64))
	defer harvests.Put(h)
	if err := walkFile(src, h, h.lists); err != nil {
		return err
	}
	return take(h)
}

func walkFile(src *source, to sink, lists *atomic.Uint64) error {
	w := walker{src: src, sink: to, lists: lists, list: lists.Add(1)}
	return w.walk()
}

func (h *harvest) emptyPage() { h.EmptyPages++ }

// problem names a broken line once, however many pieces it fell into.
func (h *harvest) problem(p Problem) {
	if p.Line != h.brokenLine {
		h.add(p)
	}
	h.brokenLine = p.Line
}

func (h *harvest) object(p piece) error {
	text := p.text[:len(p.text)-1]
	if text[0] != '{' || crowded(text) {
		return h.inside(p)
	}
	object, err := h.decoder.Object(text)
	switch {
	case err != nil:
		if mended := withoutNaN(p.text); mended != nil {
			return h.object(piece{mended, p.place})
		}
		return h.inside(p)
	case object.Kind == post.Other && !bytes.ContainsAny(text[1:], "{["):
		return nil
	case object.Kind == post.Other:
		return h.inside(p)
	case object.Kind == post.Failure:
		if !p.failed {
			h.add(Problem{p.line, causeFailure})
			h.failures++
		}
		p.failed = true
		return h.inside(p)
	case object.Kind == post.Listing:
		p.list = h.lists.Add(1)
		if len(object.Posts)+len(object.Flaws) == 0 {
			h.emptyPage()
		}
	}
	for i := range object.Posts {
		if object.Posts[i].List = p.list; strings.Contains(object.Posts[i].Text, "\ufffd") && !utf8.Valid(text) {
			h.problem(Problem{p.line, "a post's text is not UTF-8, so keywords may miss it: save the file as UTF-8"})
		}
	}
	h.posts = append(h.posts, object.Posts...)
	for _, flaw := range object.Flaws {
		h.add(Problem{p.line, string(flaw)})
	}
	return nil
}

// inside walks a piece that gave nothing as a whole: a wrapper, or broken JSON.
func (h *harvest) inside(p piece) error {
	// The byte after a piece is borrowed for the newline that ends a source.
	last := &p.text[len(p.text)-1]
	defer func(b byte) { *last = b }(*last)
	*last = '\n'
	src := &source{ctx: h.ctx, window: p.text, ended: true, line: p.line}
	w := walker{src: src, sink: h, lists: h.lists, place: p.place, tried: true}
	return w.walk()
}
