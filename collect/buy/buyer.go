// Package buy pays for answers and keeps them. It holds a run to its budget, retries what fails, and logs every attempt
// before it is sent. What the run has already bought is answered from disk.
package buy

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"xstudy/collect/archive"
	"xstudy/collect/erase"
	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/money"
)

// grace is how long an interrupt waits for answers that are already paid for.
const grace = 2 * time.Second

// Terms say how a run may buy.
type Terms struct {
	// Connection may be nil for a run that has nothing to buy.
	Connection *Connection
	Prices     queries.Prices
	Allowance  archive.Allowance
	// Forgotten is nil where nobody has been forgotten.
	Forgotten *erase.List
	Now       func() time.Time
	// Answered, if set, is called for each request that gets its answer.
	Answered func()
}

// A Buyer answers one run's requests. It is safe for concurrent use.
type Buyer struct {
	terms  Terms
	run    *store.Run
	saved  saved
	budget *budget
	log    *store.Log
	streak streak
	// open ends, with the reason, when nothing more may be bought.
	open  context.Context
	close context.CancelCauseFunc
	// wire outlasts it, so that answers in flight are still kept.
	wire context.Context
	cut  context.CancelFunc
	// reshaped maps a sample whose answers have changed shape to its *Error.
	reshaped sync.Map
}

// Open starts buying for a run whose log so far holds these attempts. The caller closes the Buyer.
func Open(ctx context.Context, run *store.Run, attempts store.Attempts, terms Terms) (*Buyer, error) {
	log, err := run.OpenLog(attempts)
	if err != nil {
		return nil, err
	}
	b := newBuyer(ctx, run, attempts, terms)
	b.log = log
	b.wire, b.cut = context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(b.open, func() {
		select {
		case <-ctx.Done():
			_ = service.Sleep(b.wire, grace)
			b.cut()
		case <-b.wire.Done():
		}
	})
	return b, nil
}

// Replay answers from a run's saved pages alone. Any other request fails as interrupted. It needs no closing.
func Replay(run *store.Run, attempts store.Attempts) *Buyer {
	b := newBuyer(context.Background(), run, attempts, Terms{})
	b.close(&Error{Stop: store.Interrupted})
	return b
}

func newBuyer(ctx context.Context, run *store.Run, attempts store.Attempts, terms Terms) *Buyer {
	b := &Buyer{terms: terms, run: run, saved: newSaved(attempts)}
	b.budget = newBudget(terms.Allowance, run.Samples, attempts)
	b.open, b.close = context.WithCancelCause(ctx)
	return b
}

// Close ends buying. It returns what had ended it already, if that was a signal or the disk rather than the service.
func (b *Buyer) Close() error {
	failure := context.Cause(b.open)
	if _, ok := errors.AsType[*Error](failure); ok {
		failure = nil
	}
	b.close(nil)
	b.cut()
	return errors.Join(failure, b.log.Close())
}

// Stopped reports whether buying has ended for every sample.
func (b *Buyer) Stopped() bool { return b.open.Err() != nil }

// Spent is what the run has spent or reserved.
func (b *Buyer) Spent() money.Credits { return b.terms.Allowance.Credits - b.budget.remaining() }

// Affords reports whether one unfinished sample can count on the credits for this many posts.
func (b *Buyer) Affords(posts int) bool { return b.terms.Prices.Page(posts) <= b.budget.share() }

// Finish leaves a sample's part of the budget to the others.
func (b *Buyer) Finish(sample string) { b.budget.finish(sample) }

// Fetch returns the answer to a request, or why there will be none.
func (b *Buyer) Fetch(r store.Request) (answer Answer, err error) {
	if attempt := b.saved.find(r); attempt != nil {
		answer, err = b.Read(attempt)
	} else {
		answer, err = b.buy(r)
	}
	if err == nil && b.terms.Answered != nil {
		b.terms.Answered()
	}
	return answer, err
}

// Read returns an answer that the run has saved.
func (b *Buyer) Read(attempt *store.Attempt) (Answer, error) {
	body, err := b.run.ReadPage(attempt)
	if err != nil {
		return Answer{}, b.stopAll(err)
	}
	return decodeSaved(attempt, body)
}

// buy is the one place that retries.
func (b *Buyer) buy(r store.Request) (Answer, error) {
	failures, garbled := 0, 0
	for {
		got, err := b.attempt(r)
		switch {
		case err != nil:
			return Answer{}, err
		case got.fault == "":
			return got.Answer, nil
		case got.stop != "":
			return Answer{}, b.giveUp(r, got)
		}
		pause, outage := b.streak.fail()
		if outage {
			return Answer{}, b.stopAll(got.as(store.Outage))
		}
		if got.status == http.StatusTooManyRequests {
			continue // The pacer has been told, and the request was free.
		}
		b.terms.Connection.pacer.Pause(pause)
		failures++
		if got.garbled {
			garbled++
		}
		if failures == maxAttempts || garbled == maxGarbled {
			return Answer{}, got.as(store.Outage)
		}
		if err := service.Sleep(b.open, backoff(failures)); err != nil {
			return Answer{}, err
		}
	}
}

// giveUp ends a request whose fault trying again would not mend, and whatever else the same fault would meet.
func (b *Buyer) giveUp(r store.Request, got result) error {
	err := got.as(got.stop)
	if got.stop == store.ShapeChanged {
		b.reshaped.Store(r.Sample, err)
	}
	if stopsAll(got.stop) {
		b.close(err)
	}
	return err
}

// stopsAll reports whether every request would meet the same fault.
func stopsAll(stop store.Stop) bool {
	return stop == store.KeyRefused || stop == store.NoCredits || stop == store.Redirected
}

// stopAll ends buying for every sample, unless err is nil. It returns err.
func (b *Buyer) stopAll(err error) error {
	if err != nil {
		b.close(err)
	}
	return err
}
