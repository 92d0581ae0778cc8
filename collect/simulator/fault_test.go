package simulator_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	sim "xstudy/collect/simulator"
)

func onCall(n int, kind sim.FaultKind) func(sim.Call) sim.Fault {
	return func(call sim.Call) sim.Fault {
		if call.N == n {
			return sim.Fault{Kind: kind}
		}
		return sim.Fault{}
	}
}

func TestFaultsOverBothTransports(t *testing.T) {
	for kind, want := range map[sim.FaultKind]struct {
		status  int
		holds   string
		broken  bool
		credits int64
	}{
		sim.BadRequest:     {400, `"detail"`, false, 15},
		sim.NoCredits:      {402, `"error":"Unauthorized"`, false, 0},
		sim.TooMany:        {429, `"message"`, false, 0},
		sim.ServerError:    {500, `"error"`, false, 15},
		sim.GatewayHTML:    {502, "<html>", false, 15},
		sim.ErrorIn200:     {200, `"data":null`, false, 15},
		sim.HTMLIn200:      {200, "<html>", false, 15},
		sim.CutOff:         {200, `{"tweets":[{`, true, 300},
		sim.Reset:          {0, "", true, 15},
		sim.EndlessBody:    {200, strings.Repeat("and on ", 100_000), false, 15},
		sim.EmptyForever:   {200, `[],"has_next_page":true`, false, 15},
		sim.Stray:          {200, "+0000 2025", false, 300},
		sim.NoTweetsKey:    {200, `{"results":[{`, false, 300},
		sim.NoIDs:          {200, `"tweet","text"`, false, 300},
		sim.EchoKey:        {200, key, false, 300},
		sim.EchoKeyInError: {400, key, false, 15},
		sim.Redirect:       {302, "", false, 15},
	} {
		s := start(100, sim.Config{BillErrors: true, Fault: func(sim.Call) sim.Fault { return sim.Fault{Kind: kind} }})
		server := httptest.NewServer(s)
		for _, client := range []*http.Client{server.Client(), {Transport: s}} {
			r, err := send(client, server.URL+search(oneDay, "Latest"), key)
			if r.status != want.status || !strings.Contains(r.raw, want.holds) || (err != nil) != want.broken {
				t.Errorf("fault %d: got %d, %.80q, %v", kind, r.status, r.raw, err)
			}
		}
		server.Close()
		equal(t, "bill", s.Bill(), 2*want.credits)
	}
}

func TestPagingFaultsRepeatPostsAndLoseNone(t *testing.T) {
	for kind, extra := range map[sim.FaultKind]int{
		sim.RepeatPage: 20, sim.SameCursor: 20, sim.CursorCycle: 40, sim.EmptyForever: 0, sim.Stray: 1,
	} {
		s := start(100, sim.Config{Fault: onCall(3, kind)})
		posts, _ := follow(t, s, search(oneDay, "Latest"))
		calls := s.Calls()
		equal(t, "posts", len(posts), len(s.Truth("cats OR dogs", day, day.AddDate(0, 0, 1)))+extra)
		equal(t, "same cursor", calls[3].Cursor == calls[2].Cursor, kind == sim.SameCursor)
		equal(t, "earlier cursor", calls[3].Cursor == calls[1].Cursor, kind == sim.CursorCycle)
		equal(t, "cursor needs encoding", url.QueryEscape(calls[3].Cursor) != calls[3].Cursor, true)
	}
}

func TestStallIsBilledAndEndsWithTheRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(100, sim.Config{Latency: time.Second, Fault: onCall(1, sim.Stall)})
		client := &http.Client{Transport: s, Timeout: time.Minute}
		_, err := send(client, "http://localhost"+search(oneDay, "Latest"), key)
		equal(t, "failed", err != nil, true)
		equal(t, "wait", time.Since(s.Calls()[0].At), time.Minute)
		equal(t, "bill", s.Bill(), 300)
	})
}
