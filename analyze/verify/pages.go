package verify

import (
	"context"
	"errors"
	"io/fs"
	"runtime"

	"xstudy/collect/parallel"
	"xstudy/collect/store"
)

// checkPages compares every saved body with the hash that the log gives for it.
func (c *check) checkPages(ctx context.Context) error {
	if c.pagesGone = len(c.attempts.Pages()) > 0 && !c.run.HasPages(); c.pagesGone {
		c.note("the run has no raw pages, so the figures were checked from the table, and only mentions and links to posts were looked for as leaks")
		return nil
	}
	faults := make([]error, len(c.attempts))
	err := inParallel(ctx, len(c.attempts), func(i int) error {
		if c.attempts[i].File != "" {
			_, faults[i] = c.run.ReadPage(&c.attempts[i])
		}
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
		c.fail(Failure{Kind: Page, File: c.run.Path(c.attempts[i].File), Cause: cause, Mend: "restore the page from a backup, or collect again with --fresh"})
	}
	return err
}

// inParallel calls do for each number below n, on every core.
func inParallel(ctx context.Context, n int, do func(i int) error) error {
	return parallel.Each(ctx, runtime.GOMAXPROCS(0), n, func() func(int) error { return do })
}
