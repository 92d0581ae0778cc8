package archive_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"xstudy/collect/archive"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

const server = "https://service.example"

// A rig is a workspace whose runs are written by hand, an hour apart.
type rig struct {
	*testing.T
	ws      store.Workspace
	now     time.Time
	damaged []error
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t, now: time.Date(2026, time.June, 17, 9, 0, 0, 0, time.UTC)}
	r.ws = store.Workspace{Dir: t.TempDir(), Volatile: true,
		Damaged: func(err error) { r.damaged = append(r.damaged, err) }}
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// sample is the three days before a day of June.
func sample(day int) queries.Sample {
	end := calendar.DayOf(time.Date(2026, time.June, day, 0, 0, 0, 0, time.UTC).Unix())
	window := calendar.Window{From: end - 3, To: end}
	return queries.Sample{Name: "a.latest", Kind: queries.Latest, Query: "kites", Pages: 2, Window: window}
}

// buy makes a run that pays 300 credits for each day of a sample. It returns the log, which is still open.
func (r *rig) buy(study string, source store.Source, sample queries.Sample) (*store.Run, *store.Log) {
	r.now = r.now.Add(time.Hour)
	unlock, err := r.ws.Lock(study)
	r.must(err)
	defer unlock()
	outcome := store.Outcome{Sample: sample, Stop: store.DaysRead}
	for date := sample.Window.From; date < sample.Window.To; date++ {
		outcome.Days = append(outcome.Days, store.Day{Date: date, How: store.Counted, Posts: 20, Read: r.now})
	}
	manifest := store.Manifest{
		Source: source, Server: server, State: store.Complete, Started: r.now, Ended: r.now, Cap: 4000,
		Samples: []store.Outcome{outcome},
	}
	run, err := r.ws.Create(&queries.Study{Name: study}, manifest, func(*store.Run) error { return nil })
	r.must(err)
	log, err := run.OpenLog(nil)
	r.must(err)
	for _, day := range outcome.Days {
		attempt := store.Attempt{Event: store.Reserved, Sample: sample.Name, Day: day.Date, Time: r.now, Held: 300}
		r.must(log.Append(&attempt))
		attempt.Event = store.Settled
		attempt.Held = 0
		attempt.Credits = 300
		r.must(errors.Join(run.SavePage(&attempt, day.Date.String(), []byte(`{"tweets":[]}`)), log.Append(&attempt)))
	}
	return run, log
}

func (r *rig) bought(study string, source store.Source, sample queries.Sample) *store.Run {
	run, log := r.buy(study, source, sample)
	r.must(log.Close())
	return run
}

func (r *rig) holdings(study, from string, sample queries.Sample) *archive.Holdings {
	held, err := archive.For(r.ws, archive.Work{
		Study:   &queries.Study{Name: study, Budget: 4000, MonthlyBudget: 4000},
		Samples: []queries.Sample{sample}, Source: store.FromService, Server: from, Now: r.now,
	})
	r.must(err)
	return held
}

func (r *rig) left(study string) money.Credits {
	r.Helper()
	allowance, err := r.holdings(study, server, sample(10)).Allowance(nil)
	r.must(err)
	return allowance.Credits
}

func TestOnlyDaysBoughtFromTheSameServerCrossStudies(t *testing.T) {
	for _, c := range []struct {
		source store.Source
		server string
		want   int
	}{
		{store.FromService, server, 2},
		{store.FromService, "https://other.example", 0},
		{store.FromSimulator, server, 0},
		{store.FromImport, server, 0},
	} {
		r := newRig(t)
		r.bought("first", c.source, sample(10))
		if _, pages := r.holdings("copy", c.server, sample(11)).Reuse(); len(pages) != c.want {
			t.Errorf("%s, from %s: reused %d days, want %d", c.source, c.server, len(pages), c.want)
		}
	}
}

func TestARenamedStudyKeepsTheDaysBeforeItsWindow(t *testing.T) {
	r := newRig(t)
	r.bought("old", store.FromService, sample(5))
	r.bought("new", store.FromService, sample(10))
	r.bought("imports", store.FromImport, sample(15))
	for study, want := range map[string]int{"new": 6, "never-run": 6, "imports": 3} {
		held, err := archive.Open(r.ws, study)
		r.must(err)
		if got := len(held.Readings("kites", 24, held.Span("kites"))); got != want {
			t.Errorf("%s has %d days, want %d", study, got, want)
		}
	}
}

func TestTheMonthsSpendSurvives(t *testing.T) {
	remove := os.RemoveAll
	garble := func(path string) error { return os.WriteFile(path, []byte("<<<<<<<\n{\n"), 0o600) }
	for name, c := range map[string]struct {
		harm  func(string) error
		paths []string
		want  money.Credits
		named bool
	}{
		"nothing":                   {want: 3100},
		"data lost":                 {remove, []string{"data"}, 3100, false},
		"reports lost":              {remove, []string{"reports"}, 3100, false},
		"a damaged manifest":        {garble, []string{"data/s/*/run.json"}, 3100, true},
		"a damaged log":             {garble, []string{"data/s/*/requests.jsonl"}, 3100, true},
		"a damaged record":          {garble, []string{"reports/s/spend.csv"}, 3100, true},
		"both damaged, so all used": {garble, []string{"reports/s/spend.csv", "data/s/*/requests.jsonl"}, 0, true},
	} {
		r := newRig(t)
		r.bought("s", store.FromService, sample(10))
		for _, pattern := range c.paths {
			paths, err := filepath.Glob(filepath.Join(r.ws.Dir, pattern))
			r.must(errors.Join(err, c.harm(paths[0])))
		}
		if got := r.left("S"); got != c.want || (len(r.damaged) > 0) != c.named {
			t.Errorf("%s: %d credits are left, want %d; named %v", name, got, c.want, r.damaged)
		}
		r.now = r.now.AddDate(0, 1, 0)
		if got := r.left("s"); got != 4000 {
			t.Errorf("%s: the next month has %d credits", name, got)
		}
	}
}

func TestAKilledRunCountsInFullUntilItsLogSettlesIt(t *testing.T) {
	for _, settled := range []bool{false, true} {
		r := newRig(t)
		_, log := r.buy("s", store.FromService, sample(10))
		t.Cleanup(func() { _ = log.Close() })
		if got := r.left("s"); got != 3100 {
			t.Errorf("by the log, %d credits are left", got)
		}
		if settled {
			r.must(archive.Settle(r.ws, "s", r.now))
		}
		r.must(os.RemoveAll(r.ws.Data("s")))
		if got := r.left("s"); got > 3100 || got < 2000 || settled != (got == 3100) {
			t.Errorf("settled: %v; without data/, %d credits are left", settled, got)
		}
	}
}

func TestADamagedRecordWithNoRunsStopsPurchases(t *testing.T) {
	r := newRig(t)
	r.must(r.ws.WriteFile(filepath.Join(r.ws.Reports("s"), store.SpendFile), []byte("{"), store.PublicFile))
	if _, err := r.holdings("s", server, sample(10)).Allowance(nil); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

// The old run's manifest is garbled in a way that the index cannot see, so opening it would name the damage.
func TestRunsThatCannotMatterAreNotOpened(t *testing.T) {
	r := newRig(t)
	old := r.bought("s", store.FromService, sample(-200))
	r.now = r.now.AddDate(0, 2, 0)
	r.bought("s", store.FromService, sample(10))
	r.must(r.ws.SaveIndex("s"))
	path := old.Path(store.ManifestFile)
	info, err := os.Stat(path)
	r.must(err)
	r.must(errors.Join(os.WriteFile(path, make([]byte, info.Size()), 0o600),
		os.Chtimes(path, time.Time{}, info.ModTime())))

	held := r.holdings("s", server, sample(11))
	_, pages := held.Reuse()
	_, action, err := held.Choose()
	r.must(errors.Join(err, archive.Settle(r.ws, "s", r.now)))
	if len(pages) != 2 || action != archive.Started || r.left("s") != 3100 || len(r.damaged) > 0 {
		t.Errorf("reused %d days, %s a run, and opened %v", len(pages), action, r.damaged)
	}
	runs, err := r.ws.Runs("s")
	if len(runs) != 1 || err != nil || len(r.damaged) != 1 {
		t.Errorf("opening all gave %d runs, %v, and named %v", len(runs), err, r.damaged)
	}
}
