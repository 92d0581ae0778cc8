package main

import (
	"encoding/json/v2"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/simulator"
)

// The world has a copy campaign on 12 August 2026.
const digestedStudy = `name = "teams"
question = "Is it growing?"
[[search]]
name = "teams"
query = '"agent teams" claude -filter:retweets'
days = 28
pages_per_day = 12
`

func TestADigestIsToldOnceAndAFailedDeliveryIsSentAgain(t *testing.T) {
	t.Parallel()
	statuses := make(chan int, 3)
	bodies := make(chan string, 3)
	for _, status := range []int{http.StatusServiceUnavailable, http.StatusOK, http.StatusOK} {
		statuses <- status
	}
	webhook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		bodies <- string(body)
		w.WriteHeader(<-statuses)
	}))
	defer webhook.Close()
	s := newShell(t)
	s.serve(simulator.AgentTeams(1), simulator.Config{})
	s.env = append(s.env, "XSTUDY_WEBHOOK_URL="+webhook.URL+"/hush")
	s.write("teams.toml", digestedStudy)
	// The trend that this leaves is out of date once more days are collected.
	s.run(0, "run", "teams.toml", "--rate", "1000", "--as-of", "2026-08-10")
	s.run(0, "collect", "teams.toml", "--rate", "1000", "--as-of", "2026-08-17")

	note, complaint := s.run(1, "digest", "teams.toml")
	if !strings.Contains(note, "12 August 2026") || !strings.Contains(complaint, "503") ||
		strings.Contains(complaint, "hush") {
		t.Fatalf("the first digest printed %q and %q", note, complaint)
	}
	<-bodies

	s.check(os.RemoveAll(filepath.Join(s.dir, "data")))
	out, _ := s.run(0, "digest", "teams.toml", "--json")
	var second pipeline.Digested
	s.check(json.Unmarshal([]byte(out), &second))
	if second.Text != "" || second.Sent == 0 || !strings.Contains(<-bodies, "12 August 2026") {
		t.Errorf("the second digest should only deliver the first, and gave %+v", second)
	}

	note, complaint = s.run(0, "digest", "teams.toml")
	if note+complaint != "" || len(bodies) > 0 {
		t.Errorf("with nothing new it printed %q and %q, and posted %d times", note, complaint, len(bodies))
	}
	for name, content := range s.files(s.dir) {
		if strings.Contains(content, "hush") {
			t.Errorf("%s holds the webhook's address", name)
		}
	}
}
