package service

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"regexp"
	"strings"
	"unicode"

	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries/money"
)

// Requests a second, by tier.
const (
	FreeRate = 1.0 / 5
	PaidRate = 20.0
)

// An Account is the customer's standing with the service.
type Account struct {
	Balance money.Credits
	// Paid is set where the account holds credits that were bought. One that holds none may have paid before.
	Paid bool
}

// DecodeAccount reads the answer from AccountPath.
func DecodeAccount(body []byte) (Account, error) {
	var info struct {
		Recharge *float64 `json:"recharge_credits"`
		Bonus    float64  `json:"total_bonus_credits"`
	}
	err := json.Unmarshal(body, &info)
	if err != nil || info.Recharge == nil {
		return Account{}, errors.New("the answer gives no balance")
	}
	return Account{Balance: money.Credits(*info.Recharge + info.Bonus), Paid: *info.Recharge > 0}, nil
}

// lenient reads what the service sends, which need not be strict JSON text.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// DecodeProfile reads the answer from ProfilePath, as the reason that an account's timeline came back empty.
// An error body that says nothing of the account gives a *post.ServiceError.
func DecodeProfile(body []byte) (store.Stop, error) {
	var profile struct {
		Data *struct {
			Unavailable bool `json:"unavailable"`
			Protected   bool `json:"protected"`
		} `json:"data"`
	}
	err := json.Unmarshal(body, &profile, lenient)
	switch {
	case err != nil:
		return "", errors.New("the answer is not a profile")
	case profile.Data != nil && profile.Data.Unavailable:
		return store.SuspendedAccount, nil
	case profile.Data != nil && profile.Data.Protected:
		return store.ProtectedAccount, nil
	case AccountState(body) != "":
		return AccountState(body), nil
	case profile.Data == nil || readError(body).Status == "error":
		return "", &post.ServiceError{Message: Complaint(body)}
	}
	return store.EmptyTimeline, nil
}

// The service marks a final answer about an account by nothing but its wording.
var (
	saysUnknown   = regexp.MustCompile(`(?i)(user|account).*(not found|not exist|n't exist)|no such (user|account)`)
	saysSuspended = regexp.MustCompile(`(?i)(user|account).*suspended`)
	saysProtected = regexp.MustCompile(`(?i)(user|account).*protected`)
)

// AccountState is what an error body says of an account for good, or is empty for an error that may pass.
func AccountState(body []byte) store.Stop {
	complaint := Complaint(body)
	switch {
	case saysUnknown.MatchString(complaint):
		return store.UnknownAccount
	case saysSuspended.MatchString(complaint):
		return store.SuspendedAccount
	case saysProtected.MatchString(complaint):
		return store.ProtectedAccount
	}
	return ""
}

type errorBody struct {
	Status  string         `json:"status"`
	Detail  jsontext.Value `json:"detail"`
	Message string         `json:"message"`
	Msg     string         `json:"msg"`
}

func readError(body []byte) (read errorBody) {
	_ = json.Unmarshal(body, &read, lenient) // A body that is not JSON has no wording worth showing.
	return read
}

// Complaint is the service's own wording in an error body: one short, printable line, or "".
func Complaint(body []byte) string {
	const longest = 200
	read := readError(body)
	text := []rune(strings.Trim(string(read.Detail), `"`) + read.Message + read.Msg)
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, string(text[:min(len(text), longest)]))
}
