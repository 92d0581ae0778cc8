package analyze_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"xstudy/analyze"
	"xstudy/analyze/summary"
	"xstudy/classify"
	"xstudy/collect"
	"xstudy/collect/store"
	"xstudy/queries"
)

var noon = time.Date(2026, 5, 20, 12, 0, 0, 0, time.UTC)

// A saved is a post as a script would save it. What is nil or empty is left out.
type saved struct {
	ID       int          `json:"id,string"`
	Text     string       `json:"text"`
	Time     time.Time    `json:"createdAt"`
	Language string       `json:"lang,omitempty"`
	Likes    *int         `json:"likeCount,omitzero"`
	Views    *int         `json:"viewCount,omitzero"`
	Author   *savedAuthor `json:"author,omitzero"`
	Original *saved       `json:"retweeted_tweet,omitzero"`
}

type savedAuthor struct {
	ID     int    `json:"id,string,omitempty"`
	Handle string `json:"userName"`
}

func by(author int) *savedAuthor { return &savedAuthor{7_000_000 + author, fmt.Sprint("zed_", author)} }

// posts makes English posts numbered from..to-1, an hour apart and newest first. Post n has n likes and its own author.
func posts(from, to int, edit func(n int, p *saved)) []saved {
	var list []saved
	for n := from; n < to; n++ {
		p := saved{ID: 900_000_000 + n, Text: "hello", Time: noon.Add(-time.Duration(n) * time.Hour), Language: "en", Likes: new(n), Views: new(100 * n), Author: by(n)}
		if edit != nil {
			edit(n, &p)
		}
		list = append(list, p)
	}
	return list
}

// onCost tags the posts from..to-1.
func onCost(from, to int) func(int, *saved) {
	return func(n int, p *saved) {
		if from <= n && n < to {
			p.Text = "cost"
		}
	}
}

const searches = `
[[search]]
name = "a"
query = "apples"
latest_pages = 1
[[search]]
name = "b"
query = "pears"
latest_pages = 1
[[search]]
name = "one"
query = "from:somebody"
latest_pages = 1
[[organization]]
handle = "acme"
[[ratio]]
of = "a"
to = "b"
`

// A file is a list of posts for a sample.
type file struct {
	sample string
	posts  []saved
}

// analyzed imports the files and returns the stored summary and the memo. head holds the study's top-level keys.
func analyzed(t *testing.T, head string, files ...file) (*summary.Summary, string) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	study, err := queries.Parse("test.toml", []byte("name = 'test'\nquestion = 'What?'\ntags.cost.keywords = ['cost']\n"+head+searches))
	check(err)
	ws := store.Workspace{Dir: t.TempDir(), Volatile: true}
	var sources []collect.Input
	for i, f := range files {
		data, err := json.Marshal(f.posts)
		check(err)
		sources = append(sources, collect.Input{Sample: f.sample, Path: filepath.Join(ws.Dir, fmt.Sprint(i, ".json"))})
		check(os.WriteFile(sources[i].Path, data, 0o600))
	}
	unlock, err := ws.Lock(study.Name)
	check(err)
	defer unlock()
	imported, err := collect.Import(t.Context(), ws, study, sources, noon)
	check(err)
	_, err = classify.Classify(t.Context(), imported.Run, study)
	check(err)
	result, err := analyze.Analyze(ws, imported.Run)
	check(err)
	s, err := summary.Load(filepath.Dir(result.Memo))
	check(err)
	memo, err := os.ReadFile(result.Memo)
	check(err)
	return s, string(memo)
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
