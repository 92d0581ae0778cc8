// Package demo runs the real pipeline, over HTTP, against the built-in simulator.
//
// Its calendar and its world are fixed, so it writes the same bytes every time.
package demo

import (
	"context"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
)

const (
	seed = 2028
	key  = "simulated-key"
	// rate is far above the service's, since the simulator has no limit.
	rate       = 20_000
	weeklyRuns = 9
)

// today is when the single study and the last weekly rerun are made.
var today = time.Date(2026, time.September, 29, 9, 0, 0, 0, time.UTC)

// Run makes the single study's memo and two months of weekly reruns in a workspace. Its result is the single study's,
// with the weekly study's trend.
func Run(ctx context.Context, dir string) (*pipeline.Reported, error) {
	var clock atomic.Int64
	now := func() time.Time { return time.Unix(clock.Load(), 0).UTC() }
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot start the simulator: %w", err)
	}
	config := simulator.Config{Key: key, Now: now, Rate: -1, WideLoss: true}
	service := simulator.New(simulator.AgentTeams(seed), config)
	server := &http.Server{Handler: service, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }()
	defer server.Close()

	p := &pipeline.Pipeline{Dir: dir, Key: key, BaseURL: "http://" + listener.Addr().String(), Simulated: true, Now: now}
	repeat := func(shipped string, runs int) (last *pipeline.Reported, err error) {
		study, err := prepare(p.Workspace(), shipped)
		for week := runs - 1; week >= 0 && err == nil; week-- {
			clock.Store(today.AddDate(0, 0, -7*week).Unix())
			_, last, err = p.Run(ctx, study, pipeline.CollectOptions{Rate: rate})
		}
		return last, err
	}
	single, err := repeat("agent-teams", 1)
	if err != nil {
		return nil, err
	}
	weekly, err := repeat("agent-teams-weekly", weeklyRuns)
	if err != nil {
		return nil, err
	}
	single.Trend = weekly.Trend
	return single, nil
}

// madeUpEvent marks the release. The campaign is left for the trend to find.
var madeUpEvent = fmt.Sprintf("\n[[event]]\ndate = %s\nlabel = %q\n",
	simulator.ReleaseDay.Format(time.DateOnly), "Made-up release")

// prepare renames a shipped study, so that made-up runs never join a real one's history, and clears its last demo.
func prepare(ws store.Workspace, shipped string) (*queries.Study, error) {
	source, err := fs.ReadFile(queries.Shipped(), shipped+".toml")
	if err != nil {
		return nil, err
	}
	renamed := strings.Replace(string(source), `name = "`, `name = "demo-`, 1)
	study, err := queries.Parse(shipped+".toml", []byte(renamed+madeUpEvent))
	if err != nil {
		return nil, err
	}
	unlock, err := ws.Lock(study.Name)
	if err != nil {
		return nil, err
	}
	defer unlock()
	runs, err := ws.Runs(study.Name)
	if err != nil {
		return nil, err
	}
	for _, run := range runs {
		if run.Source != store.FromSimulator {
			return nil, hint.With(fmt.Errorf("%s is a real run under the demo's name", run.Dir),
				"run the demo in another folder with --dir")
		}
		err = os.RemoveAll(run.Dir)
		if err != nil {
			return nil, err
		}
	}
	return study, nil
}
