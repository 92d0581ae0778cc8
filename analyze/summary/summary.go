// Package summary defines summary.json, the one place that a run's figures are kept.
//
// Its types are the allow-list of what may be published: every page, chart and CSV only draws them.
package summary

import (
	"time"

	"xstudy/analyze/estimate"
	"xstudy/analyze/transcript"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// A Summary is every figure of one run.
type Summary struct {
	Format   int          `json:"format"`
	Version  string       `json:"version"`
	Study    string       `json:"study"`
	Run      string       `json:"run"`
	Status   store.State  `json:"status"`
	Source   store.Source `json:"source"`
	Started  time.Time    `json:"started"`
	Question string       `json:"question"`
	Notes    []string     `json:"notes"`

	// Findings are most important first.
	Findings []Finding `json:"findings"`

	Cost          Bill                     `json:"cost"`
	Searches      map[string]*Search       `json:"searches"`
	Organizations map[string]*Organization `json:"organizations"`
	Ratios        []Ratio                  `json:"ratios"`
	Tokens        *Tokens                  `json:"tokens,omitzero"`
	Method        Method                   `json:"method"`
	Inputs        Inputs                   `json:"inputs"`
}

// A Search is its Latest and Top samples together, and each apart.
type Search struct {
	// Query is masked. Fingerprint changes when the query does.
	Query       string `json:"query"`
	Fingerprint string `json:"fingerprint"`
	// Rules changes when the query or a filter does.
	Rules   string `json:"rules,omitempty"`
	Posts   int    `json:"posts"`
	Authors Number `json:"authors"`
	// Withheld is set where the search gives its volume and nothing else.
	Withheld   string           `json:"volume_only,omitempty"`
	InLanguage Share            `json:"in_language"`
	Tags       map[string]Share `json:"tags"`
	// QueryTags are the tags that the query's own words would get, whose shares are high by construction.
	QueryTags []string            `json:"query_tags,omitempty"`
	Labels    map[string]Accuracy `json:"labels,omitempty"`
	// Groups gives each grouped tag's share of its group's mentions, by tag.
	Groups map[string]Share `json:"groups,omitempty"`
	// Languages is keyed by code, and Makeup by the Makeup constants.
	Languages   map[string]Share `json:"languages"`
	Makeup      map[string]Share `json:"makeup"`
	PerAccount  PerAccount       `json:"per_account"`
	Comparisons []Comparison     `json:"comparisons"`
	// Dropped counts the posts that each filter left out, for the filters that apply to the search.
	Dropped []Dropped `json:"dropped,omitempty"`
	// VolumeShare is of the sum of all searches' volumes, over the time that they all cover.
	VolumeShare estimate.Estimate `json:"volume_share"`
	Latest      *Latest           `json:"latest,omitzero"`
	Top         *Sample           `json:"top,omitzero"`
}

// Cut reports whether either sample lacks something that was asked for.
func (s *Search) Cut() bool {
	return s.Latest != nil && !s.Latest.Stop.Whole() || s.Top != nil && !s.Top.Stop.Whole()
}

// A Sample is the figures of one stream of pages.
type Sample struct {
	Posts int              `json:"posts"`
	Stop  store.Stop       `json:"stop"`
	Media Share            `json:"media"`
	Tags  map[string]Share `json:"tags"`
	Engagement
	// Settled is among the posts that were at least a day old when fetched.
	Settled Engagement `json:"settled"`
}

// Latest is a Latest sample, which alone among a search's gives rates.
type Latest struct {
	Sample
	PerDay estimate.Estimate `json:"per_day"`
	// Languages and Makeup are given where the search's own are of Latest and Top together.
	Languages map[string]Share `json:"languages,omitempty"`
	Makeup    map[string]Share `json:"makeup,omitempty"`
	// Averaged is set where PerDay is the mean of whole days, and allows for sampling alone. Otherwise some hours or
	// days stand in for the topic, and it allows for chance and bursts.
	Averaged bool `json:"averaged,omitzero"`
	// Imported is set where nothing shows that the sample holds every post, so that its volumes are lower bounds.
	Imported bool `json:"imported,omitzero"`
	// UsualDay is the range that holds the middle half of the whole days, where there are at least seven.
	UsualDay   *Range `json:"usual_day,omitzero"`
	SpanDays   Number `json:"span_days"`
	SpanPerDay Number `json:"span_per_day"`
	Last35Days Share  `json:"last_35_days"`
	// Window is the days that the sample touches.
	Window calendar.Window `json:"window,omitzero"`
	Days   []Day           `json:"days"`
	// WholeDays is how many of a window's days the rate rests on, and Covered where they lie. Both are absent if it is all.
	WholeDays int             `json:"whole_days,omitzero"`
	Covered   calendar.Window `json:"covered,omitzero"`
	// Change compares a window's last week with the one before.
	Change *Change `json:"change,omitzero"`
}

// An Organization is a named account's timeline.
type Organization struct {
	Sample
	SpanDays Number `json:"span_days"`
}

// Engagement leaves out reposts, whose counts are the original's.
type Engagement struct {
	Likes   Percentiles `json:"likes"`
	Views   Percentiles `json:"views"`
	Reposts Percentiles `json:"reposts"`
	Replies Percentiles `json:"replies"`
}

// Percentiles describe one count.
type Percentiles struct {
	P50 estimate.Estimate `json:"p50"`
	P90 estimate.Estimate `json:"p90"`
	P99 estimate.Estimate `json:"p99"`
}

// A Metric is one count's percentiles under its name.
type Metric struct {
	Name string
	*Percentiles
}

// Metrics lists the counts in a fixed order.
func (e *Engagement) Metrics() []Metric {
	return []Metric{{"likes", &e.Likes}, {"views", &e.Views}, {"reposts", &e.Reposts}, {"replies", &e.Replies}}
}

// Accuracy is what labelled posts say of a keyword list.
type Accuracy struct {
	Labelled  int               `json:"labelled"`
	Precision estimate.Estimate `json:"precision"`
	Recall    estimate.Estimate `json:"recall"`
	Corrected estimate.Estimate `json:"corrected"`
	// MoreNeeded is about how many more posts must be labelled, where too few are.
	MoreNeeded int `json:"more_needed,omitzero"`
	// MoreOfTag says that they should be drawn from the tag's own posts.
	MoreOfTag bool `json:"more_of_tag,omitzero"`
}

// A Ratio compares two searches over the time that both cover.
type Ratio struct {
	Of     string            `json:"of"`
	To     string            `json:"to"`
	Ratio  estimate.Estimate `json:"ratio"`
	Window calendar.Window   `json:"window,omitzero"`
	// Verdict is higher or lower only for a difference that chance would not give.
	Verdict Lean `json:"verdict,omitempty"`
	// Days is the length of the common time.
	Days float64 `json:"days,omitzero"`
	// SpanRatio divides the two span_per_day figures, which are of different periods.
	SpanRatio Number `json:"span_ratio"`
}

// Tokens is the model bill of the agents that ran the study.
type Tokens struct {
	Usage []TokenUsage `json:"usage"`
	USD   Number       `json:"usd"`
}

// TokenUsage is one teammate's use of one model.
type TokenUsage struct {
	transcript.Usage
	USD Number `json:"usd"`
}

// Inputs are the SHA-256 digests of what the figures follow from.
type Inputs struct {
	Pages string `json:"pages"`
	// Study is salted with a private page where the file names a private account, so that it cannot confirm a guess.
	Study  string `json:"study"`
	Sheet  string `json:"labels,omitempty"`
	Tokens string `json:"tokens,omitempty"`
}
