package classify

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"xstudy/collect/parallel"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries/hint"
)

// A pageRef is a page's place among some parts.
type pageRef struct{ part, page int32 }

// A key finds a row's post again.
type key struct {
	id uint64
	pageRef
}

// ID is the id of a row's post.
func (r *Result) ID(row int32) uint64 { return r.keys[row].id }

// Posts reads the posts behind some rows from the pages, in the order asked for. They are private.
func (r *Result) Posts(ctx context.Context, rows []int32) ([]post.Post, error) {
	var pages []pageRef
	// wanted gives, by page and id, a post's place in the answer.
	wanted := map[pageRef]map[uint64]int{}
	for i, row := range rows {
		key := r.keys[row]
		if wanted[key.pageRef] == nil {
			wanted[key.pageRef] = map[uint64]int{}
			pages = append(pages, key.pageRef)
		}
		wanted[key.pageRef][key.id] = i
	}
	found := make([]post.Post, len(rows))
	err := eachPage(ctx, r.parts, pages, func() pageVisitor {
		return func(place int, page *post.Page) {
			places := wanted[pages[place]]
			for _, p := range page.Posts {
				i, ok := places[p.ID]
				if ok {
					found[i] = p.Clone()
				}
			}
		}
	})
	return found, err
}

// A pageVisitor is given a page, which is valid until it returns, and its place among those asked for.
type pageVisitor func(place int, page *post.Page)

var pageReaders = sync.Pool{New: func() any { return new(pageReader) }}

// eachPage decodes pages on every core. newVisitor is called once for each worker.
func eachPage(ctx context.Context, parts []*Part, pages []pageRef, newVisitor func() pageVisitor) error {
	// Twice as many workers as cores keep them busy when the pages are not in memory.
	return parallel.Each(ctx, 2*runtime.GOMAXPROCS(0), len(pages), func() func(int) error {
		visit := newVisitor()
		return func(i int) error {
			reader := pageReaders.Get().(*pageReader)
			defer pageReaders.Put(reader)
			part := parts[pages[i].part]
			page, err := reader.read(ctx, part.Dir, part.Pages[pages[i].page])
			if err != nil {
				return hint.With(err, "restore the page from a backup; `xstudy verify` checks them all")
			}
			visit(i, page)
			return nil
		}
	})
}

type pageReader struct {
	body    bytes.Buffer
	decoder post.Decoder
}

// read checks a page's size but leaves its hash to verify, which would cost as much as decoding it.
func (r *pageReader) read(ctx context.Context, dir string, page Page) (*post.Page, error) {
	path := filepath.Join(dir, filepath.FromSlash(page.File))
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r.body.Reset()
	if _, err := r.body.ReadFrom(file); err != nil {
		return nil, err
	}
	decoded, err := r.decoder.Page(r.body.Bytes())
	if err != nil || r.body.Len() != page.Bytes || len(decoded.Posts) > page.Posts {
		return nil, fmt.Errorf("%s %w", path, store.ErrPageChanged)
	}
	showToWatcher(ctx, path, r.body.Bytes(), &decoded)
	return &decoded, nil
}
