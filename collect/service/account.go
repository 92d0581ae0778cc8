package service

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode"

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
	// Paid is set once the account holds credits that were bought.
	Paid bool
}

// DecodeAccount reads the answer from AccountPath.
func DecodeAccount(body []byte) (Account, error) {
	var info struct {
		Recharge *float64 `json:"recharge_credits"`
		Bonus    float64  `json:"total_bonus_credits"`
	}
	if err := json.Unmarshal(body, &info); err != nil || info.Recharge == nil {
		return Account{}, errors.New("the answer gives no balance")
	}
	return Account{Balance: money.Credits(*info.Recharge + info.Bonus), Paid: *info.Recharge > 0}, nil
}

// DecodeProfile reads the answer from ProfilePath, as the reason that an account's timeline came back empty.
func DecodeProfile(body []byte) (store.Stop, error) {
	var profile struct {
		Status string `json:"status"`
		Data   *struct {
			Unavailable bool `json:"unavailable"`
			Protected   bool `json:"protected"`
		} `json:"data"`
	}
	switch err := json.Unmarshal(body, &profile); {
	case err != nil:
		return "", errors.New("the answer is not a profile")
	case profile.Data != nil && profile.Data.Unavailable:
		return store.SuspendedAccount, nil
	case profile.Data != nil && profile.Data.Protected:
		return store.ProtectedAccount, nil
	case profile.Status == "error" || profile.Data == nil:
		return store.UnknownAccount, nil
	}
	return store.EmptyTimeline, nil
}

// Complaint is the service's own wording in an error body: one short, printable line, or "".
func Complaint(body []byte) string {
	var complaint struct {
		Detail       json.RawMessage
		Message, Msg string
	}
	_ = json.Unmarshal(body, &complaint) // A body that is not JSON has no wording worth showing.
	text := []rune(strings.Trim(string(complaint.Detail), `"`) + complaint.Message + complaint.Msg)
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, string(text[:min(len(text), 200)]))
}
