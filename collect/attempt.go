package collect

import (
	"net/http"
	"time"

	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/money"
)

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
		if unsaved = b.run.SavePage(attempt, b.saved.freeName(attempt), body); unsaved != nil {
			attempt.Fault = "the body could not be saved"
		}
	}
	if err := b.log.Append(attempt); unsaved == nil {
		return err
	}
	return unsaved
}

func (b *buyer) worstCase(path string) money.Credits {
	switch path {
	case service.ProfilePath:
		return b.prices.CreditsPerProfile
	case service.TimelinePath:
		return b.prices.Page(queries.PageSize + 1) // A pinned post may be billed too.
	}
	return b.prices.Page(queries.PageSize)
}
