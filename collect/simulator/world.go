package simulator

import "time"

// World describes everything that is ever posted, from 2020 on. It holds at
// most 1,000 topics and accounts, and no post belongs to two of them.
type World struct {
	Seed     uint64
	Topics   []Topic
	Accounts []Account
}

// Topic is the posts that one search finds.
type Topic struct {
	// Query is matched whole, apart from case, spacing, enclosing parentheses
	// and time bounds. A search for no topic's query finds nothing.
	Query string
	// PerDay is the mean of a weekday outside bursts and before any step.
	PerDay float64
	// Cycle is the amplitude of the daily cycle, from 0 to 1. Its phase comes
	// from the seed.
	Cycle float64
	// WeekendDip is the share of volume lost on Saturday and Sunday, in UTC.
	WeekendDip float64
	// Bursts adds spells of 2 to 5 days at 2 to 6 times the volume, about one
	// in three weeks.
	Bursts bool
	// StepAt, unless zero, is the time from which volume is multiplied by StepBy.
	StepAt time.Time
	StepBy float64
	// Authors is the size of the pool of authors; 0 is plenty, a few prolific.
	Authors int
	// Subject is the words that every post carries.
	Subject string
	Themes  []Theme
}

// Theme is something that a post can be about, independently of other themes.
// A post carries one of its phrases word for word, in whatever language.
type Theme struct {
	Name string
	// Share is the chance that a post is on the theme.
	Share float64
	// HourSwing is the relative amplitude, from 0 to 1, with which Share varies
	// over the day, in phase with volume.
	HourSwing float64
	// Wordings are phrases that a keyword list would catch.
	Wordings []string
	// Hidden are phrases that keywords miss, used by HiddenShare of the posts
	// on the theme.
	Hidden      []string
	HiddenShare float64
	// Decoys are phrases that keywords catch, used by DecoyShare of the posts
	// off the theme.
	Decoys     []string
	DecoyShare float64
}

// Account is an organization with a timeline.
type Account struct {
	Handle string
	// PerDay is the rate of its timeline, reposts included. Replies come on top.
	PerDay float64
	Themes []Theme
	State  AccountState
}

// AccountState says whether an account's posts can be read.
type AccountState int

// The states of an account. Only a live one shows its posts.
const (
	Live AccountState = iota
	Suspended
	Protected
)
