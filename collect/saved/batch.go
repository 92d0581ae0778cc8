package saved

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// A batch is full at either size.
	batchBytes = 512 << 10
	batchFinds = 4096
	// maxInFlight bounds memory on machines with many cores. One walker feeds no more than this.
	maxInFlight = 8
)

// A batch is a stretch of a large file, copied out of the window to be decoded on its own goroutine.
type batch struct {
	text       []byte
	finds      []find
	emptyPages int

	// done is closed once harvest and err are set.
	done    chan struct{}
	harvest *harvest
	err     error
}

// A find is a problem, or else a piece that ends at end in the batch's text.
type find struct {
	problem Problem
	end     int
	place
}

var batches = sync.Pool{New: func() any { return new(batch) }}

func newBatch() *batch {
	b := batches.Get().(*batch)
	*b = batch{text: b.text[:0], finds: b.finds[:0], done: make(chan struct{})}
	return b
}

func (b *batch) decode() {
	defer close(b.done)
	b.harvest.EmptyPages = b.emptyPages
	start := 0
	for _, f := range b.finds {
		if f.problem.Cause != "" {
			b.harvest.problem(f.problem)
			continue
		}
		if b.err = b.harvest.object(piece{b.text[start:f.end], f.place}); b.err != nil {
			return
		}
		start = f.end
	}
}

// A batcher is the sink that hands pieces to other cores.
type batcher struct {
	ctx   context.Context
	lists atomic.Uint64
	batch *batch
	queue chan *batch
}

// harvestInBatches walks, decodes and takes at the same time. It leaves no goroutine running.
func harvestInBatches(src *source, take func(*harvest) error) error {
	ctx, stop := context.WithCancel(src.ctx)
	defer stop()
	src.ctx = ctx
	to := &batcher{ctx: ctx, batch: newBatch(), queue: make(chan *batch, min(runtime.GOMAXPROCS(0)+1, maxInFlight))}
	var walkErr, takeErr error
	go func() {
		defer close(to.queue)
		walkErr = walkFile(src, to, &to.lists)
		to.send()
	}()
	for b := range to.queue {
		<-b.done
		if takeErr = cmp.Or(takeErr, b.err, ctx.Err()); takeErr == nil {
			takeErr = take(b.harvest)
		}
		if takeErr != nil {
			stop()
		}
		harvests.Put(b.harvest)
		batches.Put(b)
	}
	return cmp.Or(takeErr, walkErr)
}

func (to *batcher) emptyPage() { to.batch.emptyPages++ }

func (to *batcher) problem(p Problem) { to.add(find{problem: p}) }

func (to *batcher) object(p piece) error {
	to.batch.text = append(to.batch.text, p.text...)
	to.add(find{end: len(to.batch.text), place: p.place})
	return nil
}

func (to *batcher) add(f find) {
	b := to.batch
	b.finds = append(b.finds, f)
	if len(b.text) >= batchBytes || len(b.finds) >= batchFinds {
		to.send()
		to.batch = newBatch()
	}
}

func (to *batcher) send() {
	b := to.batch
	b.harvest = newHarvest(to.ctx, &to.lists)
	go b.decode()
	to.queue <- b
}
