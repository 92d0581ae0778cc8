package pipeline

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"xstudy/analyze/summary"
	"xstudy/classify"
	"xstudy/collect/erase"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
	"xstudy/queries"
)

const (
	forgetName  = "kites"
	forgetStudy = `name = "kites"
question = "Who flies kites?"
[[search]]
name = "kites"
query = "kites"
days = 3
pages_per_day = 3
[tags.wind]
keywords = ["wind"]
`
)

// A forgetRig is a workspace with one study, and a service whose posts have all the fields that name people.
type forgetRig struct {
	*testing.T
	*Pipeline
	service *simulator.Service
	clock   time.Time
}

func newForgetRig(t *testing.T, study string, authors int, fault func(simulator.Call) simulator.Fault) *forgetRig {
	r := &forgetRig{T: t, clock: time.Date(2026, time.September, 10, 12, 0, 0, 0, time.UTC)}
	now := func() time.Time { return r.clock }
	world := simulator.World{Seed: 3, Topics: []simulator.Topic{{Query: "kites", Subject: "kites", PerDay: 12,
		Authors: authors}}, Accounts: []simulator.Account{{Handle: "KiteCo", PerDay: 2}}}
	r.service = simulator.New(world, simulator.Config{Now: now, Rate: -1, Padding: true, Fault: fault})
	r.Pipeline = &Pipeline{Dir: t.TempDir(), Key: "rig-key-5f2a", Transport: r.service, Now: now, Simulated: true}
	r.must(r.Workspace().WriteFile(filepath.Join(r.Dir, "queries", forgetName+".toml"), []byte(study),
		store.PublicFile))
	return r
}

func (r *forgetRig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *forgetRig) study() *queries.Study {
	study, err := r.LoadStudy(forgetName)
	r.must(err)
	return study
}

// runNextDay takes the study through every stage.
func (r *forgetRig) runNextDay() *store.Run {
	r.clock = r.clock.AddDate(0, 0, 1)
	_, _, err := r.Pipeline.Run(r.Context(), r.study(), CollectOptions{Rate: 1e6})
	r.must(err)
	runs := r.runs()
	return runs[len(runs)-1]
}

func (r *forgetRig) runs() []*store.Run {
	runs, err := r.Workspace().Runs(forgetName)
	r.must(err)
	return runs
}

func (r *forgetRig) log(run *store.Run) store.Attempts {
	attempts, err := run.ReadLog()
	r.must(err)
	return attempts
}

// truth is the posts of a run's window, as the simulator knows them.
func (r *forgetRig) truth(run *store.Run) []simulator.Post {
	window := run.Samples[0].Window
	return r.service.Truth("kites", window.From.Time(), window.To.Time())
}

func (r *forgetRig) request(authors ...string) erase.Request {
	request, err := erase.ParseRequest(authors, nil)
	r.must(err)
	return request
}

func (r *forgetRig) forget(authors ...string) *erase.Result {
	forgotten, err := r.Forget(r.Context(), forgetName, r.request(authors...), true)
	r.must(err)
	if forgotten.Status != store.Complete {
		r.Fatalf("the erasure is %s: %v", forgotten.Status, forgotten.Problems)
	}
	return forgotten
}

// files holds everything in the workspace, by relative path.
func (r *forgetRig) files() map[string]string {
	files := map[string]string{}
	r.must(fs.WalkDir(os.DirFS(r.Dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(r.Dir, path))
		files[path] = string(data)
		return err
	}))
	return files
}

// checkGone searches every file for an author's handle and id, the ids of their posts, and cursors.
func (r *forgetRig) checkGone(posts []simulator.Post, author uint64) {
	r.Helper()
	traces := []string{"DA+C/g==", fmt.Sprint(author)}
	var handle *regexp.Regexp
	for _, p := range posts {
		if p.AuthorID == author {
			traces, handle = append(traces, fmt.Sprint(p.ID)), regexp.MustCompile(p.Handle()+`\b`)
		}
	}
	for path, content := range r.files() {
		if handle.MatchString(content) {
			r.Errorf("%s holds the handle", path)
		}
		for _, trace := range traces {
			if strings.Contains(content, trace) {
				r.Errorf("%s holds %s", path, trace)
			}
		}
	}
}

// checkRun compares a run with the truth, less what an author wrote or others reposted of it.
func (r *forgetRig) checkRun(run *store.Run, author uint64) {
	r.Helper()
	truth, hers := r.truth(run), 0
	for _, p := range truth {
		if p.AuthorID == author {
			hers++
		}
	}
	attempts := r.log(run)
	for _, page := range attempts.Pages() {
		_, err := run.ReadPage(page)
		r.must(err)
	}
	s, err := summary.Load(r.Workspace().Report(run))
	r.must(err)
	if hers == 0 || run.Erased < hers || s.Method.Erased != run.Erased ||
		s.Searches["kites"].Posts != len(truth)-run.Erased {
		r.Errorf("of %d posts, %d hers, run %s erased %d, and its report has %d and %d erased", len(truth), hers,
			run.ID, run.Erased, s.Searches["kites"].Posts, s.Method.Erased)
	}
	verified, err := r.Verify(r.Context(), run.Dir, "")
	r.must(err)
	if !verified.OK() {
		r.Errorf("run %s fails verify: %v", run.ID, verified.Failures)
	}
	if run.State != store.Complete || run.Erasure != store.ErasureDone || !classify.Current(run) ||
		s.Inputs.Pages != attempts.Digest() {
		r.Errorf("run %s is %s, with its erasure %q, or its table or report is out of date", run.ID, run.State,
			run.Erasure)
	}
}

// A fuse is a context that is cancelled once it has been asked so often. Erasure asks between all of its steps.
type fuse struct {
	context.Context
	left atomic.Int64
}

func (f *fuse) Err() error {
	if f.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}
