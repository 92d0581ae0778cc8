package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"xstudy/collect/simulator"
)

func TestMCPCeilingHoldsAcrossCalls(t *testing.T) {
	var failing atomic.Bool
	sim := simulated(simulator.Config{Fault: func(call simulator.Call) simulator.Fault {
		if failing.Load() && call.Query != "" {
			return simulator.Fault{Kind: simulator.NoTweetsKey}
		}
		return simulator.Fault{}
	}})
	a := newAgent(t, sim, "--max-usd", "0.03")
	for _, prices := range []string{"credits_per_usd = 100001", "credits_per_post = 14", "credits_per_profile = 0"} {
		a.writeStudy("cheap", 20, "[prices]\n"+prices)
		a.refused("collect", toolArgs{"study": "cheap"}, "below the service's list prices")
	}
	for _, argument := range []string{"max_usd", "base_url", "key", "rate"} {
		a.refused("collect", toolArgs{"study": "agent-teams", argument: "9"}, argument)
	}
	if len(sim.Calls()) > 0 {
		t.Error("a refused call reached the service")
	}

	failing.Store(true)
	a.writeStudy("failing", 20, "")
	a.refused("collect", toolArgs{"study": "failing"}, "nothing was collected")
	failing.Store(false)
	if left := a.call("plan", toolArgs{"study": "agent-teams"}); left.Get("ceiling_left_usd").Num != 0.027 || !left.Get("warning").Exists() {
		t.Errorf("after a failed page that cost $0.003: %s", left)
	}

	var calls sync.WaitGroup
	for i := range 4 {
		a.writeStudy(fmt.Sprint("s", i), 20, "")
		calls.Go(func() { a.try("collect", toolArgs{"study": fmt.Sprint("s", i), "fresh": true}) })
	}
	calls.Wait()
	a.refused("collect", toolArgs{"study": "agent-teams"}, "ceiling on spend was reached")
	if sim.Bill() != 3000 {
		t.Errorf("the service billed %d credits, want the ceiling's 3000", sim.Bill())
	}

	// A new server has a new ceiling, and goes on with the run that the old one cut.
	a.connect()
	for i := range 4 {
		a.call("collect", toolArgs{"study": fmt.Sprint("s", i)})
	}
	if want := int64(300 + 4*20*300); sim.Bill() != want {
		t.Errorf("the service billed %d credits, want %d", sim.Bill(), want)
	}
}

func TestMCPCancelsAndResumes(t *testing.T) {
	const before = 5
	var searches atomic.Int64
	sim := simulated(simulator.Config{Fault: func(call simulator.Call) simulator.Fault {
		if call.Query != "" && searches.Add(1) == before+1 {
			return simulator.Fault{Kind: simulator.Stall}
		}
		return simulator.Fault{}
	}})
	a := newAgent(t, sim)
	a.writeStudy("long", 12, "")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for ctx.Err() == nil && (a.pages.Load() < before || searches.Load() <= before) {
			time.Sleep(10 * time.Millisecond)
		}
		cancel()
	}()
	params := &mcp.CallToolParams{Name: "collect", Arguments: toolArgs{"study": "long"}}
	params.SetProgressToken("long")
	if _, err := a.session.CallTool(ctx, params); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the call to be cancelled on its progress", err)
	}
	// Twelve pages and the one that never came cost 3,900 credits.
	got := a.call("collect", toolArgs{"study": "long"})
	if got.Get("action").Str != "resumed" || got.Get("status").Str != "complete" || got.Get("ceiling_left_usd").Num != 0.961 || sim.Bill() != 3900 {
		t.Errorf("billed %d: %s", sim.Bill(), got)
	}
}

const savedPost = `{"id": "1840000000000000000", "text": "` + secret + `", "createdAt": "Sat Sep 28 12:00:00 +0000 2024", "author": {"userName": "sim_user_1"}}`

func TestMCPStaysInTheWorkspace(t *testing.T) {
	a := newAgent(t, simulated(simulator.Config{}))
	a.writeStudy("one", 1, "")
	a.write("saved/posts.json", savedPost)
	run := a.call("import", toolArgs{"study": "queries/one.toml", "paths": []string{"s=saved"}}).Get("path").Str
	outside := filepath.Join(filepath.Dir(a.dir), "work-outside")
	a.write("../work-outside/s.toml", secret+" = 1")
	a.write("../work-outside/brief.md", secret)
	a.write("../work-outside/posts.json", savedPost)
	a.must(os.CopyFS(filepath.Join(outside, "run"), os.DirFS(run)))
	a.write("folder/deep/posts.json", savedPost)
	a.writeStudy("away", 1, "")
	for link, target := range map[string]string{
		"out": outside, "queries/linked.toml": outside + "/s.toml", "folder/deep/more.json": outside + "/posts.json",
		"data/away": outside, "broken": outside + "/none", "alias": a.dir + "/saved",
	} {
		if os.Symlink(target, filepath.Join(a.dir, link)) != nil {
			t.Skip("this account cannot make links")
		}
	}
	before := a.files(outside)

	const leaves = "leads out of the workspace"
	for _, way := range []string{outside, "../work-outside", "queries/../../work-outside", "out", "broken"} {
		for _, tool := range []string{"plan", "collect", "trend", "status"} {
			a.refused(tool, toolArgs{"study": way + "/s.toml"}, leaves)
		}
		for _, tool := range []string{"classify", "analyze", "verify"} {
			a.refused(tool, toolArgs{"run": way + "/run"}, leaves)
		}
		a.refused("classify", toolArgs{"run": run, "study": way + "/s"}, leaves)
		a.refused("verify", toolArgs{"run": run, "memo": way + "/brief.md"}, leaves)
		a.refused("import", toolArgs{"study": "one", "paths": []string{"saved", "s=" + way + "/posts.json"}}, leaves)
	}
	a.refused("plan", toolArgs{"study": "linked"}, leaves)
	a.refused("collect", toolArgs{"study": "away"}, leaves)
	a.refused("analyze", toolArgs{"run": "away"}, leaves)
	a.refused("import", toolArgs{"study": "one", "paths": []string{"folder"}}, leaves)
	a.call("import", toolArgs{"study": "one", "paths": []string{"alias"}})
	a.call("classify", toolArgs{"run": run})
	a.must(os.Symlink(outside, filepath.Join(a.dir, "reports")))
	a.refused("analyze", toolArgs{"run": run}, leaves)
	if !maps.Equal(before, a.files(outside)) {
		t.Error("something was written outside")
	}
}

func TestMCPErrorsQuoteNothingPrivate(t *testing.T) {
	a := newAgent(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"error": "`+secret+`", "message": "`+secret+`", "detail": "`+secret+`"}`, http.StatusUnauthorized)
	}))
	a.refused("collect", toolArgs{"study": "agent-teams"}, "refused the API key")

	for _, name := range []string{"data/x/page.toml", "data/x/page.md", ".env"} {
		a.write(name, secret+" = 1")
	}
	a.refused("plan", toolArgs{"study": "data/x/page"}, "private")
	a.refused("status", toolArgs{"study": ".env"}, "no .toml file")

	a.writeStudy("one", 1, "")
	a.write("saved/"+secret+": "+secret+".json", "a,b")
	a.refused("import", toolArgs{"study": "one", "paths": []string{"saved"}}, "column")
	a.write("sheet.csv", "body,posted,likes\n"+secret+" is what they said,2026-09-01T10:00:00Z,3\n")
	args := toolArgs{"study": "one", "paths": []string{"sheet.csv"}, "map": []string{"time=posted"}, "dry_run": true}
	if columns := a.call("import", args).Get("columns.0").Str; !strings.Contains(columns, "time=posted") {
		t.Errorf("the columns are %q", columns)
	}
	a.write("saved/good.json", savedPost)
	run := a.call("import", toolArgs{"study": "one", "paths": []string{"saved"}}).Get("path").Str
	a.refused("verify", toolArgs{"run": run, "memo": "data/x/page.md"}, "private")
	a.must(os.WriteFile(filepath.Join(run, "study.toml"), []byte(secret+" = 1"), 0o600))
	a.refused("classify", toolArgs{"run": run}, "cannot be read as a study")
	a.try("verify", toolArgs{"run": run})

	// A mistake in the agent's own study is shown whole.
	a.write("queries/typo.toml", "title = 'typo'")
	a.refused("plan", toolArgs{"study": "typo"}, `typo.toml:1: unknown key "title"`)
}

func TestMCPResultsStaySmall(t *testing.T) {
	a := newAgent(t, simulated(simulator.Config{}), "--max-usd", "0.01")
	wide := "name = 'wide'\n"
	for i := range 100 {
		wide += fmt.Sprintf("[[search]]\nname = '%s%d'\nquery = 'claude subagents -filter:retweets'\nlatest_pages = 2\n", strings.Repeat("n", 60), i)
	}
	a.write("queries/wide.toml", wide)
	a.call("plan", toolArgs{"study": "wide"})
	if got := a.call("collect", toolArgs{"study": "wide"}); got.Get("cuts.#").Int() == 0 || got.Get("cuts.#").Int()+got.Get("cuts_left_out").Int() != 100 {
		t.Errorf("100 searches: %s", got)
	}

	a.writeStudy("one", 1, "")
	a.write("saved/good.json", savedPost)
	run := a.call("import", toolArgs{"study": "one", "paths": []string{"saved"}}).Get("path").Str
	for name, text := range a.files(run) {
		for day := range 364 {
			if id := time.Date(2025, 1, 1+day, 0, 0, 0, 0, time.UTC).Format("20060102T150405Z"); !strings.HasPrefix(name, "raw") {
				a.write(filepath.Join("data", "one", id, name), strings.ReplaceAll(text, filepath.Base(run), id))
			}
		}
	}
	if got := a.call("status", toolArgs{"study": "one"}); got.Get("path").Str != run || got.Get("runs.#").Int()+got.Get("runs_left_out").Int() != 365 {
		t.Errorf("365 runs: %s", got)
	}

	for i := range 500 {
		a.write(fmt.Sprintf("saved/%s-%d.json", secret, i), `{"tweets": [`)
	}
	if got := a.call("import", toolArgs{"study": "one", "paths": []string{"saved"}}); got.Get("problems").Int() != 500 || got.Get("causes.#").Int() != 1 {
		t.Errorf("500 broken files: %s", got)
	}
	a.refused("plan", toolArgs{"study": strings.Repeat("<", 3000)}, "no study file")
	a.refused("plan", toolArgs{"study": "one", strings.Repeat("<", 30_000): 1}, "arguments")
}
