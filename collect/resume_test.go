package collect_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"xstudy/collect/archive"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
)

// kill leaves the workspace as it was on disk after some time, and returns the bill and the unanswered calls then.
func (r *rig) kill(body string, after time.Duration, latency time.Duration) (bill int64, inFlight int) {
	ctx, cancel := context.WithCancel(r.Context())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, _ = r.try(ctx, body)
	}()
	time.Sleep(after)
	synctest.Wait()
	frozen := r.TempDir()
	r.copyTo(frozen)
	for _, call := range r.service.Calls() {
		if bill += call.Credits; call.Credits > 0 && time.Since(call.At) < latency {
			inFlight++
		}
	}
	cancel()
	<-ended
	r.ws.Dir = frozen
	return bill, inFlight
}

func TestKilledRunResumesWithTheSamePosts(t *testing.T) {
	const latency = 700 * time.Millisecond
	want, cleanBill, took := undisturbed(t, mixed)
	random := rand.New(rand.NewPCG(3, 1))
	lostPages := 0
	for point := range 16 {
		inRig(t, simulator.Config{Latency: latency}, func(r *rig) {
			before, inFlight := r.kill(mixed, time.Duration(random.Int64N(int64(took))), latency)
			lostPages += inFlight
			if logs, _ := filepath.Glob(r.ws.Data("test") + "/*/" + store.LogFile); len(logs) == 1 && point%2 == 0 {
				log, _ := os.ReadFile(logs[0])
				if err := os.WriteFile(logs[0], append(log, `{"n":99,"event":"reser`...), 0o600); err != nil {
					r.Fatal(err)
				}
			}
			r.serve(simulator.Config{Latency: latency})
			run := r.collect(mixed).Run
			if runs, _ := r.ws.Runs("test"); len(runs) != 1 || run.State != store.Complete || !slices.Equal(r.posts(run), want) {
				r.Errorf("point %d: %d runs, the last %s with %d posts, want one complete run with %d", point, len(runs), run.State, len(r.posts(run)), len(want))
			}
			billed := before + r.service.Bill()
			if billed > cleanBill+300*int64(inFlight) {
				r.Errorf("point %d: billed %d with %d pages in flight, against %d undisturbed", point, billed, inFlight, cleanBill)
			}
			if recorded := int64(r.log(run).Spent()); recorded < billed {
				r.Errorf("point %d: the log counts %d of %d credits billed", point, recorded, billed)
			}
		})
	}
	if lostPages == 0 {
		t.Error("no kill caught a page in flight")
	}
}

func TestInterruptKeepsAnswersInFlight(t *testing.T) {
	want, cleanBill, _ := undisturbed(t, mixed)
	inRig(t, simulator.Config{Latency: time.Second}, func(r *rig) {
		ctx, cancel := context.WithCancel(r.Context())
		time.AfterFunc(2500*time.Millisecond, cancel)
		cut, err := r.try(ctx, mixed)
		if !errors.Is(err, context.Canceled) || cut.Run.State != store.Stopped {
			r.Fatalf("got %v", err)
		}
		if result := r.collect(mixed); result.Action != archive.Resumed || !slices.Equal(r.posts(result.Run), want) || r.service.Bill() != cleanBill {
			r.Errorf("%s, billed %d, want resumed at %d", result.Action, r.service.Bill(), cleanBill)
		}
	})
}

func TestRunGoesOnAfterATopUp(t *testing.T) {
	want, cleanBill, _ := undisturbed(t, mixed)
	inRig(t, simulator.Config{Balance: 2000}, func(r *rig) {
		cut := r.collect(mixed).Run
		r.wantStop(cut, "busy.latest", store.NoCredits)
		if !strings.Contains(r.notices[1], "balance of 2000 credits is below") || !strings.HasPrefix(r.notices[2], "started run") {
			r.Errorf("the low balance was not said first: %q", r.notices)
		}
		spent := r.service.Bill()
		r.serve(simulator.Config{})
		if run := r.collect(mixed).Run; run.ID != cut.ID || !slices.Equal(r.posts(run), want) || spent+r.service.Bill() != cleanBill {
			r.Errorf("billed %d + %d, want %d", spent, r.service.Bill(), cleanBill)
		}
	})
}

func TestRunGoesOnAfterTheDiskFails(t *testing.T) {
	body := chainOf("busy", 6)
	want, cleanBill, _ := undisturbed(t, body)
	inRig(t, simulator.Config{}, func(r *rig) {
		var blocked string
		r.serve(simulator.Config{Fault: func(call simulator.Call) simulator.Fault {
			if call.N == 4 { // A folder in the page's place makes its write fail.
				samples, _ := filepath.Glob(r.ws.Data("test") + "/*/raw/*")
				blocked = filepath.Join(samples[0], "00002.json")
				_ = os.MkdirAll(filepath.Join(blocked, "full"), 0o700)
			}
			return simulator.Fault{}
		}})
		if _, err := r.try(r.Context(), body); err == nil || !strings.Contains(err.Error(), "cannot write") || r.service.Bill() != 900 {
			r.Fatalf("billed %d, error %v", r.service.Bill(), err)
		}
		_ = os.RemoveAll(blocked)
		run := r.collect(body).Run
		if !slices.Equal(r.posts(run), want) || r.service.Bill() != cleanBill+300 || int64(r.log(run).Spent()) != r.service.Bill() {
			r.Errorf("billed %d and logged %d, want %d", r.service.Bill(), r.log(run).Spent(), cleanBill+300)
		}
	})
}

func TestWhichRunAnswers(t *testing.T) {
	body := chainOf("busy", 6)
	for name, c := range map[string]struct {
		killed, fresh bool
		later         time.Duration
		body          string
		want          archive.Action
	}{
		"finished just now":        {later: 29 * time.Minute, body: body, want: archive.Returned},
		"finished, with new tags":  {body: "budget_usd = 2\n" + body + "[tags.a]\nkeywords = ['a']", want: archive.Returned},
		"finished a while ago":     {later: 31 * time.Minute, body: body, want: archive.Started},
		"finished, but fresh":      {fresh: true, body: body, want: archive.Started},
		"killed last night":        {killed: true, later: 23 * time.Hour, body: body, want: archive.Resumed},
		"killed over a day ago":    {killed: true, later: 25 * time.Hour, body: body, want: archive.Started},
		"killed, with a new query": {killed: true, body: chainOf("loud", 6), want: archive.Started},
	} {
		t.Run(name, func(t *testing.T) {
			inRig(t, simulator.Config{Latency: time.Second}, func(r *rig) {
				if c.killed {
					r.kill(body, 3500*time.Millisecond, time.Second)
				} else {
					r.collect(body)
				}
				r.today, r.opts.Fresh = r.today.Add(c.later), c.fresh
				bill := r.service.Bill()
				result := r.collect(c.body)
				if result.Action != c.want || (r.service.Bill() == bill) != (c.want == archive.Returned) {
					r.Errorf("%s for %d credits, want %s", result.Action, r.service.Bill()-bill, c.want)
				}
				runs, _ := r.ws.Runs("test")
				if old := runs[0]; c.killed && c.want == archive.Started && (old.State != store.Partial || old.Samples[0].Stop != store.Interrupted) {
					r.Errorf("the killed run is %s, stopped with %q", old.State, old.Samples[0].Stop)
				}
			})
		})
	}
}
