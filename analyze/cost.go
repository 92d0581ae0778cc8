package analyze

import (
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

// bill sums the request log, in all and by sample.
func (a *analysis) bill() summary.Bill {
	bill := summary.Bill{Estimated: a.run.Source == store.FromImport, Samples: map[string]summary.Cost{}}
	bought, unique := make([]bool, len(a.table.Rows)), 0
	for i := range a.run.Samples {
		outcome := &a.run.Samples[i]
		var tally store.Tally
		for i := range a.attempts {
			if a.attempts[i].Sample == outcome.Name {
				tally.Add(&a.attempts[i])
			}
		}
		members, reused := a.members[outcome.Name], 0
		for _, m := range members {
			if a.reused(outcome, m) {
				reused++
			} else if !bought[m.Row] {
				bought[m.Row], unique = true, unique+1
			}
		}
		bill.Samples[outcome.Name] = a.cost(tally, len(members)-reused, reused)
	}
	bill.Cost = a.cost(a.attempts.Tally(), unique, len(a.table.Rows)-unique)
	return bill
}

func (a *analysis) reused(outcome *store.Outcome, m table.Member) bool {
	row := &a.table.Rows[m.Row]
	if at := int(calendar.DayOf(row.Time) - outcome.Window.From); at >= 0 && at < len(outcome.Days) {
		return outcome.Days[at].ReusedFrom != ""
	}
	return outcome.ReusedFrom != "" || outcome.ByDay() && row.Fetched < a.run.Started.Unix()
}

func (a *analysis) cost(tally store.Tally, unique, reused int) summary.Cost {
	prices := a.study.Prices
	if a.run.Source == store.FromImport {
		tally.Credits = prices.CreditsPerPost * money.Credits(tally.Posts)
	}
	none := summary.Number{Withheld: "no posts were bought"}
	cost := summary.Cost{
		Requests: tally.Requests, PostsReturned: tally.Posts, Credits: tally.Credits,
		USD: estimate.Round(prices.USD(tally.Credits)), XAPIUSD: estimate.Round(float64(tally.Posts) * prices.XAPIUSDPerPost),
		UniquePosts: unique, CreditsPerUniquePost: none, USDPer1000UniquePosts: none,
		Duplicates: max(0, tally.Posts-unique), EmptyPages: tally.EmptyPages,
		FailedAttempts: tally.Failed, HeldCredits: tally.Held, HeldUSD: estimate.Round(prices.USD(tally.Held)),
		ReusedPages: tally.ReusedPages, ReusedPosts: reused,
	}
	if unique > 0 {
		cost.CreditsPerUniquePost = summary.NewNumber(float64(tally.Credits) / float64(unique))
		cost.USDPer1000UniquePosts = summary.NewNumber(1000 * prices.USD(tally.Credits) / float64(unique))
	}
	return cost
}
