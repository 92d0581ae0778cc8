package buy

import (
	"context"
	"sync"

	"xstudy/collect/archive"
	"xstudy/collect/store"
	"xstudy/queries/money"
)

// A budget is a hard cap, shared fairly: a sample may draw only while every other unfinished one could still
// catch up with it.
type budget struct {
	mu      sync.Mutex
	changed *sync.Cond
	left    money.Credits
	// drawn is what each unfinished sample has spent or reserved.
	drawn    map[string]money.Credits
	inFlight int
	// exhausted is the stop to give when the cap is reached.
	exhausted store.Stop
}

func newBudget(limit archive.Allowance, samples []store.Outcome, spent store.Attempts) *budget {
	b := &budget{left: limit.Credits - spent.Spent(), drawn: map[string]money.Credits{}, exhausted: limit.Stop}
	b.changed = sync.NewCond(&b.mu)
	for _, sample := range samples {
		b.drawn[sample.Name] = 0
	}
	for i := range spent {
		b.drawn[spent[i].Sample] += spent[i].Spent()
	}
	return b
}

// reserve sets credits aside, waiting while an answer in flight or a sample that lags may yet leave room.
func (b *budget) reserve(ctx context.Context, sample string, credits money.Credits) error {
	defer context.AfterFunc(ctx, func() { b.update(func() {}) })()
	b.mu.Lock()
	defer b.mu.Unlock()
	for ctx.Err() == nil {
		owed := money.Credits(0)
		for _, other := range b.drawn {
			owed += max(0, b.drawn[sample]-other)
		}
		if credits+owed <= b.left {
			b.left -= credits
			b.drawn[sample] += credits
			b.inFlight++
			b.changed.Broadcast()
			return nil
		}
		if credits > b.left && b.inFlight == 0 {
			return &Error{Stop: b.exhausted}
		}
		b.changed.Wait()
	}
	return context.Cause(ctx)
}

// settle gives back what a reservation did not use.
func (b *budget) settle(sample string, unused money.Credits) {
	b.update(func() {
		b.left += unused
		b.drawn[sample] -= unused
		b.inFlight--
	})
}

// finish leaves a sample's part to the others.
func (b *budget) finish(sample string) { b.update(func() { delete(b.drawn, sample) }) }

// share is what one unfinished sample can count on from what is left.
func (b *budget) share() money.Credits {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.left / money.Credits(max(1, len(b.drawn)))
}

func (b *budget) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	b.changed.Broadcast()
}

func (b *budget) remaining() money.Credits {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.left
}
