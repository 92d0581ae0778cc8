package summary

import (
	"xstudy/analyze/estimate"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

// A Trend is every figure of a study over time. Its maps are keyed by search, and its text is masked.
type Trend struct {
	Format    int    `json:"format"`
	Study     string `json:"study"`
	Question  string `json:"question"`
	Simulated bool   `json:"simulated"`
	// By is the period that the page draws.
	By calendar.Unit `json:"by"`
	// ByAsked is set where --by chose it, so that later runs keep it.
	ByAsked    bool `json:"by_asked,omitzero"`
	MinAuthors int  `json:"min_authors"`
	// Erasures is how many requests to forget are part of the rules behind the figures that have pages.
	Erasures int `json:"erasures,omitzero"`
	// Findings are most important first.
	Findings []Finding `json:"findings"`
	Notes    []string  `json:"notes"`
	// Searches and Tags are in the study's order.
	Searches []string `json:"searches"`
	// Retired are the searches that the study no longer has. They come last, and are no part of the total.
	Retired []string              `json:"retired,omitempty"`
	Tags    []Tag                 `json:"tags"`
	Events  []Event               `json:"events"`
	Series  map[string][]TrendDay `json:"series"`
	Changes map[string]Change     `json:"changes"`
	// Periods lists the weeks and then the months, each oldest first. It is stored as periods.csv.
	Periods map[string][]Period `json:"-"`
	Breaks  []Break             `json:"breaks"`
	Runs    []Run               `json:"runs"`
	Spend   Spend               `json:"spend"`
}

// A TrendDay is one day of a series, and the run that it comes from.
type TrendDay struct {
	Day
	Run      string `json:"run,omitempty"`
	Imported bool   `json:"imported,omitzero"`
	Spike    bool   `json:"spike,omitzero"`
	// Rules is a fingerprint of the query and filters behind the figure.
	Rules string `json:"rules,omitempty"`
}

// A Break is a day across which nothing is compared.
type Break struct {
	Search string `json:"search,omitempty"`
	// Tag is set where only that tag's figures break.
	Tag string `json:"tag,omitempty"`
	// Date is the first day after the break.
	Date  calendar.Day `json:"date"`
	Cause BreakCause   `json:"cause"`
}

// A BreakCause says why figures on the two sides of a break cannot be compared.
type BreakCause string

// The causes of a break.
const (
	RulesChanged  BreakCause = "rules changed"
	SourceChanged BreakCause = "imported days meet collected ones"
)

// A Run is one collection or import.
type Run struct {
	ID       string          `json:"run"`
	Status   store.State     `json:"status"`
	Imported bool            `json:"imported,omitzero"`
	Window   calendar.Window `json:"window,omitzero"`
	Spend
	// HasMemo is false for a run that was never analyzed.
	HasMemo bool `json:"has_memo"`
}

// Spend is what a run was billed, or all of them to date. Imports cost nothing here.
type Spend struct {
	Credits money.Credits `json:"credits"`
	USD     float64       `json:"usd"`
	HeldUSD float64       `json:"held_usd"`
}

// Plus adds another run's spend.
func (s Spend) Plus(other Spend) Spend {
	return Spend{
		Credits: s.Credits + other.Credits,
		USD:     estimate.Round(s.USD + other.USD),
		HeldUSD: estimate.Round(s.HeldUSD + other.HeldUSD),
	}
}

// Sound reports whether a day that was read back holds figures that a run could give.
func (d TrendDay) Sound() bool {
	return !d.impossible() && d.StandardError >= 0 && d.StandardError <= mostPosts
}
