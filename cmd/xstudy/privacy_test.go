package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"xstudy/classify/table"
	"xstudy/collect/service"
	"xstudy/collect/simulator"
)

// Each § becomes a marker, and each # a long number.
const markedPost = `{"type": "§", "id": "%d", "url": "https://x.com/§/status/#", "text": "%s § @§ https://t.co/§", "fullText": "§", "source": "§",
"createdAt": %q, "lang": %q, "likeCount": %d, "viewCount": 9, "inReplyToId": "#", "inReplyToUsername": "§", "conversationId": "#", "§": "§",
"author": {"id": "#", "userName": "§", "name": "§", "location": "§", "profile_bio": {"description": "§"}},
"extendedEntities": {"media": [{"type": "§", "url": "§"}]}, "entities": {"hashtags": [{"text": "§"}]}, "card": {"name": "§"},
"article": {"title": "§", "preview_text": "§"}, %q: {"id": "#", "text": "§", "lang": "§", "author": {"id": "#", "userName": "§"}}}`

var marker = regexp.MustCompile(`(?i)zqx|77123\d{4}`)

func markedPage(random *rand.Rand) string {
	mark := func(text string) string {
		return regexp.MustCompile("[§#]").ReplaceAllStringFunc(text, func(sign string) string {
			if sign == "#" {
				return fmt.Sprint(771_230_000 + random.IntN(10_000))
			}
			return "zqx" + strings.Repeat("q", random.IntN(3)) + []string{"", "-a", "_7", " b"}[random.IntN(4)]
		})
	}
	var posts []string
	for i := range 20 {
		pick := func(options ...string) string { return options[random.IntN(len(options))] }
		at := time.Now().Add(-time.Duration(i+1) * time.Hour).Format(time.RFC3339)
		posts = append(posts, fmt.Sprintf(markedPost, 7_712_300_000+random.IntN(100_000), pick("cost", "other"), at, pick(append(slices.Repeat([]string{"en"}, 8), "§ §", "§§")...), random.IntN(50), pick("quoted_tweet", "retweeted_tweet", "quote")))
	}
	return mark(`{"msg": "§", "tweets": [` + strings.Join(posts, ",") + `], "has_next_page": true, "next_cursor": "§"}`)
}

func TestNoInputTextReachesWhatIsPublishedOrPrinted(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 9))
		s, pages := newShell(t), make(chan string, 3)
		for range cap(pages) {
			pages <- markedPage(random)
		}
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == service.AccountPath {
				fmt.Fprint(w, `{"recharge_credits": 900000}`)
				return
			}
			fmt.Fprint(w, <-pages)
		}))
		t.Cleanup(server.Close)
		s.env = append(s.env, "XSTUDY_BASE_URL="+server.URL)
		s.write("s.toml", "name = 's'\nquestion = 'What?'\nlanguage = 'en'\ntags.cost.keywords = ['cost']\n[[search]]\nname = 'a'\nquery = 'a'\nlatest_pages = 3\n")
		s.write("saved.json", markedPage(random)+markedPage(random)+"\n"+`{"error": "zqx", "message": "zqx"}`+"\n"+markedPage(random)[:2500])

		seen := map[string]string{}
		look := func(code int, args ...string) string {
			stdout, stderr := s.run(code, args...)
			seen[strings.Join(args, " ")] += stdout + stderr
			return stdout
		}
		for _, run := range []string{look(0, "collect", "s.toml"), look(3, "import", "s.toml", "saved.json")} {
			for _, verb := range []string{"classify", "analyze", "export", "verify", "label"} {
				look(0, verb, run)
				look(0, verb, run, "--json")
			}
			posts, err := table.Read(filepath.Join(run, "posts.parquet"))
			s.check(err)
			seen[run] = s.files(run)["posts.parquet"] + fmt.Sprint(posts.Languages, posts.Tags, posts.Origin.Labels)
			if shown, _ := s.run(0, "posts", run); !marker.MatchString(shown) || len(posts.Rows) < 40 {
				t.Fatalf("seed %d: the markers did not reach the run's %d posts", seed, len(posts.Rows))
			}
		}
		look(0, "trend", "s.toml")
		look(0, "status", "s.toml")
		maps.Copy(seen, s.files(filepath.Join(s.dir, "reports")))
		for where, content := range seen {
			if found := marker.FindString(strings.ReplaceAll(content, s.dir, "")); found != "" {
				t.Errorf("seed %d: %s holds %q", seed, where, found)
			}
		}
	}
}

func TestGitStagesNothingFromData(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	s := newShell(t)
	s.serve(simulator.AgentTeams(1), simulator.Config{})
	s.write("chain.toml", chainStudy)
	s.run(0, "run", "chain.toml", "--rate", "1000")
	var staged []byte
	for _, args := range []string{"init", "add -A", "ls-files"} {
		var err error
		staged, err = exec.Command("git", append([]string{"-C", s.dir}, strings.Fields(args)...)...).Output()
		s.check(err)
	}
	if strings.Contains(string(staged), "data/") || !strings.Contains(string(staged), "memo.md") {
		t.Errorf("staged:\n%s", staged)
	}
}

func TestOnePersonsSearchNamesNobody(t *testing.T) {
	s := newShell(t)
	s.serve(simulator.World{Seed: 1, Accounts: []simulator.Account{{Handle: "quillon_vey", PerDay: 5}}}, simulator.Config{})
	s.write("one.toml", "name = 'one'\nquestion = 'What does Quillon_Vey say?'\nlanguage = 'en'\ntags.cost.keywords = ['cost']\n"+
		"[[search]]\nname = 'a'\nquery = 'from:quillon_vey'\nlatest_pages = 4\ntop_pages = 2\n")
	memo, _ := s.run(0, "run", "one.toml", "--rate", "1000")
	for name, content := range s.files(filepath.Join(s.dir, "reports")) {
		if strings.Contains(strings.ToLower(content), "quillon") {
			t.Errorf("%s names the account", name)
		}
	}
	// Volume is all that is given: the rate, and its change.
	summary := s.files(filepath.Dir(memo))["summary.json"]
	latest := gjson.Get(summary, "searches.a.latest")
	ofVolume := strings.Count(latest.Get("per_day").Raw+latest.Get("change").Raw, `"value"`)
	if !latest.Get("per_day.value").Exists() || strings.Count(gjson.Get(summary, "searches").Raw, `"value"`) != ofVolume {
		t.Errorf("the summary gives more than volume:\n%s", summary)
	}
}

func TestPeriodsDoNotGiveBackWhatTheMemoWithholds(t *testing.T) {
	s := newShell(t)
	s.write("s.toml", "name = 's'\ntags.cost.keywords = ['cost']\ntags.speed.keywords = ['speed']\n"+
		"[[search]]\nname = 'a'\nquery = 'apples'\nlatest_pages = 1\ntop_pages = 1\n")
	sheet := func(name string, from, to int, text func(n int) string) {
		rows := "time,author,text\n"
		for n := from; n < to; n++ {
			posted := time.Date(2026, 3, 2, n%168, 0, 0, 0, time.UTC).Format(time.RFC3339)
			rows += fmt.Sprintf("%s,reader_%d,apples %s\n", posted, n, text(n))
		}
		s.write(name, rows)
	}
	sheet("latest.csv", 0, 168, func(n int) string { return []string{"cost", "speed", "ripe"}[n%3] })
	// Top adds one post on cost, and many on speed.
	sheet("top.csv", 168, 200, func(n int) string {
		if n == 168 {
			return "cost"
		}
		return []string{"speed", "ripe"}[n%2]
	})
	run, _ := s.run(0, "import", "s.toml", "a=latest.csv", "a.top=top.csv")
	s.run(0, "classify", run)
	memo, _ := s.run(0, "analyze", run)
	page, _ := s.run(0, "trend", "s.toml")
	if count := gjson.Get(s.files(filepath.Dir(memo))["summary.json"], "searches.a.tags.cost.count").Int(); count != 57 {
		t.Fatalf("the memo counts %d posts on cost, want 57", count)
	}
	periods := s.files(filepath.Dir(page))["periods.csv"]
	if regexp.MustCompile(`,cost,\d`).MatchString(periods) || !strings.Contains(periods, ",tag_posts,speed,56,") {
		t.Errorf("want speed's 56 posts, and no figure for cost:\n%s", periods)
	}
}
