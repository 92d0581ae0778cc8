package erase

import (
	"bytes"
	"context"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"xstudy/collect/store"
)

// Count notes in a run's manifest how many posts have been kept out of it. A nil List has kept none out.
func (l *List) Count(run *store.Run) error {
	if l == nil {
		return nil
	}
	attempts, err := run.ReadLog()
	run.Erased = attempts.Erased()
	return err
}

// Conclude blanks the cursors of a run that posts were kept out of, if it is complete and so will not need them.
func (l *List) Conclude(ctx context.Context, run *store.Run) error {
	if l == nil || run.Erased == 0 || run.State != store.Complete {
		return nil
	}
	if err := l.erasePages(ctx, run, new(pageMemo[*successor])); err != nil {
		return err
	}
	run.Erasure = store.ErasureDone
	return run.Save()
}

// erasePages cleans a finished run's pages and log, and blanks its cursors. It leaves the run's Erasure as begun.
// It can stop after any step and be repeated: the old pages and log stay whole until the new log replaces them.
func (l *List) erasePages(ctx context.Context, run *store.Run, memo *pageMemo[*successor]) error {
	attempts, err := run.ReadLog()
	if err != nil {
		return err
	}
	for _, step := range []func() error{
		func() error {
			run.Erasure = store.ErasureBegun
			return run.Save()
		},
		func() error {
			// The workers mostly wait for the disk.
			return eachBody(ctx, attempts, 8*runtime.GOMAXPROCS(0), func(i int) error {
				return l.replacePage(run, &attempts[i], memo)
			})
		},
		func() error {
			for i := range attempts {
				attempts[i].Params.Cursor = ""
			}
			return run.WriteLog(attempts)
		},
		func() error {
			run.Erased = attempts.Erased()
			return run.Save()
		},
		func() error { return sweep(run) },
	} {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// sweep deletes the bodies that a run's log does not name, also where the run's folder is a link.
func sweep(run *store.Run) error {
	attempts, err := run.ReadLog()
	if err != nil {
		return err
	}
	resolved := *run
	resolved.Dir, err = filepath.EvalSymlinks(run.Dir)
	if err != nil {
		return err
	}
	return resolved.Sweep(attempts)
}

// A successor is a cleaned page, which the runs that shared the old one link to.
type successor struct {
	run *store.Run
	// page has the new file and its hash, and counts only the posts that this cleaning removed.
	page store.Attempt
	// tampered is set where the old page no longer had the hash that was logged.
	tampered bool
}

// replacePage saves a cleaned body under a new name, since other runs may hold links to the old file.
func (l *List) replacePage(run *store.Run, attempt *store.Attempt, memo *pageMemo[*successor]) error {
	next, err := memo.get(run, attempt, func(body []byte) (*successor, error) {
		page := store.Attempt{Place: attempt.Place, Fault: attempt.Fault}
		clean, err := withoutCursor(l.Clean(&page, body))
		if err != nil || bytes.Equal(clean, body) {
			return nil, err
		}
		actual := store.Digest(body)
		stem, _, _ := strings.Cut(path.Base(attempt.File), ".")
		err = run.SavePage(&page, stem+"."+actual[:12], clean)
		return &successor{run, page, actual != attempt.SHA256}, err
	})
	if next == nil {
		return err
	}
	logged := attempt.SHA256
	attempt.File = next.page.File
	attempt.Bytes = next.page.Bytes
	attempt.SHA256 = next.page.SHA256
	attempt.Erased += next.page.Erased
	attempt.ErasedMarks = strings.TrimSpace(attempt.ErasedMarks + " " + next.page.ErasedMarks)
	if next.run != run {
		err = run.LinkPage(next.run, attempt)
	}
	if next.tampered {
		attempt.SHA256 = logged // It must not come out with a good hash.
	}
	return err
}
