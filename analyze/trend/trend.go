// Package trend compares a study's runs over time, from their summaries alone, so that history outlives data/.
//
// Each day of a series comes from exactly one run: joining two passes would make the days read twice look busier.
package trend

import (
	"cmp"
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

// A Trend is trend.json. Its maps are keyed by search.
type Trend struct {
	Format    int    `json:"format"`
	Study     string `json:"study"`
	Question  string `json:"question"`
	Simulated bool   `json:"simulated"`
	// Searches are in the newest study's order, then those it no longer has.
	Searches []string                  `json:"searches"`
	Series   map[string][]Day          `json:"series"`
	Changes  map[string]summary.Change `json:"changes"`
	Weeks    map[string][]Week         `json:"weeks"`
	Ratios   []Ratio                   `json:"ratios"`
	// Topics and Engagement have one point a run.
	Topics     map[string][]Track `json:"topics"`
	Engagement map[string][]Track `json:"engagement"`
	Breaks     []Break            `json:"breaks"`
	Runs       []Run              `json:"runs"`
	Spend      Spend              `json:"spend"`
}

// A Run is one memo.
type Run struct {
	ID       string          `json:"run"`
	Status   store.State     `json:"status"`
	Imported bool            `json:"imported,omitzero"`
	Window   calendar.Window `json:"window,omitzero"`
	USD      float64         `json:"usd"`
}

// Spend is what the runs have been billed to date. Imports cost nothing here.
type Spend struct {
	Credits money.Credits `json:"credits"`
	USD     float64       `json:"usd"`
	HeldUSD float64       `json:"held_usd"`
}

// A Break is where a query or a keyword list was edited. Runs with another version are left out of its series.
type Break struct {
	Search string `json:"search,omitempty"`
	Tag    string `json:"tag,omitempty"`
	// Runs are those left out, oldest first.
	Runs []string `json:"runs"`
}

// Build compares summaries, which are oldest first and not empty. period is the days on each side of a verdict.
func Build(all []*summary.Summary, period int) *Trend {
	newest := all[len(all)-1]
	t := &Trend{
		Format: store.Format, Study: newest.Study, Question: newest.Question, Searches: []string{}, Breaks: []Break{},
		Series: map[string][]Day{}, Changes: map[string]summary.Change{}, Weeks: map[string][]Week{}, Ratios: []Ratio{},
		Topics: map[string][]Track{}, Engagement: map[string][]Track{},
	}
	for _, s := range all {
		t.addRun(s)
	}
	tags := t.currentTags(all)
	for _, name := range currentSearches(all) {
		passes := t.passesOf(all, name)
		t.Searches, t.Series[name] = append(t.Searches, name), merge(passes)
		days := plain(t.Series[name])
		t.Changes[name] = summary.Compare(days, lastWhole(days), period)
		t.Topics[name], t.Engagement[name] = topicTracks(passes, tags), engagementTracks(passes)
	}
	t.addWeeks(newest.Ratios)
	return t
}

func (t *Trend) addRun(s *summary.Summary) {
	run := Run{ID: s.Run, Status: s.Status, Imported: s.Cost.Estimated}
	for _, search := range s.Searches {
		if search.Latest != nil && search.Latest.Window.Days() > 0 {
			w := search.Latest.Window
			run.Window = calendar.Window{From: min(w.From, cmp.Or(run.Window.From, w.From)), To: max(w.To, run.Window.To)}
		}
	}
	if !run.Imported {
		run.USD = s.Cost.USD
		t.Spend = Spend{t.Spend.Credits + s.Cost.Credits, estimate.Round(t.Spend.USD + s.Cost.USD), estimate.Round(t.Spend.HeldUSD + s.Cost.HeldUSD)}
	}
	t.Runs, t.Simulated = append(t.Runs, run), t.Simulated || s.Source == store.FromSimulator
}

// A pass is one run's Latest sample of a search.
type pass struct {
	run *summary.Summary
	*summary.Search
}

// currentSearches names the series. A search that was renamed goes on under its new name.
func currentSearches(all []*summary.Summary) []string {
	var names []string
	seenIn := map[string]*summary.Summary{}
	for _, s := range slices.Backward(all) {
		for _, name := range s.Method.Searches {
			search := s.Searches[name]
			if search.Latest == nil || slices.Contains(names, name) || cmp.Or(seenIn[search.Fingerprint], s) != s {
				continue
			}
			names, seenIn[search.Fingerprint] = append(names, name), s
		}
	}
	return names
}

// passesOf lists, oldest first, the samples of the query that a name last had, and notes the runs that had another.
func (t *Trend) passesOf(all []*summary.Summary, name string) []pass {
	var fingerprint string
	for _, s := range all {
		if search := s.Searches[name]; search != nil && search.Latest != nil {
			fingerprint = search.Fingerprint
		}
	}
	var passes []pass
	edit := Break{Search: name}
	for _, s := range all {
		names := append([]string{name}, s.Method.Searches...)
		at := slices.IndexFunc(names, func(n string) bool {
			return s.Searches[n] != nil && s.Searches[n].Latest != nil && s.Searches[n].Fingerprint == fingerprint
		})
		if at >= 0 {
			passes = append(passes, pass{s, s.Searches[names[at]]})
		} else if s.Searches[name] != nil && s.Searches[name].Latest != nil {
			edit.Runs = append(edit.Runs, s.Run)
		}
	}
	if len(edit.Runs) > 0 {
		t.Breaks = append(t.Breaks, edit)
	}
	return passes
}

// currentTags are the newest run's, and notes the runs that had other keywords for them, or none.
func (t *Trend) currentTags(all []*summary.Summary) []summary.Tag {
	tags := all[len(all)-1].Method.Tags
	for _, tag := range tags {
		edit := Break{Tag: tag.Name}
		for _, s := range all {
			if _, same := nameIn(s, tag); !same {
				edit.Runs = append(edit.Runs, s.Run)
			}
		}
		if len(edit.Runs) > 0 {
			t.Breaks = append(t.Breaks, edit)
		}
	}
	return tags
}

// nameIn finds what a run called the same keyword list.
func nameIn(s *summary.Summary, tag summary.Tag) (string, bool) {
	for i := range s.Method.Tags {
		if s.Method.Tags[i].Fingerprint == tag.Fingerprint {
			return s.Method.Tags[i].Name, true
		}
	}
	return "", false
}
