package simulator_test

import (
	"encoding/json/v2"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"testing"
	"time"

	sim "xstudy/collect/simulator"
)

const (
	key          = "made-up-key"
	searchPath   = "/twitter/tweet/advanced_search?"
	timelinePath = "/twitter/user/last_tweets?userName="
)

var (
	now = time.Date(2026, 6, 15, 0, 0, 0, 0, time.UTC)
	day = now.AddDate(0, 0, -5)
)

func start(perDay float64, config sim.Config) *sim.Service {
	config.Key = key
	config.Now = func() time.Time { return now }
	if config.Rate == 0 && !config.Free {
		config.Rate = -1
	}
	return sim.New(sim.World{
		Seed:   1,
		Topics: []sim.Topic{{Query: "cats OR dogs", PerDay: perDay, Cycle: 0.5, Subject: "cats"}},
		Accounts: []sim.Account{
			{Handle: "Zoo", PerDay: 0.5},
			{Handle: "gone", PerDay: 1, State: sim.Suspended},
			{Handle: "shy", PerDay: 1, State: sim.Protected},
		},
	}, config)
}

type tweet struct {
	ID, CreatedAt string
	IsReply       bool
	Reposted      *tweet `json:"retweeted_tweet"`
}

type reply struct {
	status int
	raw    string
	Tweets []tweet
	Data   struct {
		Tweets []tweet
		Pin    *tweet `json:"pin_tweet"`
	}
	More   bool   `json:"has_next_page"`
	Cursor string `json:"next_cursor"`
}

func send(client *http.Client, address, key string) (reply, error) {
	request, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return reply{}, err
	}
	request.Header.Set("X-API-Key", key)
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	raw, err := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	r := reply{status: response.StatusCode, raw: string(raw)}
	_ = json.Unmarshal(raw, &r, json.MatchCaseInsensitiveNames(true)) // Some faults are not JSON.
	return r, err
}

func get(t testing.TB, s *sim.Service, path string) reply {
	t.Helper()
	r, err := send(&http.Client{Transport: s}, "http://localhost"+path, key)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func search(query, order string) string {
	return searchPath + url.Values{"query": {query}, "queryType": {order}}.Encode()
}

func between(from, to time.Time) string {
	return fmt.Sprintf("(cats OR dogs) since_time:%d until_time:%d", from.Unix(), to.Unix())
}

var oneDay = between(day, day.AddDate(0, 0, 1))

// follow reads a chain to its end.
func follow(t testing.TB, s *sim.Service, path string) (posts []tweet, last reply) {
	t.Helper()
	for last.More = true; last.More; {
		last = get(t, s, path+"&cursor="+url.QueryEscape(last.Cursor))
		posts = append(append(posts, last.Tweets...), last.Data.Tweets...)
	}
	return posts, last
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func within(t *testing.T, what string, got, low, high float64) {
	t.Helper()
	if !(got >= low && got <= high) {
		t.Errorf("%s: got %v, want %v to %v", what, got, low, high)
	}
}
