package summary

import "xstudy/queries/money"

// A Bill is what a run cost, in all and by sample.
type Bill struct {
	Cost
	// Estimated is set for imported posts, which are priced at the list rate and were not bought by the run.
	Estimated bool            `json:"estimate"`
	Samples   map[string]Cost `json:"samples"`
}

// Spent is what the run counts against a budget.
func (b Bill) Spent() money.Credits {
	if b.Estimated {
		return 0
	}
	return b.Credits + b.HeldCredits
}

// Posts is how many unique posts the run holds, bought or reused.
func (b Bill) Posts() int { return b.UniquePosts + b.ReusedPosts }

// A Cost is what was paid and what it bought. Reused pages are counted only in the Reused fields.
type Cost struct {
	Requests      int           `json:"requests"`
	PostsReturned int           `json:"posts_returned"`
	Credits       money.Credits `json:"credits"`
	USD           float64       `json:"usd"`
	XAPIUSD       float64       `json:"x_api_usd"`

	UniquePosts           int    `json:"unique_posts"`
	CreditsPerUniquePost  Number `json:"credits_per_unique_post"`
	USDPer1000UniquePosts Number `json:"usd_per_1000_unique_posts"`
	// Duplicates are the posts returned that added no row: repeats, and any that were excluded or erased.
	Duplicates int `json:"duplicates"`
	EmptyPages int `json:"empty_pages"`

	// HeldCredits may have been billed for failed attempts, lost answers and pinned posts.
	FailedAttempts int           `json:"failed_attempts"`
	HeldCredits    money.Credits `json:"held_credits"`
	HeldUSD        float64       `json:"held_usd"`
	ReusedPages    int           `json:"reused_pages"`
	ReusedPosts    int           `json:"reused_posts"`
}
