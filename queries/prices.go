package queries

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"

	"xstudy/queries/money"

	"github.com/pelletier/go-toml/v2/unstable"
)

// ListPrices are the service's and X's own, which a study file can override.
func ListPrices() Prices {
	return Prices{CreditsPerUSD: 100_000, CreditsPerPost: 15, CreditsPerProfile: 18, XAPIUSDPerPost: 0.005}
}

func (r *reader) prices(v *value) Prices {
	table := r.table(v, "[prices]")
	r.only(table, "credits_per_usd", "credits_per_post", "credits_per_profile", "x_api_usd_per_post", "tokens")
	list := ListPrices()
	credits := func(key string, absent money.Credits, low, high int) money.Credits {
		return money.Credits(r.integer(table.byKey[key], int(absent), low, high))
	}
	prices := Prices{
		CreditsPerUSD:     credits("credits_per_usd", list.CreditsPerUSD, 1, 1_000_000_000),
		CreditsPerPost:    credits("credits_per_post", list.CreditsPerPost, 1, 1_000_000),
		CreditsPerProfile: credits("credits_per_profile", list.CreditsPerProfile, 0, 1_000_000),
		XAPIUSDPerPost:    r.dollars(table.byKey["x_api_usd_per_post"], list.XAPIUSDPerPost),
		Tokens:            map[string]TokenPrice{},
	}
	const header = `[prices.tokens."MODEL"]`
	for _, model := range r.table(table.byKey["tokens"], header).items {
		prices.Tokens[model.key] = r.tokenPrice(r.table(model, header))
	}
	return prices
}

// tokenPrice takes absent cache prices to be Anthropic's usual multiples of the input price, since zero would hide
// most of a bill.
func (r *reader) tokenPrice(table *value) TokenPrice {
	r.only(table, "input", "output", "cache_write", "cache_read")
	input := r.dollars(r.need(table, "input", "3.00"), 0)
	return TokenPrice{
		Input:      input,
		Output:     r.dollars(r.need(table, "output", "15.00"), 0),
		CacheWrite: r.dollars(table.byKey["cache_write"], input*1.25),
		CacheRead:  r.dollars(table.byKey["cache_read"], input/10),
	}
}

func (r *reader) budgets(root *value, prices Prices) (run, month money.Credits) {
	oneDollar := &value{kind: unstable.Integer, key: "budget_usd", text: "1", offset: -1}
	run = r.budget(cmp.Or(root.byKey["budget_usd"], oneDollar), prices)
	monthly := root.byKey["monthly_budget_usd"]
	if monthly != nil {
		month = r.budget(monthly, prices)
	}
	return run, month
}

// budget rounds down, because a budget is a cap.
func (r *reader) budget(v *value, prices Prices) money.Credits {
	exact := r.number(v, 0, MaxUSD)
	exact.Mul(exact, big.NewRat(int64(prices.CreditsPerUSD), 1))
	credits := money.Credits(new(big.Int).Quo(exact.Num(), exact.Denom()).Int64())
	page := prices.Page(PageSize)
	if credits < page {
		r.fail(v, fmt.Sprintf("%s = %s does not pay for one page", v.key, v.text),
			"raise it to at least "+strconv.FormatFloat(prices.USD(page), 'f', -1, 64))
	}
	return credits
}
