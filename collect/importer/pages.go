package importer

import (
	"fmt"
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
	pagePosts     = 2000
	pageTextBytes = 1 << 20
)

// A page is posts to be stored together.
type page struct {
	place store.Place
	posts []post.Post
}

// A batch gathers the posts of consecutive files into pages.
type batch struct {
	page
	write     func(page)
	textBytes int
	ids       []uint64
}

// adder takes one file's posts, and numbers its lists apart from every other file's.
func (b *batch) adder(file int) func(post.Post) {
	return func(p post.Post) {
		p.List |= uint64(file) << 32
		// A clone lets go of the whole row or response.
		b.posts = append(b.posts, p.Clone())
		b.ids = append(b.ids, p.ID)
		b.textBytes += len(p.Text)
		if len(b.posts) == pagePosts || b.textBytes >= pageTextBytes {
			b.flush()
		}
	}
}

func (b *batch) flush() {
	if len(b.posts) == 0 {
		return
	}
	b.write(b.page)
	b.place.Step++
	b.posts = make([]post.Post, 0, len(b.posts))
	b.textBytes = 0
}

func countPosts(batches []*batch) (posts, duplicates int) {
	var ids []uint64
	for _, b := range batches {
		ids = append(ids, b.ids...)
	}
	slices.Sort(ids)
	posts = len(slices.Compact(ids))
	return posts, len(ids) - posts
}

// A pageWriter stores an import's pages in its run, in the background.
type pageWriter struct {
	run       *store.Run
	forgotten *erase.List
	writers   errgroup.Group
	buffers   sync.Pool

	mu       sync.Mutex
	attempts store.Attempts
}

func newPageWriter(run *store.Run, forgotten *erase.List) *pageWriter {
	w := &pageWriter{run: run, forgotten: forgotten}
	w.buffers.New = func() any { return new([]byte) }
	// Writers mostly wait for the disk. The bound keeps memory the same on any machine.
	const maxWriters = 8
	w.writers.SetLimit(min(2*runtime.GOMAXPROCS(0), maxWriters))
	return w
}

func (w *pageWriter) write(p page) {
	w.writers.Go(func() error {
		buffer := w.buffers.Get().(*[]byte)
		defer w.buffers.Put(buffer)
		body, err := post.AppendPage((*buffer)[:0], p.posts)
		if err != nil {
			return err
		}
		*buffer = body
		attempt := store.Attempt{Event: store.Settled, Place: p.place, Posts: len(p.posts)}
		name := fmt.Sprintf("import-%05d-%05d", p.place.Probe, p.place.Step)
		if err := w.run.SavePage(&attempt, name, w.forgotten.Clean(&attempt, body)); err != nil {
			return err
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		w.attempts = append(w.attempts, attempt)
		return nil
	})
}

// wait returns the pages, in order, once they are all on disk.
func (w *pageWriter) wait() (store.Attempts, error) {
	err := w.writers.Wait()
	slices.SortFunc(w.attempts, func(a, b store.Attempt) int { return strings.Compare(a.File, b.File) })
	return w.attempts, err
}
