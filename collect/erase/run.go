package erase

import (
	"bytes"
	"context"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"xstudy/collect/store"
)

// Remember writes the list. From then on, collect and import keep its posts out.
func (s *Survey) Remember() error { return s.List.save(s.ws, s.study) }

// Erase cleans a finished run's pages and log, and blanks its cursors. It leaves the run's Erasure as begun, for the
// caller to end once what was made from the pages has been rebuilt.
func (s *Survey) Erase(ctx context.Context, run *store.Run) error {
	return s.List.erase(ctx, run, &s.rewritten)
}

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
	if err := l.erase(ctx, run, new(sync.Map)); err != nil {
		return err
	}
	run.Erasure = store.ErasureDone
	return run.Save()
}

// erase can stop after any step and be repeated: the old pages and log stay whole until the new log replaces them.
func (l *List) erase(ctx context.Context, run *store.Run, rewritten *sync.Map) error {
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
			return eachBody(ctx, run, attempts, 8*runtime.GOMAXPROCS(0), func(i int, body []byte) error {
				return l.replacePage(run, &attempts[i], body, rewritten)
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
		func() error { return Sweep(run) },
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

// Sweep deletes the bodies that a run's log does not name, also where the run's folder is a link.
func Sweep(run *store.Run) error {
	attempts, err := run.ReadLog()
	if err != nil {
		return err
	}
	resolved := *run
	if resolved.Dir, err = filepath.EvalSymlinks(run.Dir); err != nil {
		return err
	}
	return resolved.Sweep(attempts)
}

// A successor is a cleaned page that other runs can link to.
type successor struct {
	run  *store.Run
	page store.Attempt
}

// replacePage saves a cleaned body under a new name, since other runs may hold links to the old file.
func (l *List) replacePage(run *store.Run, attempt *store.Attempt, body []byte, rewritten *sync.Map) error {
	clean, err := withoutCursor(l.Clean(attempt, body))
	if err != nil || bytes.Equal(clean, body) {
		return err
	}
	logged, actual := attempt.SHA256, store.Digest(body)
	stem, _, _ := strings.Cut(path.Base(attempt.File), ".")
	key := stem + "." + actual[:12]
	if shared, ok := rewritten.Load(key); ok {
		next := shared.(successor)
		attempt.File, attempt.Bytes, attempt.SHA256 = next.page.File, next.page.Bytes, next.page.SHA256
		err = run.LinkPage(next.run, attempt)
	} else if err = run.SavePage(attempt, key, clean); err == nil {
		rewritten.Store(key, successor{run, *attempt})
	}
	if actual != logged {
		attempt.SHA256 = logged // A page that had been tampered with must not come out with a good hash.
	}
	return err
}
