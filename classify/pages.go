package classify

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"runtime"

	"xstudy/collect/parallel"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries/hint"
)

// eachPage decodes pages on every core. newVisitor is called once for each worker, and the posts that a visitor is
// given are valid only until it returns.
func eachPage(ctx context.Context, run *store.Run, pages []*store.Attempt, newVisitor func() func(page int, posts []post.Post)) error {
	// Twice as many workers as cores keep them busy when the pages are not in memory.
	return parallel.Each(ctx, 2*runtime.GOMAXPROCS(0), len(pages), func() func(int) error {
		var reader pageReader
		visit := newVisitor()
		return func(i int) error {
			posts, err := reader.read(run, pages[i])
			if err != nil {
				return hint.With(err, "restore the page from a backup; `xstudy verify` checks them all")
			}
			visit(i, posts)
			return nil
		}
	})
}

type pageReader struct {
	body    bytes.Buffer
	decoder post.Decoder
}

// read checks a page's size but leaves its hash to verify, which would cost as much as decoding it.
func (r *pageReader) read(run *store.Run, page *store.Attempt) ([]post.Post, error) {
	path := run.Path(page.File)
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
	return decoded.Posts, nil
}
