package collect_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"xstudy/collect/archive"
	"xstudy/collect/service"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
)

func TestFailingAttemptsChangeNoPost(t *testing.T) {
	want, _, _ := undisturbed(t, mixed)
	for seed := range uint64(5) {
		inRig(t, simulator.Config{Latency: time.Second, Fault: flaky(seed, 0.3, passing)}, func(r *rig) {
			if run := r.collect(mixed).Run; run.State != store.Complete || !slices.Equal(r.posts(run), want) {
				r.Errorf("seed %d: %s with %d posts, want %d", seed, run.State, len(r.posts(run)), len(want))
			}
		})
	}
}

// A fault that lasts from a Top chain's second page on must end it, and leave the other sample alone.
func TestLastingFaultsEndWithAReasonAndABoundedBill(t *testing.T) {
	body := "[[search]]\nname = 'busy'\nquery = 'busy'\ntop_pages = 100\n[[organization]]\nhandle = 'acme'\nposts = 40\n"
	for kind, want := range map[simulator.FaultKind]struct {
		stop  store.Stop
		calls int
	}{
		simulator.RepeatPage: {store.Stalled, 3}, simulator.SameCursor: {store.Stalled, 3}, simulator.CursorCycle: {store.Stalled, 4},
		simulator.EmptyForever: {store.Stalled, 3}, simulator.BadRequest: {store.Rejected, 1},
		simulator.NoTweetsKey: {store.ShapeChanged, 1}, simulator.NoIDs: {store.ShapeChanged, 1},
		simulator.ErrorIn200: {store.Outage, 8}, simulator.HTMLIn200: {store.Outage, 8}, simulator.EndlessBody: {store.Outage, 8},
		simulator.CutOff: {store.Outage, 12}, simulator.Stall: {store.Outage, 12}, simulator.GatewayHTML: {store.Outage, 12},
	} {
		faulted := func(c simulator.Call) bool { return c.QueryType == "Top" && c.Cursor != "" }
		t.Run(fmt.Sprint("fault ", kind), func(t *testing.T) {
			inRig(t, simulator.Config{Fault: when(faulted, kind)}, func(r *rig) {
				run := r.collect(body).Run
				r.wantStop(run, "busy.top", want.stop)
				r.wantStop(run, "@acme", store.PostLimit)
				if calls := slices.DeleteFunc(r.service.Calls(), func(c simulator.Call) bool { return !faulted(c) }); len(calls) > want.calls {
					r.Errorf("%d requests, want at most %d", len(calls), want.calls)
				}
				kept := slices.ContainsFunc(r.log(run), func(a store.Attempt) bool { return a.Fault != "" && a.File != "" })
				if kept != (want.stop == store.ShapeChanged) {
					r.Errorf("the faulty body was kept: %t", kept)
				}
			})
		})
	}
}

func TestLatestChainGoesOnByTime(t *testing.T) {
	withCursor := func(c simulator.Call) bool { return c.Cursor != "" }
	for name, config := range map[string]simulator.Config{
		"repeated pages": {Fault: when(withCursor, simulator.RepeatPage)},
		"cursor cycles":  {Fault: when(withCursor, simulator.CursorCycle)},
		"empty pages":    {Fault: when(withCursor, simulator.EmptyForever)},
		"depth limit":    {DepthLimit: 800},
		"one stale page": {Fault: when(func(c simulator.Call) bool { return c.N == 4 }, simulator.RepeatPage)},
	} {
		inRig(t, config, func(r *rig) {
			run := r.collect(chainOf("loud", 60)).Run
			got := r.posts(run)
			var want []string
			for _, p := range r.service.Truth("loud", r.today.AddDate(0, 0, -4), r.today.Add(time.Second))[:len(got)] {
				want = append(want, fmt.Sprint("loud.latest ", p.ID))
			}
			slices.Sort(want)
			if run.State != store.Complete || len(got) < 1050 || !slices.Equal(got, want) {
				r.Errorf("%s: %s with %d posts, which should be the newest with none skipped", name, run.State, len(got))
			}
		})
	}
}

func TestWindowSurvivesBrokenCursors(t *testing.T) {
	for _, kind := range []simulator.FaultKind{simulator.RepeatPage, simulator.SameCursor, simulator.CursorCycle, simulator.EmptyForever} {
		inRig(t, simulator.Config{Fault: when(func(c simulator.Call) bool { return c.Cursor != "" }, kind)}, func(r *rig) {
			for _, outcome := range r.collect(windowOf("busy", 3, 20) + windowOf("quiet", 6, 2)).Run.Samples {
				for _, day := range outcome.Days {
					if want := len(r.service.Truth(outcome.Query, day.Date.Time(), (day.Date + 1).Time())); day.How != store.Counted || int(day.Posts) != want {
						r.Errorf("fault %d: %s is %s at %v posts, want counted at %d", kind, day.Date, day.How, day.Posts, want)
					}
				}
			}
		})
	}
}

func TestOutageStopsWithinMinutesAndResumes(t *testing.T) {
	body := mixed + windowOf("loud", 6, 2)
	want, _, _ := undisturbed(t, body)
	for _, kind := range []simulator.FaultKind{simulator.GatewayHTML, simulator.TooMany, simulator.Stall} {
		inRig(t, simulator.Config{Latency: time.Second, Fault: when(func(c simulator.Call) bool { return c.N > 8 }, kind)}, func(r *rig) {
			start := time.Now()
			run := r.collect(body).Run
			if run.State != store.Stopped || time.Since(start) > 6*time.Minute {
				r.Errorf("fault %d: %s after %s", kind, run.State, time.Since(start))
			}
			r.serve(simulator.Config{})
			if result := r.collect(body); result.Action != archive.Resumed || !slices.Equal(r.posts(result.Run), want) {
				r.Errorf("fault %d: %s and %s", kind, result.Action, result.Run.State)
			}
		})
	}
}

func TestRejectedWindowEndsAfterItsFirstRound(t *testing.T) {
	rejected := func(c simulator.Call) bool { return strings.HasPrefix(c.Query, "loud") }
	inRig(t, simulator.Config{Fault: when(rejected, simulator.BadRequest)}, func(r *rig) {
		run := r.collect(windowOf("loud", 28, 2) + chainOf("busy", 2)).Run
		r.wantStop(run, "loud.latest", store.Rejected)
		if len(r.service.Calls()) != 5 || run.Samples[0].Detail == "" {
			r.Errorf("%d calls, detail %q", len(r.service.Calls()), run.Samples[0].Detail)
		}
	})
}

func TestAccountsWithoutPostsAreNamedForWhatTheyAre(t *testing.T) {
	for handle, want := range map[string]store.Stop{
		"nobody": store.UnknownAccount, "gone": store.SuspendedAccount, "shut": store.ProtectedAccount, "mute": store.EmptyTimeline,
	} {
		inRig(t, simulator.Config{}, func(r *rig) {
			run := r.collect(fmt.Sprintf("[[organization]]\nhandle = %q\n", handle) + chainOf("busy", 1)).Run
			r.wantStop(run, "@"+handle, want)
			if run.State != store.Partial || int64(r.log(run).Tally().Credits) != r.service.Bill() {
				r.Errorf("%s: %s, billed %d", handle, run.State, r.service.Bill())
			}
		})
	}
}

func TestKeyIsInNoFileOrMessage(t *testing.T) {
	echo := func(call simulator.Call) simulator.Fault {
		if call.QueryType == "Top" {
			return simulator.Fault{Kind: simulator.EchoKeyInError}
		}
		return simulator.Fault{Kind: simulator.EchoKey}
	}
	inRig(t, simulator.Config{Fault: echo}, func(r *rig) {
		run := r.collect(mixed).Run
		everything := []byte(strings.Join(r.notices, "\n"))
		err := fs.WalkDir(os.DirFS(r.ws.Dir), ".", func(name string, _ fs.DirEntry, err error) error {
			data, _ := fs.ReadFile(os.DirFS(r.ws.Dir), name)
			everything = append(everything, data...)
			return err
		})
		if err != nil || bytes.Contains(everything, []byte(testKey)) || !strings.Contains(run.Outcome("quiet.top").Detail, "[redacted]") {
			r.Errorf("the key was stored, or never echoed (%v)", err)
		}
	})
}

func TestRedirectIsNotFollowed(t *testing.T) {
	inRig(t, simulator.Config{Fault: when(always, simulator.Redirect)}, func(r *rig) {
		_, err := r.try(r.Context(), chainOf("busy", 3))
		if calls := r.service.Calls(); err == nil || !strings.Contains(err.Error(), "redirect") || len(calls) != 2 || calls[1].Path != service.SearchPath {
			r.Errorf("error %v after %+v", err, calls)
		}
	})
}
