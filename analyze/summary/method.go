package summary

import (
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// Method says how the figures were come by. Its lists are in the study's order.
type Method struct {
	Confidence float64 `json:"confidence"`
	Language   string  `json:"language"`
	MinAuthors int     `json:"min_authors"`
	// Excluded and Erased count the posts that exclude_authors and forget removed.
	Excluded      int       `json:"excluded_posts"`
	Erased        int       `json:"erased_posts"`
	Searches      []string  `json:"searches"`
	Organizations []string  `json:"organizations"`
	Samples       []Reading `json:"samples"`
	Tags          []Tag     `json:"tags"`
	ExcludeTags   []string  `json:"exclude_tags,omitempty"`
	Events        []Event   `json:"events,omitempty"`
}

// An Event is a day that the charts mark. Its label is masked.
type Event struct {
	Date  calendar.Day `json:"date"`
	Label string       `json:"label"`
}

// A Reading is how one sample was read.
type Reading struct {
	Name string       `json:"name"`
	Kind queries.Kind `json:"kind"`
	// Pages is the limit, or in a Latest window each day's allowance.
	Pages  int             `json:"pages,omitzero"`
	Window calendar.Window `json:"window,omitzero"`
	Posts  int             `json:"posts"`
	// Strays were out of order, outside the window, or beyond the stretches that a day's figure rests on.
	Strays int        `json:"strays"`
	Stop   store.Stop `json:"stop"`
	Days   DayCounts  `json:"days,omitzero"`
}

// DayCounts tally a window's days.
type DayCounts struct {
	All     int `json:"all"`
	Counted int `json:"counted"`
	Sampled int `json:"sampled"`
	// Unread days are partial or missing.
	Unread int `json:"unread"`
	Reused int `json:"reused"`
}

// A Tag is a keyword list, masked. Fingerprint changes when what it matches does.
type Tag struct {
	Name        string   `json:"name"`
	Label       string   `json:"label"`
	Language    string   `json:"language"`
	Group       string   `json:"group,omitempty"`
	Keywords    []string `json:"keywords"`
	Except      []string `json:"except,omitempty"`
	Fingerprint string   `json:"fingerprint"`
}
