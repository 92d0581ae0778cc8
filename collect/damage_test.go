package collect_test

import (
	"os"
	"testing"
	"time"

	"xstudy/collect/archive"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
)

// stopped leaves a run that ran out of credits, and a service that has plenty.
func (r *rig) stopped(body string, balance int64) *store.Run {
	r.Helper()
	r.serve(simulator.Config{Balance: balance})
	run := r.collect(body).Run
	if run.State != store.Stopped {
		r.Fatalf("the run is %s", run.State)
	}
	r.serve(simulator.Config{})
	return run
}

func TestLostPageThatComesBackDifferentLeavesTheOthersReadable(t *testing.T) {
	body := windowOf("loud", 3, 4)
	inRig(t, simulator.Config{}, func(r *rig) {
		cut := r.stopped(body, 2500)
		for _, page := range r.log(cut).Pages() {
			if page.Day == june(15) && page.Cell == 1 && page.Step == 0 {
				_ = os.Remove(cut.Path(page.File))
			}
		}
		// The rate that the new page shows sizes every later request.
		r.serve(simulator.Config{Blackout: func(at time.Time) bool { return at.Unix()%2 == 0 }})
		if result := r.collect(body); result.Action != archive.Resumed || result.Run.State != store.Complete || len(r.posts(result.Run)) < 3*60 {
			r.Errorf("the run was %s and is %s", result.Action, result.Run.State)
		}
	})
}

func TestHandEditedRunIsNeverResumed(t *testing.T) {
	body := budgetOf(3000) + windowOf("busy", 3, 2) + chainOf("loud", 10)
	for name, edit := range map[string]func(*store.Run, store.Attempts){
		"days deleted, and a page lost": func(run *store.Run, log store.Attempts) {
			run.Samples[0].Days = nil
			_ = os.Remove(run.Path(log.Pages()[0].File))
		},
		"a day deleted":  func(run *store.Run, _ store.Attempts) { run.Samples[0].Days = run.Samples[0].Days[1:] },
		"a date changed": func(run *store.Run, _ store.Attempts) { run.Samples[0].Days[0].Date-- },
		"a page of no sample": func(_ *store.Run, log store.Attempts) {
			log.Pages()[0].Sample = "other.latest"
		},
	} {
		t.Run(name, func(t *testing.T) {
			inRig(t, simulator.Config{}, func(r *rig) {
				cut := r.stopped(body, 900)
				log := r.log(cut)
				if edit(cut, log); cut.Save() != nil || cut.WriteLog(log) != nil {
					r.Fatal("cannot edit the run")
				}
				if result := r.collect(body); result.Action != archive.Started {
					r.Errorf("the run was %s", result.Action)
				}
			})
		})
	}
}
