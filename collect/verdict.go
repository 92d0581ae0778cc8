package collect

import (
	"errors"
	"fmt"
	"net/http"

	"xstudy/collect/post"
	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/money"
)

// A halt ends a sample, or a day of one, for a reason that is recorded rather than returned.
type halt struct {
	stop   store.Stop
	detail string
}

func (h *halt) Error() string {
	if h.detail == "" {
		return h.stop.Reason()
	}
	return fmt.Sprintf("%s (%s)", h.stop.Reason(), h.detail)
}

// Hint names the mend.
func (h *halt) Hint() string { return h.stop.Mend() }

// Reason is the message without the service's own wording.
func (h *halt) Reason() string { return h.stop.Reason() }

// haltOf reads any error as a halt: a signal or a full disk interrupts.
func haltOf(err error) *halt {
	if h, ok := errors.AsType[*halt](err); ok {
		return h
	}
	return &halt{stop: store.Interrupted}
}

// An answer is a usable body, decoded.
type answer struct {
	post.Page
	// account is a profile's reason for an empty timeline.
	account store.Stop
}

// A verdict says what an attempt brought, what it cost and what to do next.
type verdict struct {
	answer
	// fault is empty for a usable answer.
	fault, detail string
	// stop is set for a fault that trying again would not mend.
	stop          store.Stop
	credits, held money.Credits
	// garbled marks a 200 that was no answer. The service is up, and may bill each one.
	garbled bool
}

// judge applies the service's error and billing rules. reserved is the most that the attempt could cost.
func judge(path string, response service.Response, err error, reserved money.Credits, prices queries.Prices) verdict {
	switch {
	case errors.Is(err, service.ErrUnreachable):
		return verdict{fault: err.Error()}
	case err != nil:
		return verdict{fault: err.Error(), held: reserved, garbled: errors.Is(err, service.ErrTooLarge)}
	case response.Status != http.StatusOK:
		return judgeStatus(response, prices)
	}
	got, err := decode(path, response.Body)
	_, refused := errors.AsType[*post.ServiceError](err)
	switch {
	case refused:
		return verdict{fault: "an error with status 200", detail: service.Complaint(response.Body), held: prices.CreditsPerPost, garbled: true}
	case errors.Is(err, post.ErrShape):
		return verdict{fault: "a body of an unknown shape", stop: store.ShapeChanged, held: reserved}
	case err != nil:
		return verdict{fault: "a body that is cut off or not JSON", held: reserved, garbled: true}
	case path == service.ProfilePath:
		return verdict{answer: got, credits: prices.CreditsPerProfile}
	case got.Pinned:
		return verdict{answer: got, credits: prices.Page(got.Listed), held: prices.CreditsPerPost}
	}
	return verdict{answer: got, credits: prices.Page(got.Listed)}
}

func judgeStatus(response service.Response, prices queries.Prices) verdict {
	v := verdict{fault: fmt.Sprintf("status %d", response.Status), detail: service.Complaint(response.Body), held: prices.CreditsPerPost}
	switch status := response.Status; {
	case status == http.StatusTooManyRequests:
		v.held = 0
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		v.stop = store.KeyRefused
	case status == http.StatusPaymentRequired:
		v.stop = store.NoCredits
	case status/100 == 3:
		v.stop = store.Redirected
	case status/100 == 4 && status != http.StatusRequestTimeout:
		v.stop = store.Rejected
	}
	return v
}

func decode(path string, body []byte) (got answer, err error) {
	if path == service.ProfilePath {
		got.account, err = service.DecodeProfile(body)
	} else {
		got.Page, err = post.DecodePage(body)
	}
	return got, err
}

// halt words the fault for the user.
func (v verdict) halt(stop store.Stop) *halt {
	if v.detail == "" {
		return &halt{stop, v.fault}
	}
	return &halt{stop, v.fault + ": " + v.detail}
}
