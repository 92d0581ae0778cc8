package erase

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"sync"

	"golang.org/x/sync/errgroup"

	"xstudy/collect/store"
)

// A pageMemo remembers a result for each file on disk. Daily runs hold hard links to the same pages, which are thus
// read once and not once a run. It is safe for concurrent use.
type pageMemo[T any] struct {
	mu    sync.Mutex
	files map[pageName][]pageResult[T]
}

type pageName struct{ base, sha256 string }

type pageResult[T any] struct {
	file   fs.FileInfo
	result T
}

// get returns what work made of an attempt's body, damaged or not. It is the zero T for a body that is gone.
func (m *pageMemo[T]) get(run *store.Run, attempt *store.Attempt, work func(body []byte) (T, error)) (T, error) {
	var none T
	file, err := os.Stat(run.Path(attempt.File))
	if errors.Is(err, fs.ErrNotExist) {
		return none, nil
	}
	if err != nil {
		return none, err
	}
	key := pageName{path.Base(attempt.File), attempt.SHA256}
	m.mu.Lock()
	known := m.files[key]
	m.mu.Unlock()
	for _, page := range known {
		if os.SameFile(page.file, file) {
			return page.result, nil
		}
	}
	body, err := os.ReadFile(run.Path(attempt.File))
	if err != nil {
		return none, err
	}
	result, err := work(body)
	if err != nil {
		return none, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.files == nil {
		m.files = map[pageName][]pageResult[T]{}
	}
	m.files[key] = append(m.files[key], pageResult[T]{file, result})
	return result, nil
}

// eachBody visits, side by side, the attempts that have a saved body.
func eachBody(ctx context.Context, attempts store.Attempts, atOnce int, visit func(attempt int) error) error {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(atOnce)
	for i := range attempts {
		if attempts[i].File == "" {
			continue
		}
		workers.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return visit(i)
		})
	}
	return workers.Wait()
}
