package buy

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"xstudy/collect/post"
	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/money"
)

// An Answer is a usable body, decoded.
type Answer struct {
	post.Page
	// Account is a profile's reason for an empty timeline.
	Account store.Stop
	Asked   time.Time
}

// A result says what an attempt brought, what it cost and what to do next.
type result struct {
	Answer
	status int
	// fault is empty for a usable answer.
	fault, detail string
	// stop is set for a fault that trying again would not mend.
	stop          store.Stop
	credits, held money.Credits
	// garbled marks a 200 that was no answer. The service is up, and may bill each one.
	garbled bool
}

// judge applies the service's error and billing rules. reserved is the most that the attempt could cost.
func judge(path string, response service.Response, err error, reserved money.Credits, prices queries.Prices) result {
	switch {
	case errors.Is(err, service.ErrUnreachable):
		return result{fault: err.Error()}
	case err != nil:
		return result{fault: err.Error(), held: reserved, garbled: errors.Is(err, service.ErrTooLarge)}
	case response.Status != http.StatusOK:
		return judgeStatus(response, prices)
	}
	got := judgeBody(path, response.Body, reserved, prices)
	got.status = response.Status
	return got
}

func judgeBody(path string, body []byte, reserved money.Credits, prices queries.Prices) result {
	answer, err := decode(path, body)
	_, refused := errors.AsType[*post.ServiceError](err)
	switch {
	case refused:
		got := result{fault: "an error with status 200", detail: service.Complaint(body), garbled: true}
		got.held = prices.CreditsPerPost
		if path == service.ProfilePath {
			got.held = reserved
		}
		if path == service.TimelinePath {
			got.stop = service.AccountState(body)
		}
		return got
	case errors.Is(err, post.ErrShape):
		return result{fault: "a body of an unknown shape", stop: store.ShapeChanged, held: reserved}
	case err != nil:
		return result{fault: "a body that is cut off or not JSON", held: reserved, garbled: true}
	case path == service.ProfilePath:
		return result{Answer: answer, credits: prices.CreditsPerProfile}
	case answer.Pinned:
		return result{Answer: answer, credits: prices.Page(answer.Listed), held: prices.CreditsPerPost}
	}
	return result{Answer: answer, credits: prices.Page(answer.Listed)}
}

func judgeStatus(response service.Response, prices queries.Prices) result {
	status := response.Status
	got := result{
		status: status, fault: fmt.Sprintf("status %d", status), detail: service.Complaint(response.Body),
		held: prices.CreditsPerPost,
	}
	switch {
	case status == http.StatusTooManyRequests:
		got.held = 0
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		got.stop = store.KeyRefused
	case status == http.StatusPaymentRequired:
		got.stop = store.NoCredits
	case status == http.StatusNotFound:
		got.stop = store.WrongPath
	case status/100 == 3:
		got.stop = store.Redirected
	case status/100 == 4 && status != http.StatusRequestTimeout:
		got.stop = store.Rejected
	}
	return got
}

func decode(path string, body []byte) (answer Answer, err error) {
	if path == service.ProfilePath {
		answer.Account, err = service.DecodeProfile(body)
	} else {
		answer.Page, err = post.DecodePage(body)
	}
	return answer, err
}

// decodeSaved reads a saved body. A page still lists as many posts as were billed, whatever was erased from it.
func decodeSaved(attempt *store.Attempt, body []byte) (Answer, error) {
	answer, err := decode(attempt.Path, body)
	answer.Listed = attempt.Posts
	answer.Asked = attempt.Time
	return answer, err
}

// as words the fault for the user.
func (r result) as(stop store.Stop) *Error {
	if r.detail == "" {
		return &Error{stop, r.fault}
	}
	return &Error{stop, r.fault + ": " + r.detail}
}
