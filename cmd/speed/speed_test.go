package main

import (
	"encoding/json/v2"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/montanaflynn/stats"
)

func smallBench(t *testing.T) *bench {
	const scale = 0.01
	return &bench{ctx: t.Context(), world: newWorld(scale), dir: t.TempDir(), address: "127.0.0.1:1"}
}

func TestPostsAreAsHeavyAsRealOnes(t *testing.T) {
	b := smallBench(t)
	for _, query := range []string{english, japanese} {
		w, err := b.window(query)
		if err != nil {
			t.Fatal(err)
		}
		paths, _ := filepath.Glob(filepath.Join(w.Data(studyName), "*", "raw", "*", "*.json"))
		var posts, size, text float64
		for _, path := range paths {
			body, _ := os.ReadFile(path)
			var page struct {
				Tweets []struct {
					Text string `json:"text"`
				} `json:"tweets"`
			}
			if err := json.Unmarshal(body, &page); err != nil {
				t.Fatal(err)
			}
			size += float64(len(body))
			for _, post := range page.Tweets {
				posts++
				text += float64(len(post.Text))
			}
		}
		if !(math.Abs(size/posts/4700-1) < 0.15 && math.Abs(text/posts/555-1) < 0.1) {
			t.Errorf("%s: a post has %.0f bytes and its text %.0f, want about 4700 and 555", query, size/posts, text/posts)
		}
	}
}

func TestAMemoThatDisagreesFails(t *testing.T) {
	b := smallBench(t)
	w := workspaceAt(t.TempDir())
	if err := b.replay(w, studyFile(2, eightTags, english), end); err != nil {
		t.Fatal(err)
	}
	truth := b.service(nil).Truth(english, end.AddDate(0, 0, -2), end)
	authors := map[uint64]bool{}
	var likes []float64
	for _, post := range truth {
		authors[post.AuthorID] = true
		likes = append(likes, float64(post.Likes))
	}
	median, _ := stats.Median(likes)
	right := figures{len(truth), len(authors), median}
	if err := right.checkMemo(w); err != nil {
		t.Error(err)
	}
	wrong := right
	wrong.Authors++
	if wrong.checkMemo(w) == nil {
		t.Error("one author more passed")
	}
}
