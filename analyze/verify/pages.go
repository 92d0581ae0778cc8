package verify

import (
	"context"
	"errors"
	"io/fs"
	"runtime"
	"sync"

	"xstudy/collect/parallel"
	"xstudy/collect/post"
	"xstudy/collect/store"
)

// A pageWatch hashes pages and searches them as classify reads them, so that each is read once.
type pageWatch struct {
	index *index
	// digests has the SHA-256 of each page that was seen, by path.
	digests sync.Map
}

func (w *pageWatch) see(path string, body []byte, page *post.Page) {
	_, seen := w.digests.LoadOrStore(path, store.Digest(body))
	if !seen {
		w.index.readPage(page)
	}
}

// checkPages compares every saved body with the hash that the log gives for it. It reads those that classify did not.
func (c *check) checkPages(ctx context.Context) error {
	faults := make([]error, len(c.attempts))
	err := inParallel(ctx, len(c.attempts), func(i int) error {
		faults[i] = c.checkPage(&c.attempts[i])
		return nil
	})
	for i, fault := range faults {
		cause := "it differs from the page that was logged: its SHA-256 has changed"
		switch {
		case fault == nil:
			continue
		case errors.Is(fault, fs.ErrNotExist):
			cause = "the log names this page, and it is missing"
		case !errors.Is(fault, store.ErrPageChanged):
			return fault
		}
		const mend = "restore the page from a backup, or collect again with --fresh"
		c.fail(Failure{Kind: Page, File: c.run.Path(c.attempts[i].File), Cause: cause, Mend: mend})
	}
	return err
}

func (c *check) checkPage(attempt *store.Attempt) error {
	if attempt.File == "" {
		return nil
	}
	path := c.run.Path(attempt.File)
	digest, seen := c.watch.digests.Load(path)
	switch {
	case seen && digest != attempt.SHA256:
		return store.ErrPageChanged
	case seen:
		return nil
	}
	body, err := c.run.ReadPage(attempt)
	if err != nil {
		return err
	}
	// A body may also be a profile, or a failure.
	page, notPage := post.DecodePage(body)
	if notPage == nil {
		c.watch.see(path, body, &page)
	}
	return nil
}

// inParallel calls do for each number below n, on every core.
func inParallel(ctx context.Context, n int, do func(i int) error) error {
	return parallel.Each(ctx, runtime.GOMAXPROCS(0), n, func() func(int) error { return do })
}
