package buy

import (
	"cmp"
	"net/http"
	"time"

	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/money"
)

// attempt reserves the most that a request can cost, on disk, then sends it and records what came.
func (b *Buyer) attempt(r store.Request) (result, error) {
	reserved := b.worstCase(r.Path)
	attempt := store.Attempt{
		Event: store.Reserved, Place: r.Place, Path: r.Path, Params: r.Params,
		Held: reserved, Profile: r.Path == service.ProfilePath,
	}
	if err := b.budget.reserve(b.open, r.Sample, reserved); err != nil {
		return result{}, err
	}
	defer func() { b.budget.settle(r.Sample, reserved-attempt.Spent()) }()
	if err := b.awaitTurn(&attempt); err != nil {
		return result{}, err
	}

	sent := time.Now()
	attempt.Time = b.terms.Now()
	response, err := b.terms.Connection.client.Get(b.wire, r.Path, r.Params)
	got := judge(r.Path, response, err, reserved, b.terms.Prices)
	got.Asked = attempt.Time
	b.pace(got, response.RetryAfter, sent)
	err = b.record(&attempt, &got, response.Body)
	return got, b.stopAll(err)
}

// awaitTurn waits until the attempt may be sent, and logs its reservation just before. If the turn never comes, the
// reservation is taken back.
func (b *Buyer) awaitTurn(attempt *store.Attempt) error {
	// A stream's pages come one after another, so they go first. So do those of a day that has begun, where the pace
	// is so slow that a run may never be finished. Otherwise that would only leave the last days to end alone.
	overtakes := attempt.Step > 0 && (attempt.Day == 0 || b.terms.Connection.Rate <= unknownTierRate)
	err := b.terms.Connection.pacer.Wait(b.open, overtakes, func() error {
		if changed, ok := b.reshaped.Load(attempt.Sample); ok {
			return changed.(*Error)
		}
		attempt.Time = b.terms.Now()
		return b.stopAll(b.log.Append(attempt))
	})
	if err == nil {
		return nil
	}
	attempt.Event = store.Settled
	attempt.Held = 0
	attempt.Fault = "not sent"
	if attempt.N > 0 {
		_ = b.stopAll(b.log.Append(attempt))
	}
	return err
}

// pace tells the pacer how an attempt fared.
func (b *Buyer) pace(got result, retryAfter time.Duration, sent time.Time) {
	pacer := b.terms.Connection.pacer
	pacer.Pause(retryAfter)
	if got.status == http.StatusTooManyRequests {
		pacer.Slow(sent)
	} else if got.fault == "" {
		pacer.Recover(sent)
		b.streak.succeed()
	}
}

// record saves the body before the line that names it, so that the log never points at nothing.
func (b *Buyer) record(attempt *store.Attempt, got *result, body []byte) error {
	attempt.Event = store.Settled
	attempt.Status = got.status
	attempt.Posts = got.Listed
	attempt.Credits = got.credits
	attempt.Held = got.held
	attempt.Fault = got.fault
	var unsaved error
	if got.fault == "" || got.stop == store.ShapeChanged {
		body = b.keepOut(attempt, got, body)
		unsaved = b.run.SavePage(attempt, b.saved.freeName(attempt), body)
	}
	if unsaved != nil {
		attempt.Fault = "the body could not be saved"
	}
	return cmp.Or(unsaved, b.log.Append(attempt))
}

// keepOut removes forgotten posts from a body that has been billed. Collection goes on with what is left, so that it
// takes the same path when it is played again from the saved page.
func (b *Buyer) keepOut(attempt *store.Attempt, got *result, body []byte) []byte {
	body = b.terms.Forgotten.Clean(attempt, body)
	if attempt.Erased > 0 {
		got.Answer, _ = decodeSaved(attempt, body) // Cleaning leaves a page a page.
	}
	return body
}

func (b *Buyer) worstCase(path string) money.Credits {
	prices := b.terms.Prices
	switch path {
	case service.ProfilePath:
		return prices.CreditsPerProfile
	case service.TimelinePath:
		return prices.Page(queries.PageSize + 1) // A pinned post may be billed too.
	}
	return prices.Page(queries.PageSize)
}
