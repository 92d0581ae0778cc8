package collect

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"xstudy/collect/erase"
	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
)

// grace is how long an interrupt waits for answers that are already paid for.
const grace = 2 * time.Second

// A request is one question for the service, at its place in the work.
type request struct {
	store.Place
	path   string
	params store.Params
}

// A shelf holds the answers that a run has already bought.
type shelf map[shelfKey]*store.Attempt

// The cursor is no part of the key: it follows from the place, and erasure removes it.
type shelfKey struct {
	store.Place
	path, query string
}

func newShelf(attempts store.Attempts) shelf {
	saved := shelf{}
	for i := range attempts {
		if a := &attempts[i]; a.Answered() {
			saved[shelfKey{a.Place, a.Path, a.Params.Query}] = a
		}
	}
	return saved
}

// A buyer answers requests: from the shelf where it can, and otherwise by paying the service.
type buyer struct {
	run    *store.Run
	prices queries.Prices
	saved  shelf
	budget *budget
	// open ends, with the reason, when nothing more may be bought. Answers in flight are still kept.
	open  context.Context
	close context.CancelCauseFunc
	// The rest is unset in a buyer that is closed from the start.
	wire context.Context
	*connection
	log      *store.Log
	now      func() time.Time
	answered func()
	streak   streak
	// forgotten is nil where the study has forgotten nobody.
	forgotten *erase.List
	// reshaped maps an endpoint whose answers have changed shape to its *halt.
	reshaped sync.Map
}

// fetch returns the answer to a request and when it was asked, or why there will be none.
func (b *buyer) fetch(r request) (answer, time.Time, error) {
	got, asked, err := b.findOrBuy(r)
	if err == nil && b.answered != nil {
		b.answered()
	}
	return got, asked, err
}

func (b *buyer) findOrBuy(r request) (answer, time.Time, error) {
	saved := b.saved[shelfKey{r.Place, r.path, r.params.Query}]
	if saved == nil {
		return b.buy(r)
	}
	body, err := b.run.ReadPage(saved)
	if err != nil {
		return answer{}, time.Time{}, b.stopAll(err)
	}
	got, err := decodeSaved(saved, body)
	return got, saved.Time, err
}

// buy is the one place that retries.
func (b *buyer) buy(r request) (answer, time.Time, error) {
	for failures, garbled := 0, 0; ; {
		attempt, v, err := b.attempt(r)
		switch {
		case err != nil:
			return answer{}, time.Time{}, err
		case v.fault == "":
			return v.answer, attempt.Time, nil
		case v.stop == store.ShapeChanged:
			b.reshaped.Store(r.path, v.halt(v.stop))
			fallthrough
		case v.stop == store.Rejected:
			return answer{}, time.Time{}, v.halt(v.stop)
		case v.stop != "":
			return answer{}, time.Time{}, b.stopAll(v.halt(v.stop))
		}
		pause, giveUp := b.streak.fail()
		if giveUp {
			return answer{}, time.Time{}, b.stopAll(v.halt(store.Outage))
		}
		if attempt.Status == http.StatusTooManyRequests {
			continue // The pacer has slowed down, and the request was free.
		}
		b.pacer.Pause(pause)
		if v.garbled {
			garbled++
		}
		if failures++; failures == maxAttempts || garbled == maxGarbled {
			return answer{}, time.Time{}, v.halt(store.Outage)
		}
		if err := service.Sleep(b.open, backoff(failures)); err != nil {
			return answer{}, time.Time{}, err
		}
	}
}

// attempt reserves the most that a request can cost, on disk, then sends it and records what came.
func (b *buyer) attempt(r request) (store.Attempt, verdict, error) {
	reserved := b.worstCase(r.path)
	attempt := store.Attempt{Event: store.Reserved, Place: r.Place, Path: r.path, Params: r.params, Held: reserved, Profile: r.path == service.ProfilePath}
	if err := b.budget.reserve(b.open, r.Sample, reserved); err != nil {
		return attempt, verdict{}, err
	}
	defer func() { b.budget.settle(r.Sample, reserved-attempt.Spent()) }()

	err := b.pacer.Wait(b.open, r.Step > 0, func() error {
		if changed, ok := b.reshaped.Load(r.path); ok {
			return changed.(*halt)
		}
		attempt.Time = b.now()
		return b.stopAll(b.log.Append(&attempt))
	})
	attempt.Event = store.Settled
	if err != nil {
		if attempt.Held, attempt.Fault = 0, "not sent"; attempt.N > 0 {
			_ = b.stopAll(b.log.Append(&attempt))
		}
		return attempt, verdict{}, err
	}

	sent := time.Now()
	attempt.Time = b.now()
	response, err := b.client.Get(b.wire, r.path, r.params)
	v := judge(r.path, response, err, reserved, b.prices)
	b.pacer.Pause(response.RetryAfter)
	if response.Status == http.StatusTooManyRequests {
		b.pacer.Slow(sent)
	} else if v.fault == "" {
		b.pacer.Recover(sent)
		b.streak.succeed()
	}
	attempt.Status, attempt.Posts, attempt.Credits, attempt.Held, attempt.Fault = response.Status, v.Listed, v.credits, v.held, v.fault
	err = b.stopAll(b.record(&attempt, &v, response.Body))
	return attempt, v, err
}

// record saves the body before the line that names it, so that the log never points at nothing.
func (b *buyer) record(attempt *store.Attempt, v *verdict, body []byte) error {
	var unsaved error
	if v.fault == "" || v.stop == store.ShapeChanged {
		body = b.keepOut(attempt, v, body)
		if unsaved = b.run.SavePage(attempt, fileName(attempt), body); unsaved != nil {
			attempt.Fault = "the body could not be saved"
		}
	}
	if err := b.log.Append(attempt); unsaved == nil {
		return err
	}
	return unsaved
}

func fileName(a *store.Attempt) string {
	switch {
	case a.Fault != "":
		return fmt.Sprintf("rejected-%d", a.N)
	case a.Profile:
		return "profile"
	case a.Day != 0:
		return fmt.Sprintf("%s-%02d-%03d", a.Day, a.Probe, a.Step)
	}
	return fmt.Sprintf("%05d", a.Step)
}

func (b *buyer) worstCase(path string) queries.Credits {
	switch path {
	case service.ProfilePath:
		return b.prices.CreditsPerProfile
	case service.TimelinePath:
		return b.prices.Page(queries.PageSize + 1) // A pinned post may be billed too.
	}
	return b.prices.Page(queries.PageSize)
}

// stopAll ends buying for every sample, unless err is nil. It returns err.
func (b *buyer) stopAll(err error) error {
	if err != nil {
		b.close(err)
	}
	return err
}

// failure returns what ended buying, if that was a signal or the disk rather than the service.
func (b *buyer) failure() error {
	cause := context.Cause(b.open)
	if _, ok := errors.AsType[*halt](cause); ok {
		return nil
	}
	return cause
}
