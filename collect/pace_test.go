package collect_test

import (
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"xstudy/collect/service"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
	"xstudy/queries"
)

func refused(calls []simulator.Call) int {
	return len(slices.DeleteFunc(calls, func(c simulator.Call) bool { return c.Status != http.StatusTooManyRequests }))
}

func TestNoSecondHoldsMoreThanTheLimit(t *testing.T) {
	for _, c := range []struct{ flag, limit int }{{0, 20}, {1, 1}, {5, 5}} {
		quick := []simulator.FaultKind{simulator.ServerError, simulator.Reset, simulator.CutOff}
		inRig(t, simulator.Config{Rate: -1, Latency: 300 * time.Millisecond, Fault: flaky(5, 0.3, quick)}, func(r *rig) {
			r.opts.Rate = float64(c.flag)
			r.collect(mixed + windowOf("loud", 5, 3))
			calls, fullest := r.service.Calls(), 0
			for from, to := 0, 0; to < len(calls); to++ {
				for calls[to].At.Sub(calls[from].At) > time.Second {
					from++
				}
				fullest = max(fullest, to-from+1)
			}
			if fullest != c.limit {
				r.Errorf("the fullest second holds %d requests under a limit of %d", fullest, c.limit)
			}
		})
	}
}

func TestFreeAccountFinishesTheShippedStudy(t *testing.T) {
	source, _ := fs.ReadFile(queries.Shipped(), "agent-teams.toml")
	_, body, _ := strings.Cut(string(source), "\nlanguage")
	inRig(t, simulator.Config{}, func(r *rig) {
		r.service = simulator.New(simulator.AgentTeams(1), simulator.Config{Free: true, Balance: 100_000, Latency: 2 * time.Second, Now: r.opts.Now})
		r.opts.Transport = r.service
		start := time.Now()
		run := r.collect("language" + body).Run
		// 65 requests, 5.2 s apart, and four early ones that would have shown a paid account.
		if took := time.Since(start); run.State != store.Complete || refused(r.service.Calls()) > 4 || !strings.Contains(r.notices[0], "5m38s") || took > 6*time.Minute {
			r.Errorf("%s after %s with %d refusals; said %q", run.State, took, refused(r.service.Calls()), r.notices)
		}
	})
}

func TestPaceFindsALowerLimit(t *testing.T) {
	inRig(t, simulator.Config{Rate: 3, Latency: time.Second}, func(r *rig) {
		run := r.collect(windowOf("loud", 8, 6)).Run
		settled := r.service.Calls()[len(r.service.Calls())/2:]
		took, sent := settled[len(settled)-1].At.Sub(settled[0].At), len(settled)
		answered := sent - refused(settled)
		if rate := float64(answered) / took.Seconds(); run.State != store.Complete || answered < sent*80/100 || rate < 2 {
			r.Errorf("%s: in the second half %d of %d requests were answered, at %.1f a second", run.State, answered, sent, rate)
		}
	})
}

func TestPaceRecoversAfterRefusals(t *testing.T) {
	inRig(t, simulator.Config{Fault: when(func(c simulator.Call) bool { return c.N > 10 && c.N < 20 }, simulator.TooMany)}, func(r *rig) {
		r.collect(windowOf("loud", 8, 6))
		calls := r.service.Calls()
		slowest, last := calls[19].At.Sub(calls[18].At), calls[len(calls)-10].At.Sub(calls[len(calls)-30].At)/20
		if slowest < time.Second || last > 55*time.Millisecond {
			r.Errorf("requests came %s apart when refused, and %s apart at the end", slowest, last)
		}
	})
}

func TestRetryAfter(t *testing.T) {
	bubbleStart := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	for header, want := range map[string]time.Duration{
		"90": 90 * time.Second, bubbleStart.Add(2 * time.Minute).Format(http.TimeFormat): 119 * time.Second,
		bubbleStart.Add(-time.Hour).Format(http.TimeFormat): 0, "-5": 0, "99999999999999999999": 0, "NaN": 0, "soon": 0,
	} {
		fault := func(call simulator.Call) simulator.Fault {
			if call.N == 2 {
				return simulator.Fault{Kind: simulator.TooMany, RetryAfter: header}
			}
			return simulator.Fault{}
		}
		inRig(t, simulator.Config{Fault: fault}, func(r *rig) {
			run := r.collect(chainOf("busy", 2) + chainOf("loud", 2)).Run
			calls := r.service.Calls()
			if waited := calls[2].At.Sub(calls[1].At); run.State != store.Complete || waited < want || waited > want+2*time.Second {
				r.Errorf("Retry-After %q held the next request for %s, want %s", header, waited, want)
			}
		})
	}
}

func TestPaidAccountWithOnlyBonusCreditsIsNotHeldBack(t *testing.T) {
	inRig(t, simulator.Config{}, func(r *rig) {
		r.override(service.AccountPath, "", http.StatusOK, `{"recharge_credits":0,"total_bonus_credits":90000}`)
		start := time.Now()
		r.collect(chainOf("loud", 60))
		// The free rate would take over five minutes.
		if took := time.Since(start); took > 12*time.Second {
			r.Errorf("60 pages took %s", took)
		}
	})
}

func TestRefusalsAtRandomDoNotCollapseThePace(t *testing.T) {
	for seed := range uint64(4) {
		latency := time.Duration(seed%2) * 100 * time.Millisecond
		refusals := flaky(seed, 0.5, []simulator.FaultKind{simulator.TooMany})
		inRig(t, simulator.Config{Latency: latency, Fault: refusals}, func(r *rig) {
			start := time.Now()
			run := r.collect(windowOf("busy", 10, 2)).Run
			perSecond := float64(len(r.log(run).Pages())) / time.Since(start).Seconds()
			// Half of the paid rate is the most that can be answered.
			if run.State != store.Complete || perSecond < 2.5 {
				r.Errorf("seed %d: %s at %.1f pages a second", seed, run.State, perSecond)
			}
		})
	}
}

func TestCountedWindowIsTenTimesAsFastAsOneChain(t *testing.T) {
	inRig(t, simulator.Config{Latency: time.Second, WideLoss: true}, func(r *rig) {
		start := time.Now()
		run := r.collect("budget_usd = 2\n" + windowOf("steady", 28, 20)).Run
		took := time.Since(start)
		window := run.Samples[0].Window
		posts := len(r.service.Truth("steady", window.From.Time(), window.To.Time()))
		chain := time.Duration(posts/queries.PageSize) * time.Second
		if len(r.posts(run)) != posts || took > chain/10 {
			r.Errorf("%d of %d posts in %s, and one chain takes %s", len(r.posts(run)), posts, took, chain)
		}
	})
}
