package store

import (
	"fmt"
	"path/filepath"
	"time"

	"xstudy/queries"
	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

// A Source says where a run's posts came from.
type Source string

// The sources.
const (
	FromService   Source = "service"
	FromImport    Source = "import"
	FromSimulator Source = "simulator"
)

// A State says how far a run has come.
type State string

// The states. A run that is Collecting while nobody holds the study's lock was killed.
const (
	Collecting State = "collecting"
	// Stopped is cut short, and can be resumed.
	Stopped  State = "stopped"
	Partial  State = "partial"
	Complete State = "complete"
)

// Finished reports whether collection is over for good.
func (s State) Finished() bool { return s == Complete || s == Partial }

// Status is the state as reports give it: a run that is not complete is partial.
func (s State) Status() State {
	if s == Complete {
		return Complete
	}
	return Partial
}

// A Manifest is run.json.
type Manifest struct {
	Format  int       `json:"format"`
	Version string    `json:"version"`
	Study   string    `json:"study"`
	ID      string    `json:"run"`
	Source  Source    `json:"source"`
	Server  string    `json:"server,omitempty"`
	State   State     `json:"state"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended,omitzero"`
	// Cap is the most that the run was allowed to spend, by the lowest of the two budgets and the caller's ceiling.
	Cap   money.Credits   `json:"cap_credits,omitzero"`
	Rebuy calendar.Window `json:"rebuy,omitzero"`
	// Key is the workspace's private key for fingerprints, where the study names a private account.
	Key     string    `json:"key,omitempty"`
	Samples []Outcome `json:"samples"`
	// Originals are the files and folders that an import was given.
	Originals []string `json:"originals,omitempty"`
	// ImportProblems counts the error bodies, cuts and broken lines in them.
	ImportProblems int `json:"import_problems,omitzero"`
	// Erased counts the posts that forget removed or kept out.
	Erased int `json:"erased,omitzero"`
	// Erasure is set once the run's cursors are being blanked, after which it cannot go on.
	Erasure Erasure `json:"erasure,omitzero"`
}

// check refuses what no run records and every reader relies on: names become folders,
// and days are found by their place.
func (m *Manifest) check() error {
	names := []string{m.Study, m.ID}
	for i := range m.Samples {
		outcome := &m.Samples[i]
		if outcome.ByDay() && !outcome.listsItsDays() {
			return fmt.Errorf("sample %q does not list each day of its window, in order", outcome.Name)
		}
		names = append(names, outcome.Name)
	}
	for _, name := range names {
		if !filepath.IsLocal(name) || filepath.Base(name) != name || name == "." {
			return fmt.Errorf("%q cannot be a folder's name", name)
		}
	}
	return nil
}

// An Erasure says how far the last erasure in a run has come.
type Erasure string

// The states of an erasure. One that has only begun is finished by the next forget.
const (
	ErasureBegun Erasure = "begun"
	ErasureDone  Erasure = "done"
)

// An Outcome is what became of a sample.
type Outcome struct {
	queries.Sample
	Stop Stop `json:"stop,omitzero"`
	// Detail is the service's own wording of a fault. It may quote a query, so it stays out of reports.
	Detail string `json:"detail,omitempty"`
	// ByTime is set when cursors failed and the chain went on by time.
	ByTime bool `json:"by_time,omitzero"`
	// ReusedFrom names the run that bought the whole sample.
	ReusedFrom string `json:"reused_from,omitempty"`
	// Usual is the posts a day that earlier runs found, or 0.
	Usual float64 `json:"usual_per_day,omitzero"`
	// Days has one entry for each day of a Latest window.
	Days []Day `json:"days,omitempty"`
}

func (o *Outcome) listsItsDays() bool {
	for i := range o.Days {
		if o.Days[i].Date != o.Window.From+calendar.Day(i) {
			return false
		}
	}
	return len(o.Days) > 0 && len(o.Days) == o.Window.Days()
}

// Outcome finds a sample by name, or returns nil.
func (m *Manifest) Outcome(sample string) *Outcome {
	for i := range m.Samples {
		if m.Samples[i].Name == sample {
			return &m.Samples[i]
		}
	}
	return nil
}
