// Package queries defines the study file: what to ask X, how much to spend and how to tag the answers.
//
// A study is checked whole before anything is bought, because a mistake found later has already cost money.
package queries

import (
	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

// AnyLanguage is the language of a study or a tag that takes posts in every language.
const AnyLanguage = "any"

// PageSize is the most posts that the service puts on one page.
const PageSize = 20

// A Study is a checked study file with its defaults filled in.
type Study struct {
	Name     string
	Question string
	// Language is a lower-case code, or AnyLanguage.
	Language string
	// Budget caps one run. MonthlyBudget caps a UTC month's runs, and is 0 where there is no such cap.
	Budget, MonthlyBudget money.Credits
	MinAuthors            int
	// ExcludeAuthors holds lower-case handles without "@", and numeric account ids.
	ExcludeAuthors []string
	// ExcludeTags names the tags whose posts are dropped.
	ExcludeTags []string
	// MayName holds the names in the study's own text that reports may show.
	MayName       []string
	Events        []Event
	Prices        Prices
	Searches      []Search
	Organizations []Organization
	Ratios        []Ratio
	// Tags are in the order of the file.
	Tags []Tag
	// Source is the file as it was read, byte for byte.
	Source []byte
	// named holds the accounts that the queries name. Parse fills it so that Mask need not read them for each keyword.
	named []string
}

// A Search is one query, read newest first (LatestPages) or over a window (Days, or Since and Until).
type Search struct {
	Name, Query           string
	LatestPages, TopPages int
	Days                  int
	// Since and Until are 0 where absent. Until is excluded.
	Since, Until calendar.Day
	PagesPerDay  int
	SettleHours  int
	// Require holds keywords. If there are any, a post whose text has none of them is dropped.
	Require []string
}

// An Event is a day that the charts mark.
type Event struct {
	Date  calendar.Day
	Label string
}

// An Organization is an account that reports may name.
type Organization struct {
	Handle string
	Posts  int
}

// A Ratio compares the volume of two searches, by name.
type Ratio struct {
	Of, To string
}

// A Tag is a topic, found by keywords.
type Tag struct {
	// Label is the name where the file gives none.
	Name, Label      string
	Keywords, Except []string
	// Language is the study's where the file gives none.
	Language string
	// Group names the tags that are charted together, and is empty for a tag that stands alone.
	Group string
}

// Prices turn posts and model tokens into money.
type Prices struct {
	CreditsPerUSD     money.Credits
	CreditsPerPost    money.Credits
	CreditsPerProfile money.Credits
	XAPIUSDPerPost    float64
	// Tokens is keyed by model name.
	Tokens map[string]TokenPrice
}

// A TokenPrice is in dollars per million tokens.
type TokenPrice struct {
	Input, Output, CacheWrite, CacheRead float64
}

// USD converts credits to dollars.
func (p Prices) USD(c money.Credits) float64 { return float64(c) / float64(p.CreditsPerUSD) }

// Page is the bill for a page that holds this many posts. An empty page is billed as one post.
func (p Prices) Page(posts int) money.Credits { return p.CreditsPerPost * money.Credits(max(1, posts)) }

// TagNames lists the tags' names in the order of the file.
func (s *Study) TagNames() []string {
	names := make([]string, len(s.Tags))
	for i, tag := range s.Tags {
		names[i] = tag.Name
	}
	return names
}
