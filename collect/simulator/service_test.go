package simulator_test

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	sim "xstudy/collect/simulator"
)

func TestLatestGivesTheTruthThenAnEmptyBilledPage(t *testing.T) {
	s := start(300, sim.Config{ShortPages: 0.3})
	posts, last := follow(t, s, search(oneDay, "Latest"))
	truth := s.Truth("cats OR dogs", day, day.AddDate(0, 0, 1))
	if len(posts) != len(truth) || len(posts) < 250 {
		t.Fatalf("got %d posts of %d", len(posts), len(truth))
	}
	for i, p := range truth {
		equal(t, "id", posts[i].ID, strconv.FormatUint(p.ID, 10))
		equal(t, "time", posts[i].CreatedAt, time.UnixMilli(int64(p.ID>>22)+1288834974657).UTC().Format(time.RubyDate))
		equal(t, "newest first", i == 0 || p.ID < truth[i-1].ID, true)
	}
	equal(t, "last page", strings.HasPrefix(last.raw, `{"tweets":[],"has_next_page":false`), true)
	equal(t, "bill", s.Bill(), int64(15*len(posts)+15))
	equal(t, "short pages", len(s.Calls()) > len(posts)/20+2, true)
}

func TestQueries(t *testing.T) {
	s := start(100, sim.Config{Padding: true})
	first := get(t, s, search(oneDay, "Latest"))
	within(t, "bytes a post", float64(len(first.raw))/20, 4000, 6500)
	equal(t, "512 bytes", len(get(t, s, search(oneDay+strings.Repeat(" ", 512-len(oneDay)), "Latest")).Tweets), 20)
	equal(t, "513 bytes", len(get(t, s, search(oneDay+strings.Repeat(" ", 513-len(oneDay)), "Latest")).Tweets), 0)
	equal(t, "unencoded cursor", get(t, s, search(oneDay, "Latest")+"&cursor="+first.Cursor).status, 400)
	equal(t, "unknown order", get(t, s, search(oneDay, "Best")).status, 422)
	bare := strings.NewReplacer("(", "", ")", "").Replace(oneDay)
	equal(t, "a bare OR escapes its bounds", get(t, s, search(bare, "Latest")).Tweets[0].ID > first.Tweets[0].ID, true)

	truth := s.Truth("cats OR dogs", day, day.AddDate(0, 0, 1))
	posts, _ := follow(t, s, search(between(truth[9].Time, truth[2].Time), "Latest"))
	equal(t, "since included, until excluded", len(posts), 7)

	top := get(t, s, search(oneDay, "Top")).Tweets
	newestFirst := func(a, b tweet) int { return strings.Compare(b.ID, a.ID) }
	equal(t, "Top is by time", slices.IsSortedFunc(top, newestFirst), false)
	slices.SortStableFunc(truth, func(a, b sim.Post) int { return int(b.Likes - a.Likes) })
	for _, p := range truth[:10] {
		id := strconv.FormatUint(p.ID, 10)
		equal(t, "in Top", slices.ContainsFunc(top, func(w tweet) bool { return w.ID == id }), true)
	}
}

func TestLosses(t *testing.T) {
	count := func(s *sim.Service, query string) int {
		posts, _ := follow(t, s, search(query, "Latest"))
		return len(posts)
	}
	s := start(1700, sim.Config{WideLoss: true})
	all, hourly := len(s.Truth("cats OR dogs", day, day.AddDate(0, 0, 1))), 0
	for hour := range time.Duration(24) {
		hourly += count(s, between(day.Add(hour*time.Hour), day.Add((hour+1)*time.Hour)))
	}
	equal(t, "by the hour", hourly, all)
	within(t, "in one query", float64(count(s, oneDay))/float64(all), 0.62, 0.71)
	equal(t, "depth limit", count(start(300, sim.Config{DepthLimit: 50}), oneDay), 50)
	equal(t, "blackout", count(start(300, sim.Config{Blackout: day.Before}), oneDay), 0)
	within(t, "a year of a sparse topic", float64(count(start(0.1, sim.Config{}), "cats OR dogs")), 18, 60)
}

func TestAccounts(t *testing.T) {
	s := start(1, sim.Config{})
	posts, last := follow(t, s, timelinePath+"zoo")
	isRepost, isReply := func(p tweet) bool { return p.Reposted != nil }, func(p tweet) bool { return p.IsReply }
	equal(t, "posts", len(posts), len(s.Truth("@Zoo", now.AddDate(0, 0, -365), now)))
	equal(t, "reposts, no replies", slices.ContainsFunc(posts, isRepost) && !slices.ContainsFunc(posts, isReply), true)
	equal(t, "a cursor after the end", last.Cursor != "", true)
	equal(t, "pin", get(t, s, timelinePath+"zoo").Data.Pin != nil, true)
	posts, _ = follow(t, s, search("from:zoo", "Latest"))
	equal(t, "replies, no reposts", slices.ContainsFunc(posts, isReply) && !slices.ContainsFunc(posts, isRepost), true)
	for handle, sign := range map[string]string{
		"nobody": `"status":"error"`, "gone": `"unavailable":true`, "shy": `"protected":true`,
	} {
		before := s.Bill()
		equal(t, handle+" is silent", strings.Contains(get(t, s, timelinePath+handle).raw, `"tweets":[]`), true)
		equal(t, handle+" is named", strings.Contains(get(t, s, "/twitter/user/info?userName="+handle).raw, sign), true)
		equal(t, "bill", s.Bill()-before, 15+18)
	}
}

func TestKeyRateAndBalance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(100, sim.Config{Free: true, Balance: 500})
		for key, status := range map[string]int{"": 403, "wrong": 401} {
			r, _ := send(&http.Client{Transport: s}, "http://localhost/oapi/my/info", key)
			equal(t, "key "+key, r.status, status)
		}
		for _, step := range []struct{ wait, status int }{{0, 200}, {4, 429}, {1, 200}, {5, 402}} {
			time.Sleep(time.Duration(step.wait) * time.Second)
			equal(t, "status", get(t, s, search(oneDay, "Latest")).status, step.status)
		}
		time.Sleep(22 * time.Second)
		equal(t, "lagging balance", get(t, s, "/oapi/my/info").raw, `{"recharge_credits":0,"total_bonus_credits":200}`)
		equal(t, "bill", s.Bill(), 600)
	})
}
