package collect

import (
	"context"
	"errors"
	"fmt"
	"time"

	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries/hint"
	"xstudy/queries/money"
)

const (
	accountAttempts = 5
	// unknownTierRate is where the pace starts when the account does not tell its tier.
	unknownTierRate = 1.0
)

// A connection is a client whose key the service has accepted, and the pace for its account.
type connection struct {
	client *service.Client
	pacer  *service.Pacer
}

// connect asks about the account, which is free, and says what lies ahead before anything is bought.
func (j *job) connect(ctx context.Context, ahead Demand, room money.Credits) (*connection, error) {
	client, err := service.NewClient(j.server, j.Key, j.Transport)
	if err != nil {
		return nil, err
	}
	account, known, err := j.askAccount(ctx, client)
	if err != nil {
		return nil, err
	}
	start, limit, tier := unknownTierRate, service.PaidRate, "the account's tier is unknown"
	switch {
	case j.Rate > 0:
		start, limit, tier = j.Rate, j.Rate, "the rate is set"
	case known && account.Paid:
		start, tier = service.PaidRate, "the account is paid"
	case known:
		start, limit, tier = service.FreeRate, service.FreeRate, "the account is on the free tier"
	}
	prices, cost := j.study.Prices, min(ahead.Full, room)
	j.notify(fmt.Sprintf("%s, so about %d requests take about %s at %g a second, for about %s",
		tier, ahead.Requests, max(time.Second, ahead.Duration(start)), start, money.Dollars(prices.USD(cost))))
	if known && account.Balance < cost {
		j.notify(fmt.Sprintf("warning: the balance of %d credits is below the %d that full pages would cost; if it runs out, top up and repeat the command",
			account.Balance, cost))
	}
	if room < ahead.Full {
		j.notify(fmt.Sprintf("warning: the budget leaves %s of the %s that full pages would cost; each sample gets a fair part",
			money.Dollars(prices.USD(room)), money.Dollars(prices.USD(ahead.Full))))
	}
	return &connection{client, service.NewPacer(start, limit)}, nil
}

// askAccount fails only where buying would too: the key is refused, the credits are spent, or the server
// redirects or cannot be reached.
func (j *job) askAccount(ctx context.Context, client *service.Client) (account service.Account, known bool, err error) {
	for attempt := 1; ; attempt++ {
		response, err := client.Get(ctx, service.AccountPath, store.Params{})
		if err == nil {
			if account, err := service.DecodeAccount(response.Body); err == nil {
				return account, true, nil
			}
			switch v := judgeStatus(response, j.study.Prices); v.stop {
			case store.KeyRefused, store.Redirected, store.NoCredits:
				return account, false, v.halt(v.stop)
			case store.Rejected:
				return account, false, nil
			}
		}
		if attempt == accountAttempts {
			if errors.Is(err, service.ErrUnreachable) {
				return account, false, hint.With(err, "check the network, and --base-url or XSTUDY_BASE_URL if set")
			}
			return account, false, nil
		}
		wait := max(time.Second, response.RetryAfter)
		if j.Rate > 0 {
			wait = max(wait, service.Duration(1, j.Rate))
		}
		if err := service.Sleep(ctx, wait); err != nil {
			return account, false, err
		}
	}
}
