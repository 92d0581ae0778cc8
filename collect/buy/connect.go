package buy

import (
	"context"
	"errors"
	"time"

	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
)

const (
	accountAttempts = 5
	// unknownTierRate is where the pace starts when the account does not tell its tier.
	unknownTierRate = 1.0
)

// A Connection is a client whose key the service has accepted, and the pace for its account.
type Connection struct {
	// Account is nil if the server does not tell.
	Account *service.Account
	// Rate is the requests a second to start with, and Basis completes "that is the rate because".
	Rate  float64
	Basis string

	client *service.Client
	pacer  *service.Pacer
}

// Connect asks about the account, which is free. A rate of 0 is found from the answer.
//
// It fails only where buying would too: the key is refused, the credits are spent, or the server redirects or cannot
// be reached.
func Connect(ctx context.Context, client *service.Client, rate float64) (*Connection, error) {
	account, err := askAccount(ctx, client, rate)
	if err != nil {
		return nil, err
	}
	c := &Connection{Account: account, client: client}
	switch {
	case rate > 0:
		c.Rate = rate
		c.Basis = "the rate is set"
		c.pacer = service.NewPacer(rate, rate)
	case account == nil:
		c.Rate = unknownTierRate
		c.Basis = "the account's tier is unknown"
		c.pacer = service.NewPacer(unknownTierRate, service.PaidRate)
	case account.Paid:
		c.Rate = service.PaidRate
		c.Basis = "the account is paid"
		c.pacer = service.NewPacer(service.PaidRate, service.PaidRate)
	default:
		c.Rate = service.FreeRate
		c.Basis = "the account seems to be on the free tier"
		c.pacer = service.NewFreePacer()
	}
	return c, nil
}

// askAccount returns nil if the server will not tell.
func askAccount(ctx context.Context, client *service.Client, rate float64) (*service.Account, error) {
	interval := time.Second
	if rate > 0 {
		interval = max(interval, service.Duration(1, rate))
	}
	for attempt := 1; ; attempt++ {
		response, err := client.Get(ctx, service.AccountPath, store.Params{})
		account, undecoded := service.DecodeAccount(response.Body)
		got := judgeStatus(response, queries.Prices{})
		switch {
		case undecoded == nil:
			return &account, nil
		case stopsAll(got.stop):
			return nil, got.as(got.stop)
		case attempt == accountAttempts && errors.Is(err, service.ErrUnreachable):
			return nil, hint.With(err, "check the network, and --base-url or XSTUDY_BASE_URL if set")
		case attempt == accountAttempts || got.stop != "":
			return nil, nil
		}
		if err := service.Sleep(ctx, max(interval, response.RetryAfter)); err != nil {
			return nil, err
		}
	}
}
