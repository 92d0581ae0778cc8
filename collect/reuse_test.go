package collect_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"xstudy/collect/simulator"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// bought lists the days of the first sample that the run did not reuse, as month-day.
func bought(run *store.Run) string {
	var days []string
	for _, day := range run.Samples[0].Days {
		if day.ReusedFrom == "" {
			days = append(days, day.Date.Time().Format("01-02"))
		}
	}
	return strings.Join(days, " ")
}

func june(day int) calendar.Day {
	return calendar.DayOf(time.Date(2026, 6, day, 0, 0, 0, 0, time.UTC).Unix())
}

func TestWhichDaysAreBoughtAgain(t *testing.T) {
	body := windowOf("busy", 3, 2) // On 17 June the settled days are the 13th to the 15th.
	const all = "06-13 06-14 06-15"
	for name, c := range map[string]struct {
		change     func(*rig, *store.Run)
		body, want string
	}{
		"nothing changed":     {body: body},
		"the next day":        {body: body, want: "06-16", change: func(r *rig, _ *store.Run) { r.today = r.today.AddDate(0, 0, 1) }},
		"a longer window":     {body: windowOf("busy", 4, 2), want: "06-12"},
		"a smaller allowance": {body: windowOf("busy", 3, 1)},
		"a larger allowance":  {body: windowOf("busy", 3, 3), want: all},
		"a renamed search":    {body: strings.Replace(body, `name = "busy"`, `name = "other"`, 1)},
		"another query":       {body: strings.Replace(body, `query = "busy"`, `query = "loud"`, 1), want: all},
		"another server":      {body: body, want: all, change: func(r *rig, _ *store.Run) { r.opts.BaseURL += ":81" }},
		"as of the past":      {body: body, want: "06-11 06-12", change: func(r *rig, _ *store.Run) { r.opts.AsOf = june(14) }},
		"rebuy":               {body: body, want: "06-14", change: func(r *rig, _ *store.Run) { r.opts.Rebuy = calendar.Window{From: june(14), To: june(15)} }},
		"a damaged page": {body: body, want: "06-13", change: func(r *rig, run *store.Run) {
			_ = os.WriteFile(run.Path(r.log(run).Pages()[0].File), []byte(`{"tweets":[]}`), 0o600)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			inRig(t, simulator.Config{}, func(r *rig) {
				first := r.collect(body).Run
				if r.today = r.today.Add(time.Hour); c.change != nil {
					c.change(r, first)
				}
				r.serve(simulator.Config{})
				run := r.collect(c.body).Run
				if got := bought(run); got != c.want || (len(r.service.Calls()) == 0) != (c.want == "") {
					r.Errorf("bought %q in %d calls, want %q", got, len(r.service.Calls()), c.want)
				}
				// The new run stands alone.
				_ = os.RemoveAll(first.Dir)
				if len(r.posts(run)) < 3*40 || int64(r.log(run).Spent()) != r.service.Bill() {
					r.Errorf("%d posts, %d credits", len(r.posts(run)), r.log(run).Spent())
				}
			})
		})
	}
}

func TestUnsettledDayIsNotReused(t *testing.T) {
	inRig(t, simulator.Config{}, func(r *rig) {
		r.opts.AsOf = june(17)
		r.collect(windowOf("busy", 3, 2))
		r.opts.AsOf, r.today = 0, r.today.AddDate(0, 0, 1)
		if got := bought(r.collect(windowOf("busy", 3, 2)).Run); got != "06-16" {
			r.Errorf("bought %q", got)
		}
	})
}

func TestEmptyDayAmongBusyOnesIsAskedForAgain(t *testing.T) {
	body := windowOf("busy", 7, 2) + windowOf("quiet", 7, 2)
	inRig(t, simulator.Config{Blackout: func(at time.Time) bool { return at.Day() == 12 }}, func(r *rig) {
		run := r.collect(body).Run
		how := func(sample string) store.How {
			days := run.Outcome(sample).Days
			return days[slices.IndexFunc(days, func(d store.Day) bool { return d.Date == june(12) })].How
		}
		if run.State != store.Partial || how("busy.latest") != store.Missing || how("quiet.latest") != store.Counted {
			r.Errorf("%s: the busy day is %s and the quiet one %s", run.State, how("busy.latest"), how("quiet.latest"))
		}
		r.today = r.today.Add(time.Hour)
		r.serve(simulator.Config{})
		if run = r.collect(body).Run; run.State != store.Complete || bought(run) != "06-12" {
			r.Errorf("%s after buying %q", run.State, bought(run))
		}
	})
}

func TestKilledRunLendsItsFinishedDays(t *testing.T) {
	body := windowOf("busy", 14, 2)
	inRig(t, simulator.Config{Free: true}, func(r *rig) {
		r.kill(body, 10*time.Minute, 0)
		r.today = r.today.AddDate(0, 0, 2)
		if got := strings.Fields(bought(r.collect(body).Run)); len(got) > 11 {
			r.Errorf("bought %q", got)
		}
	})
}

func TestSilenceThatChanceCannotExplainIsNoZero(t *testing.T) {
	from := func(day int) func(time.Time) bool {
		return func(at time.Time) bool { return !at.Before(june(day).Time()) }
	}
	weekend := func(at time.Time) bool { return at.Weekday() == time.Saturday || at.Weekday() == time.Sunday }
	for name, c := range map[string]struct {
		// earlier is when a first, undisturbed run ended its window.
		earlier  calendar.Day
		rebuy    calendar.Window
		blackout func(time.Time) bool
		missing  int
	}{
		"the last week":            {blackout: from(9), missing: 7},
		"all since the last run":   {earlier: june(2), blackout: from(1), missing: 14},
		"all that is bought again": {earlier: june(16), rebuy: calendar.Window{From: june(2), To: june(16)}, blackout: from(1), missing: 14},
		"every weekend":            {blackout: weekend},
		"before the first post":    {blackout: func(at time.Time) bool { return !from(9)(at) }},
	} {
		inRig(t, simulator.Config{}, func(r *rig) {
			if r.opts.AsOf = c.earlier; c.earlier != 0 {
				r.collect(windowOf("busy", 14, 1))
			}
			r.serve(simulator.Config{Blackout: c.blackout})
			r.opts.AsOf, r.opts.Rebuy = 0, c.rebuy
			days := r.collect(windowOf("busy", 14, 1)).Run.Samples[0].Days
			if missing := len(slices.DeleteFunc(days, func(d store.Day) bool { return d.How.Whole() })); missing != c.missing {
				r.Errorf("%s: %d days are missing, want %d", name, missing, c.missing)
			}
		})
	}
}

func TestRebuyingADoubtedDayAcceptsItsZero(t *testing.T) {
	body := windowOf("busy", 7, 1)
	inRig(t, simulator.Config{Blackout: func(at time.Time) bool { return at.Day() == 12 }}, func(r *rig) {
		for i, want := range []store.State{store.Partial, store.Partial, store.Complete, store.Complete} {
			if r.today, r.opts.Rebuy = r.today.Add(time.Hour), (calendar.Window{}); i == 2 {
				r.opts.Rebuy = calendar.Window{From: june(12), To: june(13)}
			}
			if run := r.collect(body).Run; run.State != want {
				r.Errorf("run %d is %s, want %s", i+1, run.State, want)
			}
		}
	})
}

func TestTopPagesAreReusedUnlessEmpty(t *testing.T) {
	body := windowOf("busy", 3, 1) + "top_pages = 2\n"
	inRig(t, simulator.Config{Blackout: func(time.Time) bool { return true }}, func(r *rig) {
		for i, wantReused := range []bool{false, false, true} {
			if top := r.collect(body).Run.Outcome("busy.top"); (top.ReusedFrom != "") != wantReused {
				r.Errorf("run %d took its Top pages from %q", i+1, top.ReusedFrom)
			}
			r.today = r.today.Add(time.Hour)
			r.serve(simulator.Config{})
		}
	})
}

func TestARunThatReboughtAnswersForThePlainWork(t *testing.T) {
	body := windowOf("busy", 3, 1) + "[[search]]\nname = 'newest'\nquery = 'busy'\nlatest_pages = 1\n"
	inRig(t, simulator.Config{}, func(r *rig) {
		r.collect(body)
		r.today, r.opts.Rebuy = r.today.Add(time.Minute), calendar.Window{From: june(14), To: june(15)}
		rebought := r.collect(body).Run
		r.today, r.opts.Rebuy = r.today.Add(time.Minute), calendar.Window{}
		if got := r.collect(body); got.Run.ID != rebought.ID || got.Spent != 0 {
			r.Errorf("got run %s for %d credits, want %s for none", got.Run.ID, got.Spent, rebought.ID)
		}
	})
}

func TestReusedDayIsOneFileThatLaterRunsShare(t *testing.T) {
	body := windowOf("busy", 3, 2)
	inRig(t, simulator.Config{}, func(r *rig) {
		bought := r.posts(r.collect(body).Run)
		r.opts.Fresh = true
		var files []os.FileInfo
		for range 2 {
			r.today = r.today.Add(time.Hour)
			run := r.collect(body).Run
			pages := r.log(run).Pages()
			if len(pages) != 3 || !slices.Equal(r.posts(run), bought) {
				r.Fatalf("%d pages hold %d of %d posts", len(pages), len(r.posts(run)), len(bought))
			}
			file, _ := os.Stat(run.Path(pages[0].File))
			files = append(files, file)
		}
		if !os.SameFile(files[0], files[1]) {
			r.Error("the day was written twice")
		}
	})
}

func TestZeroOfOneBadNightIsReadAgain(t *testing.T) {
	body := windowOf("quiet", 7, 2)
	inRig(t, simulator.Config{}, func(r *rig) {
		r.collect(body)
		r.today = r.today.AddDate(0, 0, 1)
		r.serve(simulator.Config{FalseEmpty: 1})
		r.collect(body)
		r.today = r.today.AddDate(0, 0, 1)
		r.serve(simulator.Config{})
		if got := bought(r.collect(body).Run); got != "06-16 06-17" {
			r.Errorf("bought %q", got)
		}
	})
}
