package collect_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"xstudy/collect"
	"xstudy/collect/archive"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
	"xstudy/queries/money"
)

func budgetOf(credits int64) string {
	return fmt.Sprintf("budget_usd = %.5f\n", float64(credits)/100_000)
}

func TestServiceNeverBillsPastTheCap(t *testing.T) {
	faults := slices.Concat(passing, []simulator.FaultKind{
		simulator.RepeatPage, simulator.SameCursor, simulator.CursorCycle, simulator.EmptyForever, simulator.Stray, simulator.BadRequest,
	})
	capped := 0
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 2))
		limit, clean := 320+random.Int64N(8000), seed%4 == 0
		config := simulator.Config{Rate: float64(1 + random.IntN(30)), Latency: time.Duration(random.IntN(3000)) * time.Millisecond, ShortPages: 0.1, WideLoss: true}
		if !clean {
			config.BillErrors, config.Fault = true, flaky(seed, random.Float64()/2, faults)
		}
		inRig(t, config, func(r *rig) {
			r.opts.Rate = float64(random.IntN(3) * 15)
			body := budgetOf(limit) + mixed
			var billed int64
			if seed%4 == 1 {
				billed, _ = r.kill(body, time.Duration(random.IntN(9000))*time.Millisecond, config.Latency)
				r.serve(config)
			}
			result, err := r.try(r.Context(), body)
			if result == nil {
				r.Fatalf("seed %d: %v", seed, err)
			}
			billed += r.service.Bill()
			attempts := r.log(result.Run)
			if billed > limit || int64(attempts.Spent()) > limit || int64(attempts.Spent()) < billed {
				r.Errorf("seed %d: billed %d and counted %d under a cap of %d", seed, billed, attempts.Spent(), limit)
			}
			if credits := int64(attempts.Tally().Credits); clean && credits != billed {
				r.Errorf("seed %d: the log gives %d credits, and the service billed %d", seed, credits, billed)
			}
			if slices.ContainsFunc(result.Run.Samples, func(o store.Outcome) bool { return o.Stop == store.Budget }) {
				capped++
			}
		})
	}
	if capped < 6 {
		t.Errorf("the cap bound only %d runs", capped)
	}
}

func TestTightBudgetIsSharedAndCanBeRaised(t *testing.T) {
	body := chainOf("busy", 10) + chainOf("loud", 10) + chainOf("quiet", 2)
	// One search's first request fails, and the others must not spend its part meanwhile.
	config := simulator.Config{Fault: when(func(c simulator.Call) bool { return c.Query == "loud" && c.N < 5 }, simulator.TooMany)}
	inRig(t, config, func(r *rig) {
		run := r.collect(budgetOf(3000) + body).Run
		pages := map[string]int{}
		for _, page := range r.log(run).Pages() {
			pages[page.Sample]++
		}
		if got := fmt.Sprint(pages); run.State != store.Partial || got != "map[busy.latest:4 loud.latest:4 quiet.latest:2]" {
			r.Errorf("%s with %s", run.State, got)
		}
		r.wantStop(run, "busy.latest", store.Budget)
		if again := r.collect(budgetOf(3000) + body); again.Action != archive.Returned {
			r.Errorf("under the same budget the run was %s", again.Action)
		}
		r.today = r.today.Add(time.Hour)
		if raised := r.collect(budgetOf(6600) + body); raised.Run.ID != run.ID || raised.Run.State != store.Complete || r.service.Bill() != 6600 {
			r.Errorf("under a higher budget the run was %s and %s, for %d", raised.Action, raised.Run.State, r.service.Bill())
		}
	})
}

func TestTightBudgetBuysWholeDaysNewestFirst(t *testing.T) {
	inRig(t, simulator.Config{Latency: time.Second}, func(r *rig) {
		days := r.collect(budgetOf(7000) + windowOf("loud", 28, 2)).Run.Samples[0].Days
		whole := slices.IndexFunc(days, func(d store.Day) bool { return d.How.Whole() })
		broken := slices.DeleteFunc(slices.Clone(days), func(d store.Day) bool { return d.How != store.PartlyRead })
		if whole < 0 || whole > 22 || !days[27].How.Whole() || len(broken) > 2 {
			r.Errorf("the whole days start at %d: %+v", whole, days)
		}
	})
}

func TestMonthlyBudgetCountsRunsOnDiskAndInReports(t *testing.T) {
	body := "monthly_budget_usd = 0.05\n" + chainOf("busy", 6)
	inRig(t, simulator.Config{}, func(r *rig) {
		first := r.collect(body).Run
		r.opts.Remembered = map[string]money.Credits{first.ID: 1800, "20260602T000000Z": 2000, "20260530T000000Z": 4000}
		r.today = r.today.Add(time.Hour)
		r.wantStop(r.collect(body).Run, "busy.latest", store.MonthlyBudget)
		r.today = r.today.Add(time.Hour)
		r.wantStop(r.collect(body).Run, "busy.latest", store.MonthlyBudget)
		if r.service.Bill() != 3000 {
			r.Errorf("billed %d of the 3000 that the month had left", r.service.Bill())
		}
		r.today = r.today.AddDate(0, 1, 0)
		r.wantStop(r.collect(body).Run, "busy.latest", store.PageLimit)
	})
}

func TestPlanBoundsTheBill(t *testing.T) {
	body := mixed + windowOf("loud", 6, 1)
	for seed := range uint64(5) {
		stale := []simulator.FaultKind{simulator.RepeatPage, simulator.SameCursor, simulator.EmptyForever}
		inRig(t, simulator.Config{ShortPages: 0.2, WideLoss: true, Fault: flaky(seed, float64(seed)/6, stale)}, func(r *rig) {
			plan, err := collect.NewPlan(r.ws, r.study(body), r.opts)
			if err != nil || len(r.service.Calls()) > 0 {
				r.Fatal(err, r.service.Calls())
			}
			if r.collect(body); r.service.Bill() > int64(plan.Total.Most) || plan.Total.Full != (4+3+4*3+3+6)*300 {
				r.Errorf("seed %d: billed %d against %+v", seed, r.service.Bill(), plan.Total)
			}
		})
	}
}
