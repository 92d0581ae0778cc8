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
	tallies := map[string]*store.Tally{}
	for _, s := range a.samples {
		tallies[s.Name] = &store.Tally{}
	}
	for i := range a.attempts {
		if tally := tallies[a.attempts[i].Sample]; tally != nil {
			tally.Add(&a.attempts[i])
		}
	}
	bill := summary.Bill{Estimated: a.run.Source == store.FromImport, Samples: map[string]summary.Cost{}}
	bought := make([]bool, len(a.table.Rows))
	unique := 0
	for _, s := range a.samples {
		reused := 0
		for _, member := range s.stored.Members {
			if a.reused(s, member) {
				reused++
			} else if !bought[member.Row] {
				bought[member.Row] = true
				unique++
			}
		}
		bill.Samples[a.shownName(s)] = a.cost(*tallies[s.Name], len(s.stored.Members)-reused, reused)
	}
	bill.Cost = a.cost(a.attempts.Tally(), unique, len(a.table.Rows)-unique)
	return bill
}

// reused reports whether an earlier run paid for a post.
func (a *analysis) reused(s *sample, member table.Member) bool {
	row := &a.table.Rows[member.Row]
	day := int(calendar.DayOf(row.Time) - s.Window.From)
	if day >= 0 && day < len(s.Days) {
		return s.Days[day].ReusedFrom != ""
	}
	return s.ReusedFrom != "" || s.ByDay() && row.Fetched < a.run.Started.Unix()
}

func (a *analysis) cost(tally store.Tally, unique, reused int) summary.Cost {
	prices := a.study.Prices
	if a.run.Source == store.FromImport {
		tally.Credits = prices.CreditsPerPost * money.Credits(tally.Posts)
	}
	none := summary.Number{Withheld: "no posts were bought"}
	cost := summary.Cost{
		Requests:              tally.Requests,
		PostsReturned:         tally.Posts,
		Credits:               tally.Credits,
		USD:                   estimate.Round(prices.USD(tally.Credits)),
		XAPIUSD:               estimate.Round(float64(tally.Posts) * prices.XAPIUSDPerPost),
		UniquePosts:           unique,
		CreditsPerUniquePost:  none,
		USDPer1000UniquePosts: none,
		Duplicates:            max(0, tally.Posts-unique),
		EmptyPages:            tally.EmptyPages,
		FailedAttempts:        tally.Failed,
		HeldCredits:           tally.Held,
		HeldUSD:               estimate.Round(prices.USD(tally.Held)),
		ReusedPages:           tally.ReusedPages,
		ReusedPosts:           reused,
	}
	if unique > 0 {
		cost.CreditsPerUniquePost = summary.NewNumber(float64(tally.Credits) / float64(unique))
		cost.USDPer1000UniquePosts = summary.NewNumber(1000 * prices.USD(tally.Credits) / float64(unique))
	}
	return cost
}
