package analyze_test

import (
	"encoding/json/v2"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"xstudy/analyze"
	"xstudy/analyze/summary"
	"xstudy/classify"
	"xstudy/collect/importer"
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
	ID     int    `json:"id,string,omitzero"`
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

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// studyText is the study file, with head among its top-level keys.
func studyText(head string) string {
	return "name = 'test'\nquestion = 'What?'\ntags.cost.keywords = ['cost']\n" + head + searches
}

func imported(t *testing.T, head string, files ...file) (store.Workspace, *store.Run) {
	t.Helper()
	study, err := queries.Parse("test.toml", []byte(studyText(head)))
	check(t, err)
	ws := store.Workspace{Dir: t.TempDir(), Volatile: true}
	var sources []importer.Input
	for i, f := range files {
		data, err := json.Marshal(f.posts)
		check(t, err)
		sources = append(sources, importer.Input{Sample: f.sample, Path: filepath.Join(ws.Dir, fmt.Sprint(i, ".json"))})
		check(t, os.WriteFile(sources[i].Path, data, 0o600))
	}
	unlock, err := ws.Lock(study.Name)
	check(t, err)
	t.Cleanup(unlock)
	found, err := importer.Import(t.Context(), ws, importer.Request{Study: study, Inputs: sources, Now: noon})
	check(t, err)
	return ws, found.Run
}

// report classifies and analyzes a run, and returns the stored summary and the memo.
func report(t *testing.T, ws store.Workspace, run *store.Run, study *queries.Study) (*summary.Summary, string) {
	t.Helper()
	_, err := classify.Classify(t.Context(), run, study)
	check(t, err)
	result, err := analyze.Analyze(ws, run)
	check(t, err)
	s, err := summary.Load(filepath.Dir(result.Memo))
	check(t, err)
	memo, err := os.ReadFile(result.Memo)
	check(t, err)
	return s, string(memo)
}

func analyzed(t *testing.T, head string, files ...file) (*summary.Summary, string) {
	t.Helper()
	ws, run := imported(t, head, files...)
	study, err := run.LoadStudy()
	check(t, err)
	return report(t, ws, run, study)
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
