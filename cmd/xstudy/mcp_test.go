package main

import (
	"bytes"
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"xstudy/collect/service"
	"xstudy/collect/simulator"
)

// An agent is the SDK's client, connected to the built binary in a workspace that has the shipped studies and the kit.
type agent struct {
	*testing.T
	dir, url string
	session  *mcp.ClientSession
	// shown counts the bytes of all results, and pages is the latest progress.
	shown, pages atomic.Int64
}

type toolArgs = map[string]any

func simulated(config simulator.Config) *simulator.Service {
	config.Key, config.Rate = testKey, -1
	return simulator.New(simulator.AgentTeams(1), config)
}

func newAgent(t *testing.T, server http.Handler, flags ...string) *agent {
	t.Parallel()
	listener := httptest.NewServer(server)
	t.Cleanup(listener.Close)
	a := &agent{T: t, dir: filepath.Join(t.TempDir(), "work"), url: listener.URL}
	a.run("init", "--team")
	a.connect(flags...)
	return a
}

// command starts outside the workspace, so that a path resolved against the wrong folder fails.
func (a *agent) command(args ...string) *exec.Cmd {
	command := exec.Command("xstudy", append([]string{"--dir", a.dir}, args...)...)
	command.Dir = filepath.Dir(a.dir)
	command.Env = append(os.Environ(), "XSTUDY_BASE_URL="+a.url, service.KeyVariable+"="+testKey, "GORACE=atexit_sleep_ms=0")
	return command
}

func (a *agent) run(args ...string) string {
	a.Helper()
	out, err := a.command(args...).Output()
	a.must(err)
	return strings.TrimSpace(string(out))
}

func (a *agent) must(err error) {
	a.Helper()
	if err != nil {
		a.Fatal(err)
	}
}

func (a *agent) connect(flags ...string) {
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) {
			a.pages.Store(int64(r.Params.Progress))
		},
	})
	session, err := client.Connect(a.Context(), &mcp.CommandTransport{Command: a.command(append([]string{"mcp", "--rate", "10000"}, flags...)...)}, nil)
	a.must(err)
	a.session = session
	a.Cleanup(func() { _ = session.Close() })
}

func (a *agent) write(name, text string) {
	path := filepath.Join(a.dir, name)
	a.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
}

func (a *agent) writeStudy(name string, pages int, more string) {
	a.write("queries/"+name+".toml", fmt.Sprintf("name = %q\nbudget_usd = 50\n[[search]]\nname = 's'\nquery = 'claude subagents -filter:retweets'\nlatest_pages = %d\n%s", name, pages, more))
}

// secret stands for whatever no agent may see. The simulator's private handles start with sim_user.
const secret = "SECRET"

// try calls a tool, and holds the result to the rules that all results share.
func (a *agent) try(tool string, args toolArgs) (text string, failed bool) {
	a.Helper()
	result, err := a.session.CallTool(a.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		a.Errorf("%s: %v", tool, err)
		return "", true
	}
	wire, _ := json.Marshal(result)
	a.shown.Add(int64(len(wire)))
	if len(wire) >= 2000 && tool != "analyze" && tool != "trend" {
		a.Errorf("%s gave %d bytes", tool, len(wire))
	}
	if regexp.MustCompile(`(?i)sim_user|` + secret + "|" + testKey).Match(bytes.ReplaceAll(wire, []byte(a.Name()), nil)) {
		a.Errorf("%s leaked: %s", tool, wire)
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func (a *agent) call(tool string, args toolArgs) gjson.Result {
	a.Helper()
	text, failed := a.try(tool, args)
	if failed {
		a.Fatalf("%s %v: %s", tool, args, text)
	}
	return gjson.Parse(text)
}

func (a *agent) refused(tool string, args toolArgs, cause string) {
	a.Helper()
	if text, failed := a.try(tool, args); !failed || !strings.Contains(text, cause) || !strings.Contains(text, "\nhint: ") {
		a.Errorf("%s %.200v: got %q, want an error with %q and a hint", tool, fmt.Sprint(args), text, cause)
	}
}

// handOver takes the shipped study from the collector to the writer, as the kit tells them to.
func (a *agent) handOver() (run, memo string) {
	a.call("plan", toolArgs{"study": "agent-teams"})
	run = a.call("collect", toolArgs{"study": "agent-teams"}).Get("path").Str
	run = a.call("classify", toolArgs{"run": run}).Get("path").Str
	return run, a.call("analyze", toolArgs{"run": run}).Get("path").Str
}

func (a *agent) files(dir string) map[string]string {
	files := map[string]string{}
	a.must(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

func TestMCPGivesTheCommandsReport(t *testing.T) {
	now := time.Now()
	a := newAgent(t, simulated(simulator.Config{Now: func() time.Time { return now }}))
	run, memo := a.handOver()
	report := a.files(filepath.Dir(memo))

	// The same pages give the same bytes.
	b := &agent{T: t, dir: filepath.Join(t.TempDir(), "same"), url: a.url}
	copied := filepath.Join(b.dir, "data", "agent-teams", filepath.Base(run))
	a.must(errors.Join(os.CopyFS(copied, os.DirFS(run)), os.Remove(filepath.Join(copied, "posts.parquet"))))
	if again := b.files(filepath.Dir(b.run("analyze", b.run("classify", copied)))); len(report) < 5 || !maps.Equal(report, again) {
		t.Error("the commands make another report from the run that the tools collected")
	}

	// The commands buy the same pages. Their run has another time, and so have the figures that depend on it.
	b.dir = filepath.Join(t.TempDir(), "own")
	b.run("init")
	own := b.files(filepath.Dir(b.run("run", "agent-teams", "--rate", "10000")))
	for _, key := range []string{"inputs.pages", "cost.credits", "searches.agent-teams.tags", "searches.subagents.latest.likes", "searches.subagents.posts"} {
		if got, want := gjson.Get(report["summary.json"], key).Raw, gjson.Get(own["summary.json"], key).Raw; got != want || got == "" {
			t.Errorf("%s: the tools give %s, the commands %s", key, got, want)
		}
	}

	if got := a.call("status", toolArgs{"study": "agent-teams"}); got.Get("path").Str != run || got.Get("runs.0.stage").Str != "analyzed" {
		t.Errorf("status: %s", got)
	}
	if got := a.call("trend", toolArgs{"study": "agent-teams", "period": 14}); got.Get("changes.subagents.period_days").Int() != 14 {
		t.Errorf("trend: %s", got)
	}
	brief, _ := filepath.Rel(a.dir, filepath.Join(filepath.Dir(memo), "brief.md"))
	a.write(brief, "The run bought 1,300 posts.\n")
	if got := a.call("verify", toolArgs{"run": "agent-teams", "memo": brief}); !got.Get("ok").Bool() {
		t.Errorf("a sound brief: %s", got)
	}
	handle := regexp.MustCompile(`sim_user\d+`).FindString(fmt.Sprint(a.files(filepath.Join(run, "raw"))))
	a.write(brief, strings.Repeat("So says @"+handle+", with 987,654 likes.\n", 500))
	if got := a.call("verify", toolArgs{"run": run, "memo": brief}); got.Get("ok").Bool() || !got.Get("leaks").Bool() || !strings.Contains(got.Get("failures.0").Str, "brief.md:1: ") || got.Get("failures_left_out").Int() == 0 {
		t.Errorf("a leaking brief: %s", got)
	}
}

func TestMCPAgreesWithTheKit(t *testing.T) {
	a := newAgent(t, simulated(simulator.Config{}))
	listed, err := a.session.ListTools(t.Context(), nil)
	a.must(err)
	var offered []string
	for _, tool := range listed.Tools {
		offered = append(offered, "mcp__xstudy__"+tool.Name)
	}
	slices.Sort(offered)
	kit := a.files(filepath.Join(a.dir, ".claude"))
	for _, text := range []string{kit["settings.json"], kit["agents/x-collector.md"] + kit["agents/x-classifier.md"] + kit["agents/x-writer.md"]} {
		named := regexp.MustCompile(`mcp__\w+`).FindAllString(text, -1)
		if slices.Sort(named); !slices.Equal(slices.Compact(named), offered) {
			t.Errorf("the kit names %v, and the server offers %v", named, offered)
		}
	}
}
