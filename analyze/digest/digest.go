// Package digest tells a study's findings, each of them once.
//
// What has been told is recorded beside the trend, in the study's reports, so that it outlives the private data. No
// clock is read: the present is the last day that the trend has a figure for.
package digest

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"xstudy/analyze/finding"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
	"xstudy/queries/hint"
)

// The digest's files in a study's reports.
const (
	RecordFile = "digest.json"
	FeedFile   = "feed.xml"
)

// lookBack is how many days a first digest covers. Later ones look as far behind the digest before, for what only
// became clear afterwards.
const lookBack = 14

// A Record is what a study's digests have told.
type Record struct {
	// Until is the day after the last that any digest has covered. It is zero before the first.
	Until calendar.Day `json:"until,omitzero"`
	// Told is oldest first.
	Told []Told `json:"told"`
}

// Told is a finding as it was told. Its text is empty once withdrawn.
type Told struct {
	summary.Finding
	// On is the record's Until when it was told.
	On calendar.Day `json:"on"`
	// Quotes are the study's labels that the text holds.
	Quotes []string `json:"quotes,omitempty"`
	// Unsent is set until the webhook has taken it.
	Unsent bool `json:"unsent,omitzero"`
}

// Load reads the record in a study's reports. A study with no digest yet has an empty one.
func Load(dir string) (*Record, error) {
	record, err := store.ReadJSON[Record](filepath.Join(dir, RecordFile))
	if errors.Is(err, fs.ErrNotExist) {
		return &Record{}, nil
	}
	if err != nil {
		return nil, hint.With(fmt.Errorf("cannot tell what earlier digests told: %w", err),
			"restore %s, or delete it to start again from the last %d days", RecordFile, lookBack)
	}
	return record, nil
}

// Save writes the record and the feed into a study's reports.
//
// It first withdraws any text that quotes a label which the trend no longer shows, since that label may have been
// changed or masked to protect someone.
func (r *Record) Save(disk store.Disk, dir string, t *summary.Trend) error {
	shown := labels(t)
	for i, told := range r.Told {
		if slices.ContainsFunc(told.Quotes, func(label string) bool { return !slices.Contains(shown, label) }) {
			r.Told[i].Text = ""
			r.Told[i].Quotes = nil
			r.Told[i].Unsent = false
		}
	}
	record, err := store.IndentedJSON(r)
	if err != nil {
		return err
	}
	feed, err := r.feed(t)
	if err != nil {
		return err
	}
	if err := report.Put(disk, filepath.Join(dir, FeedFile), feed); err != nil {
		return err
	}
	return report.Put(disk, filepath.Join(dir, RecordFile), record)
}

// Refresh brings the files of a study that has had a digest into line with its trend, and tells nothing.
func Refresh(disk store.Disk, dir string, t *summary.Trend) error {
	record, err := Load(dir)
	if err != nil || record.Until == 0 {
		return err
	}
	return record.Save(disk, dir, t)
}

// labels lists the text of the study's own that a finding may quote.
func labels(t *summary.Trend) []string {
	var all []string
	for _, tag := range t.Tags {
		all = append(all, tag.Label)
	}
	for _, event := range t.Events {
		all = append(all, event.Label)
	}
	return all
}

// Tell records the trend's recent findings that have not been told, and returns them as a note. If send is set, they
// are Unsent until MarkSent is called.
func (r *Record) Tell(t *summary.Trend, send bool) Note {
	end := report.DaysRead(t).To
	since := end - lookBack
	if r.Until != 0 {
		since = min(r.Until, end) - lookBack
	}
	r.Until = max(r.Until, end)
	earlier := r.Told
	var fresh []summary.Finding
	for _, f := range t.Findings {
		known := slices.ContainsFunc(earlier, func(told Told) bool {
			return told.ID == f.ID || finding.Same(told.Finding, f)
		})
		if known || f.To <= since {
			continue
		}
		quotes := slices.DeleteFunc(labels(t), func(label string) bool { return !strings.Contains(f.Text, label) })
		r.Told = append(r.Told, Told{Finding: f, On: r.Until, Quotes: quotes, Unsent: send})
		fresh = append(fresh, f)
	}
	return newNote(t, fresh)
}

// Unsent is a note of the findings that the webhook has yet to take.
func (r *Record) Unsent(t *summary.Trend) Note {
	var unsent []summary.Finding
	for _, told := range r.Told {
		if told.Unsent {
			unsent = append(unsent, told.Finding)
		}
	}
	return newNote(t, unsent)
}

// MarkSent records that the webhook has taken every finding.
func (r *Record) MarkSent() {
	for i := range r.Told {
		r.Told[i].Unsent = false
	}
}
