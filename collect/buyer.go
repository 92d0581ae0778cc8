package collect

import (
	"context"
	"errors"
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
	saved := b.saved.find(r)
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
