package simulator

import (
	"cmp"
	"encoding/json/v2"
	"fmt"
	"net/http"
)

// answer is a response and its price, before it is delivered.
type answer struct {
	status int
	header http.Header
	body   []byte
	// delivery is CutOff, Stall, Reset, EndlessBody or None.
	delivery FaultKind
	// failed marks an attempt that BillErrors charges for.
	failed   bool
	posts    int
	withheld int
	credits  int64
}

// The shapes of errors.
type (
	refusalBody struct {
		Error   string `json:"error"`
		Message string `json:"message"`
	}
	detailBody[T string | []fieldError] struct {
		Detail T `json:"detail"`
	}
	fieldError struct {
		Location []string `json:"loc"`
		Message  string   `json:"msg"`
	}
)

func jsonAnswer[T any](status int, body T) answer {
	encoded, _ := json.Marshal(body) // The bodies hold nothing that JSON cannot.
	return answer{
		status: status,
		header: http.Header{"Content-Type": {"application/json"}},
		body:   encoded,
	}
}

const errorPage = "<!DOCTYPE html><html><head><title>%[1]s</title></head><body><h1>%[1]s</h1></body></html>"

func htmlAnswer(status int, title string) answer {
	return answer{
		status: status,
		header: http.Header{"Content-Type": {"text/html"}},
		body:   fmt.Appendf(nil, errorPage, title),
	}
}

func (a answer) asFailure() answer {
	a.failed = true
	return a
}

func refusal(status int, message string) answer {
	return jsonAnswer(status, refusalBody{http.StatusText(status), message})
}

func noCredits() answer {
	return jsonAnswer(http.StatusPaymentRequired, refusalBody{"Unauthorized", "Not enough credits. Please recharge."})
}

func tooMany() answer {
	return refusal(http.StatusTooManyRequests, "The account's request rate was exceeded.")
}

func rejection(status int, detail string) answer {
	return jsonAnswer(status, detailBody[string]{detail}).asFailure()
}

func invalidParameter(name, message string) answer {
	detail := []fieldError{{[]string{"query", name}, message}}
	return jsonAnswer(http.StatusUnprocessableEntity, detailBody[[]fieldError]{detail}).asFailure()
}

func errorIn200(message string) answer {
	return jsonAnswer(http.StatusOK, profileBody{Status: "error", Message: message})
}

// replacement gives the answer of a fault that stands in for the endpoint's own.
func (f Fault) replacement(key string) (a answer, replaces bool) {
	switch f.Kind {
	case NoCredits:
		return noCredits(), true
	case TooMany:
		return tooMany(), true
	case BadRequest:
		a = rejection(http.StatusBadRequest, "the query could not be parsed")
	case EchoKeyInError:
		a = rejection(http.StatusBadRequest, "the request with X-API-Key "+key+" was rejected")
	case ServerError:
		a = refusal(http.StatusInternalServerError, "Something went wrong. Try again later.")
	case GatewayHTML:
		a = htmlAnswer(http.StatusBadGateway, "502 Bad Gateway")
	case ErrorIn200:
		a = errorIn200("the upstream request failed")
	case HTMLIn200:
		a = htmlAnswer(http.StatusOK, "Down for maintenance")
	case Redirect:
		a = htmlAnswer(http.StatusFound, "Moved")
		a.header.Set("Location", cmp.Or(f.Location, "/moved"))
	case Reset:
		a = answer{delivery: Reset}
	case EndlessBody:
		a = jsonAnswer(http.StatusOK, struct{}{})
		a.body = []byte(`{"tweets":[{"text":"`)
		a.delivery = EndlessBody
	default:
		return answer{}, false
	}
	return a.asFailure(), true
}
