package collect_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"xstudy/collect"
	"xstudy/collect/post"
	"xstudy/collect/service"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
	"xstudy/queries"
)

const testKey = "sk-test-41c09be7"

var testWorld = simulator.World{
	Seed: 7,
	Topics: []simulator.Topic{
		{Query: "quiet", PerDay: 3}, {Query: "busy", PerDay: 150, Cycle: 0.6}, {Query: "loud", PerDay: 900, Cycle: 0.6},
		{Query: "steady", PerDay: 240, Cycle: 0.6},
	},
	Accounts: []simulator.Account{
		{Handle: "acme", PerDay: 2}, {Handle: "gone", PerDay: 2, State: simulator.Suspended},
		{Handle: "shut", PerDay: 2, State: simulator.Protected}, {Handle: "mute"},
	},
}

// mixed has a sample of every kind.
const mixed = `
[[search]]
name = "quiet"
query = "quiet"
latest_pages = 4
top_pages = 3
[[search]]
name = "busy"
query = "busy"
days = 4
pages_per_day = 3
[[organization]]
handle = "acme"
posts = 60
`

func chainOf(query string, pages int) string {
	return fmt.Sprintf("[[search]]\nname = %[1]q\nquery = %[1]q\nlatest_pages = %d\n", query, pages)
}

func windowOf(query string, days, pages int) string {
	return fmt.Sprintf("[[search]]\nname = %[1]q\nquery = %[1]q\ndays = %d\npages_per_day = %d\n", query, days, pages)
}

// A rig is a workspace and a service, in a synctest bubble so that no wait is real.
type rig struct {
	*testing.T
	ws      store.Workspace
	service *simulator.Service
	opts    collect.Options
	// today is the calendar. It stands still, so that the world does too.
	today time.Time

	mu      sync.Mutex
	notices []string
}

func inRig(t *testing.T, config simulator.Config, test func(*rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, ws: store.Workspace{Dir: t.TempDir(), Disk: store.Disk{Volatile: true}}, today: time.Date(2026, 6, 17, 9, 30, 0, 0, time.UTC)}
		r.opts = collect.Options{Key: testKey, BaseURL: "http://127.0.0.1", Now: func() time.Time { return r.today }, Notify: func(line string) {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.notices = append(r.notices, line)
		}}
		r.serve(config)
		test(r)
	})
}

// serve replaces the service, and so starts a new bill.
func (r *rig) serve(config simulator.Config) {
	config.Key, config.Now = testKey, func() time.Time { return r.today }
	r.service = simulator.New(testWorld, config)
	r.opts.Transport = r.service
}

func (r *rig) study(body string) *queries.Study {
	r.Helper()
	study, err := queries.Parse("test.toml", []byte("name = 'test'\nquestion = 'How much?'\n"+body))
	if err != nil {
		r.Fatal(err)
	}
	return study
}

func (r *rig) try(ctx context.Context, body string) (*collect.Result, error) {
	study := r.study(body)
	unlock, err := r.ws.Lock(study.Name)
	if err != nil {
		return nil, err
	}
	defer unlock()
	return collect.Collect(ctx, r.ws, study, r.opts)
}

func (r *rig) collect(body string) *collect.Result {
	r.Helper()
	result, err := r.try(r.Context(), body)
	if err != nil {
		r.Fatal(err)
	}
	return result
}

func (r *rig) log(run *store.Run) store.Attempts {
	r.Helper()
	attempts, err := run.ReadLog()
	if err != nil {
		r.Fatal(err)
	}
	return attempts
}

// posts lists "sample id" for every post on the run's pages, sorted, once each.
func (r *rig) posts(run *store.Run) []string {
	r.Helper()
	found := map[string]bool{}
	for _, attempt := range r.log(run).Pages() {
		body, err := run.ReadPage(attempt)
		if err != nil {
			r.Fatal(err)
		}
		page, err := post.DecodePage(body)
		if err != nil {
			r.Fatal(err)
		}
		for _, p := range page.Posts {
			found[fmt.Sprint(attempt.Sample, " ", p.ID)] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

func (r *rig) wantStop(run *store.Run, sample string, want store.Stop) {
	r.Helper()
	if got := run.Outcome(sample).Stop; got != want {
		r.Errorf("%s stopped with %q, want %q", sample, got, want)
	}
}

func (r *rig) copyTo(dir string) {
	r.Helper()
	if err := os.CopyFS(dir, os.DirFS(r.ws.Dir)); err != nil {
		r.Fatal(err)
	}
}

// undisturbed collects from a faultless service.
func undisturbed(t *testing.T, body string) (posts []string, bill int64, took time.Duration) {
	t.Helper()
	inRig(t, simulator.Config{Latency: 700 * time.Millisecond}, func(r *rig) {
		start := time.Now()
		run := r.collect(body).Run
		if run.State != store.Complete {
			r.Fatalf("an undisturbed run is %s", run.State)
		}
		posts, bill, took = r.posts(run), r.service.Bill(), time.Since(start)
	})
	return posts, bill, took
}

// when faults the billed calls that pass.
func when(pass func(simulator.Call) bool, kind simulator.FaultKind) func(simulator.Call) simulator.Fault {
	return func(call simulator.Call) simulator.Fault {
		if call.Path != service.AccountPath && pass(call) {
			return simulator.Fault{Kind: kind}
		}
		return simulator.Fault{}
	}
}

func always(simulator.Call) bool { return true }

var passing = []simulator.FaultKind{
	simulator.TooMany, simulator.ServerError, simulator.GatewayHTML, simulator.ErrorIn200,
	simulator.HTMLIn200, simulator.CutOff, simulator.Stall, simulator.Reset,
}

// flaky faults a share of all calls, each in one of the given ways.
func flaky(seed uint64, share float64, kinds []simulator.FaultKind) func(simulator.Call) simulator.Fault {
	return func(call simulator.Call) simulator.Fault {
		if random := rand.New(rand.NewPCG(seed, uint64(call.N))); random.Float64() < share {
			return simulator.Fault{Kind: kinds[random.IntN(len(kinds))]}
		}
		return simulator.Fault{}
	}
}
