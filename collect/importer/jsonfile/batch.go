package jsonfile

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"xstudy/collect/importer/record"
	"xstudy/collect/post"
)

const (
	// A batch is full at either size.
	batchBytes = 512 << 10
	batchItems = 4096
	// maxInFlight bounds memory on machines with many cores. One walker feeds no more than this.
	maxInFlight = 8
)

// A batch is a stretch of a file, copied out of the window to be decoded on its own goroutine.
type batch struct {
	// text holds the items' pieces, and the posts that are found point into it.
	text       []byte
	items      []item
	emptyPages int
	service    post.Decoder

	// done is closed once found and err are set.
	done  chan struct{}
	found findings
	err   error
}

// batches are reused, as a folder of pages would otherwise spend half its time collecting garbage.
var batches = sync.Pool{New: func() any { return new(batch) }}

func newBatch() *batch {
	b := batches.Get().(*batch)
	clear(b.items)
	*b = batch{text: b.text[:0], items: b.items[:0], service: b.service, done: make(chan struct{})}
	return b
}

// An item is a problem, or else a piece.
type item struct {
	problem record.Problem
	piece
}

func (b *batch) decode(d *decoder) {
	d.findings = findings{emptyPages: b.emptyPages}
	d.brokenLine = 0
	d.service = &b.service
	for _, next := range b.items {
		if next.problem.Cause != "" {
			d.problem(next.problem)
		} else if b.err == nil {
			b.err = d.object(next.piece)
		}
	}
	b.found = d.findings
}

// A batcher is the sink that hands pieces to other cores.
type batcher struct {
	decoders sync.Pool
	batch    *batch
	queue    chan *batch
}

// readInBatches walks, decodes and takes at the same time. It leaves no goroutine running.
func readInBatches(src *source, file File, take func(findings) error) error {
	ctx, stop := context.WithCancel(src.ctx)
	defer stop()
	src.ctx = ctx
	lists := new(atomic.Uint64)
	to := &batcher{batch: newBatch(), queue: make(chan *batch, min(runtime.GOMAXPROCS(0)+1, maxInFlight))}
	to.decoders.New = func() any { return newDecoder(ctx, file, lists) }

	var walkErr, takeErr error
	go func() {
		defer close(to.queue)
		w := walker{src: src, sink: to, lists: lists, list: lists.Add(1)}
		walkErr = w.walk()
		to.send()
	}()
	for b := range to.queue {
		<-b.done
		takeErr = cmp.Or(takeErr, b.err, ctx.Err())
		if takeErr == nil {
			takeErr = take(b.found)
		}
		if takeErr != nil {
			stop()
		}
		batches.Put(b)
	}
	return cmp.Or(takeErr, walkErr)
}

func (to *batcher) emptyPage() { to.batch.emptyPages++ }

func (to *batcher) problem(p record.Problem) { to.add(item{problem: p}) }

func (to *batcher) object(p piece) error {
	b := to.batch
	b.text = append(b.text, p.text...)
	p.text = b.text[len(b.text)-len(p.text):]
	to.add(item{piece: p})
	return nil
}

func (to *batcher) add(next item) {
	b := to.batch
	b.items = append(b.items, next)
	if len(b.text) >= batchBytes || len(b.items) >= batchItems {
		to.send()
		to.batch = newBatch()
	}
}

func (to *batcher) send() {
	b := to.batch
	go func() {
		defer close(b.done)
		d := to.decoders.Get().(*decoder)
		defer to.decoders.Put(d)
		b.decode(d)
	}()
	to.queue <- b
}
