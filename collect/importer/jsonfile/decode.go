package jsonfile

import (
	"bytes"
	"context"
	"slices"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"xstudy/collect/importer/record"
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

// findings are what a batch held. Their entries carry the walker's names for lists.
type findings struct {
	entries             []record.Entry
	emptyPages, objects int
}

// A decoder is the sink that tells what each piece is.
type decoder struct {
	findings
	brokenLine int

	ctx        context.Context
	file       File
	lists      *atomic.Uint64
	service    *post.Decoder
	recognizer *record.Recognizer
}

func newDecoder(ctx context.Context, file File, lists *atomic.Uint64) *decoder {
	return &decoder{ctx: ctx, file: file, lists: lists, recognizer: record.NewRecognizer(file.Options)}
}

// A shape reads an object if it is laid out in one tool's way, and reports whether it was.
type shape func(d *decoder, object gjson.Result, at place) bool

var shapes = []shape{skipGraphQLExtras, readV2Response, readColumns, readRecord}

func (d *decoder) emptyPage() { d.emptyPages++ }

// problem names a broken line once, however many pieces it fell into.
func (d *decoder) problem(p record.Problem) {
	if p.Line != d.brokenLine {
		d.entries = append(d.entries, record.Entry{Line: p.Line, Problem: p.Cause})
	}
	d.brokenLine = p.Line
}

func (d *decoder) object(p piece) error {
	d.objects++
	text := p.text[:len(p.text)-1]
	if text[0] != '{' {
		return d.inside(p)
	}
	if crowded(text) {
		if gjson.ValidBytes(text) && readColumns(d, gjson.ParseBytes(text), p.place) {
			return nil
		}
		return d.inside(p)
	}
	saved, isService, err := d.service.Saved(text)
	if err != nil {
		if mended := withoutNaN(p.text); mended != nil {
			return d.object(piece{mended, p.place})
		}
		return d.inside(p)
	}
	if isService && len(d.file.Options.Map) == 0 {
		d.addSaved(saved, p.place)
		return nil
	}

	object := gjson.ParseBytes(text)
	for _, read := range shapes {
		if read(d, object, p.place) {
			return nil
		}
	}
	if !p.failed && post.IsErrorBody(text) {
		d.entries = append(d.entries, record.Entry{Line: p.line, Problem: causeFailure})
		p.failed = true
	}
	if !bytes.ContainsAny(text[1:], "{[") {
		return nil
	}
	return d.inside(p)
}

func (d *decoder) addSaved(saved post.Saved, at place) {
	if saved.IsPage {
		at.list = d.lists.Add(1)
	}
	if len(saved.Posts) == 0 {
		d.emptyPage()
	}
	posts := slices.Clone(saved.Posts)
	for i := range posts {
		d.entries = append(d.entries, record.Entry{Line: at.line, List: at.list, Post: &posts[i]})
	}
}

func (d *decoder) addCells(cells []record.Cell, at place) {
	d.entries = append(d.entries, record.Entry{Line: at.line, List: at.list, Cells: cells})
}

// readRecord reads one post under any tool's names, which covers X API v1.1, GraphQL and X's own archive.
func readRecord(d *decoder, object gjson.Result, at place) bool {
	cells := record.Flatten(nil, "", object)
	if !d.recognizer.IsPost(cells) {
		return false
	}
	d.addCells(d.file.Includes.complete(cells), at)
	return true
}

// inside walks a piece that gave nothing as a whole: a wrapper, or broken JSON.
func (d *decoder) inside(p piece) error {
	// The byte after a piece is borrowed for the newline that ends a source.
	last := &p.text[len(p.text)-1]
	defer func(b byte) { *last = b }(*last)
	*last = '\n'
	src := &source{ctx: d.ctx, window: p.text, ended: true, line: p.line}
	w := walker{src: src, sink: d, lists: d.lists, place: p.place, tried: true}
	return w.walk()
}
