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
	// MinuteBursts is the share of posts that come in bursts of minutes. It
	// leaves the long-run mean alone, but a large burst makes a busy day.
	MinuteBursts float64
	// Drift is the standard deviation of the logarithm of a day's level. A day
	// resembles those before it, and the long-run mean stays PerDay.
	Drift float64
	// StepAt, unless zero, is the time from which volume is multiplied by StepBy.
	StepAt time.Time
	StepBy float64
	Rises  []Rise
	Spikes []Spike

	// Authors is the size of the pool of occasional authors; 0 is plenty.
	Authors int
	// ProlificShare is the share of posts by a few regulars, who are about 1%
	// of the authors seen in 20 weeks.
	ProlificShare float64
	// Habits gives each author a popularity, a language and favourite themes.
	Habits bool

	// CopyShare is the share of posts that belong to a campaign, which repeats
	// one text for three days.
	CopyShare float64
	// OffTopicShare is the share of posts with neither Subject nor a theme.
	OffTopicShare float64
	// RepostShare is the share of posts that are reposts.
	RepostShare float64
	// ReplyShare is the share of replies among posts that are neither copies
	// nor reposts: 0 for a fifth, negative for none.
	ReplyShare float64
	// MediaLikes, unless 0, multiplies the likes of a post with media.
	MediaLikes float64

	// Language, unless empty, is that of every post: en, ja, es, zh or und.
	Language string
	// Subject is the words that a post carries unless it is off topic.
	Subject string
	Themes  []Theme
}

// Rise multiplies the volume of some whole UTC days, starting with that of From.
type Rise struct {
	From time.Time
	Days int
	By   float64
}

// Spike adds posts to one UTC day, so that it has Times its expected volume.
// They arrive within twelve hours, most of them early on.
type Spike struct {
	Day   time.Time
	Times float64
	// Cause is what the added posts are. Left out, it is Broad.
	Cause Cause
}

// Cause is the kind of post that a spike adds.
type Cause int

// The causes of a spike.
const (
	NoSpike     Cause = iota
	Broad             // ordinary posts
	Copies            // one text, from many accounts
	FewAccounts       // different texts, from three accounts
	Reposts           // reposts of one post
	OffTopic          // posts without the subject
)

// Theme is something that a post can be about, independently of other themes.
// A post carries one of its phrases word for word, in whatever language.
type Theme struct {
	Name string
	// Share is the chance that a post is on the theme.
	Share float64
	// Moves, in order of time, take Share to other values.
	Moves []Move
	// Language, unless empty, keeps the theme to posts in that language, and
	// PopularOnly to those by popular authors, which needs [Topic.Habits].
	// Share is then among those posts.
	Language    string
	PopularOnly bool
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

// Move takes a theme's share in a straight line to a new value, where it stays.
// Without an Until it jumps there at From.
type Move struct {
	From, Until time.Time
	Share       float64
}

// ShareAt is the theme's chance at a time, apart from the hour of the day.
func (t *Theme) ShareAt(at time.Time) float64 {
	share := t.Share
	for _, move := range t.Moves {
		if at.Before(move.From) {
			break
		}
		if at.Before(move.Until) {
			done := float64(at.Sub(move.From)) / float64(move.Until.Sub(move.From))
			return share + float64(done*(move.Share-share))
		}
		share = move.Share
	}
	return share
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
