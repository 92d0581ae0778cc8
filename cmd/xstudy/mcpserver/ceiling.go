package mcpserver

import (
	"context"
	"fmt"
	"math"
	"sync/atomic"

	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/money"
)

// list is the service's own prices. The ceiling is kept in these credits.
var list = queries.ListPrices()

// A ceiling is what the server may still spend in its life.
type ceiling struct {
	// turn lets one call spend at a time, so that each can be given all that is left. They share one rate limit anyway.
	turn chan struct{}
	left atomic.Int64
}

func newCeiling(usd float64) *ceiling {
	c := &ceiling{turn: make(chan struct{}, 1)}
	// Rounded down, but 0.29 is not to lose a credit for being a binary fraction.
	c.left.Store(int64(math.Floor(usd*float64(list.CreditsPerUSD) + 1e-4)))
	return c
}

func (c *ceiling) leftUSD() float64 { return list.USD(money.Credits(max(0, c.left.Load()))) }

// room is what is left, in a study's credits.
func (c *ceiling) room(prices queries.Prices) money.Credits {
	return money.Credits(max(0, c.left.Load())) * prices.CreditsPerUSD / list.CreditsPerUSD
}

// spend calls buy with the most that it may add to the bill. buy returns what it did add, even if it fails.
func (c *ceiling) spend(ctx context.Context, prices queries.Prices, buy func(room money.Credits) (money.Credits, error)) error {
	if err := checkPrices(prices); err != nil {
		return err
	}
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	room := c.room(prices)
	// Going on would only add an empty run to the study's history.
	if room < prices.Page(queries.PageSize) {
		return refuse(store.Ceiling.Reason(), store.Ceiling.Mend()+"; status gives the runs that there are")
	}
	spent, err := buy(room)
	c.left.Add(-int64((spent*list.CreditsPerUSD + prices.CreditsPerUSD - 1) / prices.CreditsPerUSD))
	return err
}

// checkPrices refuses a study that would count its spending as less than the service bills.
func checkPrices(p queries.Prices) error {
	if p.CreditsPerUSD <= list.CreditsPerUSD && p.CreditsPerPost >= list.CreditsPerPost && p.CreditsPerProfile >= list.CreditsPerProfile {
		return nil
	}
	return refuse(
		fmt.Sprintf("the study's [prices] are below the service's list prices (%d credits a dollar, %d a post, %d a profile), by which the server keeps its ceiling",
			list.CreditsPerUSD, list.CreditsPerPost, list.CreditsPerProfile),
		"remove the credits_per_ keys from the study, or ask the user to run `xstudy collect`")
}
