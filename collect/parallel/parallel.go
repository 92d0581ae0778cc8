// Package parallel shares numbered work among a fixed set of workers, each of which can keep its own buffers.
package parallel

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each does the work for every number below n, and stops at the first error or when the context ends.
// newWorker is called once for each worker, and what it returns is called by that worker alone.
func Each(ctx context.Context, workers, n int, newWorker func() func(i int) error) error {
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(workers, n) {
		do := newWorker()
		group.Go(func() error {
			for i := int(next.Add(1) - 1); i < n && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				if err := do(i); err != nil {
					return err
				}
			}
			return context.Cause(ctx)
		})
	}
	return group.Wait()
}
