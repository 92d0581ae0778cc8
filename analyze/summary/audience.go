package summary

import "xstudy/analyze/estimate"

// The keys of a search's makeup. Each is a share of its posts.
const (
	MakeupReposts     = "reposts"
	MakeupReplies     = "replies"
	MakeupCopies      = "copies"
	MakeupOffTopic    = "off_topic"
	MakeupTopAccounts = "top_accounts"
)

// PerAccount gives figures in which each account counts once, however much it posted.
type PerAccount struct {
	// Likes is the median.
	Likes estimate.Estimate `json:"likes"`
	Tags  map[string]Share  `json:"tags"`
}

// A Lean says on which side of 1 a ratio lies, once chance is allowed for.
type Lean string

// The leans.
const (
	Higher Lean = "higher"
	Lower  Lean = "lower"
	Level  Lean = "unclear"
)

// A Trait is a sort of thing that a post can have.
type Trait string

// The traits that engagement is compared by.
const (
	ByTag      Trait = "tag"
	ByMedia    Trait = "media"
	ByLanguage Trait = "language"
)

// A Comparison sets the likes of the posts with a trait against those of the posts without it.
type Comparison struct {
	By   Trait  `json:"by"`
	Name string `json:"name"`
	// Ratio is of the geometric means of 1 + likes. SameAuthor is the same within the accounts that posted both kinds.
	Ratio      estimate.Estimate `json:"ratio"`
	SameAuthor estimate.Estimate `json:"same_author"`
	// Verdict is RatioVerdict, unless who posts may be all that lies behind it: it is then unclear.
	// Only SameAuthorVerdict says that the trait itself helps or hurts a post.
	RatioVerdict      Lean `json:"ratio_verdict"`
	Verdict           Lean `json:"verdict"`
	SameAuthorVerdict Lean `json:"same_author_verdict"`
}

// Dropped counts the posts that one filter left out of a search.
type Dropped struct {
	// Filter is the study file's key: exclude_authors, require or exclude_tags.
	Filter string `json:"filter"`
	Posts  Number `json:"posts"`
}

// A Range is the values from Low to High.
type Range struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}
