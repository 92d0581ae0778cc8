package collect

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"xstudy/collect/erase"
	"xstudy/collect/post"
	"xstudy/collect/store"
)

// A stored page ends at either size.
const (
	importPagePosts = 2000
	importPageText  = 1 << 20
)

// importedPages writes an import's posts to its run, in the background.
type importedPages struct {
	run       *store.Run
	forgotten *erase.List
	writers   errgroup.Group
	buffers   sync.Pool

	mu       sync.Mutex
	attempts store.Attempts
	ids      []uint64
}

func newImportedPages(run *store.Run, forgotten *erase.List) *importedPages {
	pages := &importedPages{run: run, forgotten: forgotten, buffers: sync.Pool{New: func() any { return new([]byte) }}}
	// Writers mostly wait for the disk.
	pages.writers.SetLimit(2 * runtime.GOMAXPROCS(0))
	return pages
}

func (p *importedPages) write(place store.Place, posts []post.Post) {
	p.writers.Go(func() (err error) {
		body := p.buffers.Get().(*[]byte)
		defer p.buffers.Put(body)
		if *body, err = post.AppendPage((*body)[:0], posts); err != nil {
			return err
		}
		attempt := store.Attempt{Event: store.Settled, Place: place, Posts: len(posts)}
		clean := p.forgotten.Clean(&attempt, *body)
		if err := p.run.SavePage(&attempt, fmt.Sprintf("import-%05d-%05d", place.Probe, place.Step), clean); err != nil {
			return err
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.attempts = append(p.attempts, attempt)
		for i := range posts {
			p.ids = append(p.ids, posts[i].ID)
		}
		return nil
	})
}

// wait returns the pages, in order, once they are all on disk.
func (p *importedPages) wait() (store.Attempts, error) {
	err := p.writers.Wait()
	slices.SortFunc(p.attempts, func(a, b store.Attempt) int { return strings.Compare(a.File, b.File) })
	return p.attempts, err
}

func (p *importedPages) count() (posts, duplicates int) {
	slices.Sort(p.ids)
	posts = len(slices.Compact(p.ids))
	return posts, len(p.ids) - posts
}

// A batch gathers the posts of consecutive files into pages.
type batch struct {
	pages *importedPages
	place store.Place
	posts []post.Post
	text  int
}

func (p *importedPages) batch(sample string, firstFile int) *batch {
	return &batch{pages: p, place: store.Place{Sample: sample, Probe: firstFile}}
}

// adder takes one file's posts, and numbers its lists apart from every other file's.
func (b *batch) adder(file int) func([]post.Post) error {
	return func(posts []post.Post) error {
		for _, p := range posts {
			p.List |= uint64(file) << 32
			b.posts, b.text = append(b.posts, p.Clone()), b.text+len(p.Text)
			if len(b.posts) == importPagePosts || b.text >= importPageText {
				b.flush()
			}
		}
		return nil
	}
}

func (b *batch) flush() {
	if len(b.posts) > 0 {
		b.pages.write(b.place, b.posts)
		b.place.Step++
		b.posts, b.text = make([]post.Post, 0, len(b.posts)), 0
	}
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
