package collect_test

import (
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"xstudy/collect/archive"
	"xstudy/collect/service"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
)

// An override gives one fixed answer to some requests, and passes the others to the service.
type override struct {
	next         http.RoundTripper
	path, handle string
	status       int
	body         string
	calls        atomic.Int64
}

func (o *override) RoundTrip(request *http.Request) (*http.Response, error) {
	if !strings.HasPrefix(request.URL.Path, o.path) || o.handle != "" && request.URL.Query().Get("userName") != o.handle {
		return o.next.RoundTrip(request)
	}
	o.calls.Add(1)
	return &http.Response{StatusCode: o.status, Body: io.NopCloser(strings.NewReader(o.body)), Request: request}, nil
}

func (r *rig) override(path, handle string, status int, body string) *override {
	o := &override{next: r.service, path: path, handle: handle, status: status, body: body}
	r.opts.Transport = o
	return o
}

func TestOneAccountsAnswerEndsOnlyThatAccount(t *testing.T) {
	const body = "[[organization]]\nhandle = 'mute'\n[[organization]]\nhandle = 'acme'\nposts = 100\n"
	complaint := func(words string) string { return `{"status":"error","msg":"` + words + `","data":null}` }
	for name, c := range map[string]struct {
		path   string
		status int
		body   string
		want   store.Stop
		calls  int64
	}{
		"not found":         {service.TimelinePath, 200, complaint("user not found"), store.UnknownAccount, 1},
		"suspended":         {service.TimelinePath, 200, complaint("User is suspended"), store.SuspendedAccount, 1},
		"an odd shape":      {service.TimelinePath, 200, `{"status":"success","data":{}}`, store.ShapeChanged, 1},
		"no profile":        {service.ProfilePath, 200, complaint("User Not Found"), store.UnknownAccount, 1},
		"a failing profile": {service.ProfilePath, 200, complaint("upstream timed out"), store.NoProfile, 8},
		"a refused profile": {service.ProfilePath, 400, `{"detail":"no"}`, store.NoProfile, 1},
	} {
		t.Run(name, func(t *testing.T) {
			inRig(t, simulator.Config{Latency: time.Second}, func(r *rig) {
				odd := r.override(c.path, "mute", c.status, c.body)
				run := r.collect(body).Run
				r.wantStop(run, "@mute", c.want)
				r.wantStop(run, "@acme", store.PostLimit)
				if run.State != store.Partial || odd.calls.Load() != c.calls {
					r.Errorf("%s after asking %d times, want %d", run.State, odd.calls.Load(), c.calls)
				}
			})
		})
	}
}

func (r *rig) files() map[string]string {
	files := map[string]string{}
	folder := os.DirFS(r.ws.Dir)
	err := fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		data, _ := fs.ReadFile(folder, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		r.Fatal(err)
	}
	return files
}

func TestCallThatCannotStartChangesNothing(t *testing.T) {
	body := chainOf("busy", 6)
	inRig(t, simulator.Config{Latency: time.Second}, func(r *rig) {
		r.kill(body, 3500*time.Millisecond, time.Second)
		before := r.files()
		for _, r.opts.Key = range []string{"", "sk-test-wrong"} {
			for _, r.opts.Fresh = range []bool{true, false} {
				_, err := r.try(r.Context(), body)
				if err == nil || !maps.Equal(r.files(), before) {
					r.Errorf("key %q, fresh %t: the workspace changed, or no error came: %v", r.opts.Key, r.opts.Fresh, err)
				}
			}
		}
	})
}

func TestWrongBaseURLIsNamedAndLeavesTheRunToResume(t *testing.T) {
	body := chainOf("busy", 6)
	inRig(t, simulator.Config{}, func(r *rig) {
		cut := r.stopped(body, 900)
		right := r.opts
		r.opts.BaseURL += "/v2"
		r.override("/v2", "", http.StatusNotFound, `{"detail":"Not Found"}`)
		_, err := r.try(r.Context(), body)
		if err == nil || !strings.Contains(err.Error(), store.WrongPath.Reason()) {
			r.Errorf("got %v", err)
		}
		r.opts = right
		if result := r.collect(body); result.Action != archive.Resumed || result.Run.ID != cut.ID {
			r.Errorf("the run was %s", result.Action)
		}
	})
}
