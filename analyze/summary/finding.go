package summary

import (
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/queries/calendar"
)

// A Kind says what sort of statement a finding is.
type Kind string

// The kinds of finding over time.
const (
	Spike           Kind = "spike"
	Step            Kind = "step"
	VolumeChange    Kind = "change"
	TopicChange     Kind = "topic"
	LanguageChange  Kind = "language"
	EngagementShift Kind = "engagement"
)

// The kinds of finding about a run as a whole.
const (
	Volume        Kind = "volume"
	VolumeShares  Kind = "shares"
	VolumeRatio   Kind = "ratio"
	CommonTopics  Kind = "common_topics"
	Concentration Kind = "concentration"
	Compared      Kind = "comparison"
	TypicalPost   Kind = "typical_post"
)

// OverTime reports whether the kind tells of a change, and not of a run as a whole.
func (k Kind) OverTime() bool {
	return slices.Contains([]Kind{Spike, Step, VolumeChange, TopicChange, LanguageChange, EngagementShift}, k)
}

// A Cause is what makes up most of a spike's excess over a usual day.
type Cause string

// The causes.
const (
	Copies      Cause = "copies"
	FewAccounts Cause = "few accounts"
	Reposts     Cause = "reposts"
	OffTopic    Cause = "off topic"
	Broad       Cause = "broad"
)

// A Finding is a statement that the figures support.
type Finding struct {
	// ID stays the same as later days arrive.
	ID     string `json:"id"`
	Kind   Kind   `json:"kind"`
	Search string `json:"search"`
	// Name is the tag, language or count that it is about, if any.
	Name string `json:"name"`
	calendar.Window
	// Direction is Up or Down, or empty where nothing moved.
	Direction Verdict `json:"direction"`
	Cause     Cause   `json:"cause"`
	// Text is one or two whole sentences of plain text, with no markup.
	Text string `json:"text"`
	// Before and After are the two figures that a finding over time compares.
	Before estimate.Estimate `json:"before,omitzero"`
	After  estimate.Estimate `json:"after,omitzero"`
	// Rank orders findings, highest first. One about a whole run lies below 1, and one over time above it.
	Rank float64 `json:"rank"`
}
