package pipeline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// Imports keep no quoted posts, so this run is collected.
func TestVerifyFindsLeaksOfQuotedPosts(t *testing.T) {
	r := newForgetRig(t, strings.Replace(forgetStudy, "days = 3", "days = 28", 1), 40, nil)
	run := r.runNextDay()
	var pages strings.Builder
	var quoted []gjson.Result
	for _, page := range r.log(run).Pages() {
		body, err := run.ReadPage(page)
		r.must(err)
		pages.Write(body)
		quoted = append(quoted, gjson.GetBytes(body, "tweets.#.quoted_tweet").Array()...)
	}
	for _, key := range []string{"id", "quoted_tweet.id"} {
		at := slices.IndexFunc(quoted, func(post gjson.Result) bool {
			trace := post.Get(key).Str
			return trace != "" && strings.Count(pages.String(), trace) == strings.Count(post.Raw, trace)
		})
		if at < 0 {
			t.Fatalf("no quoted post's %s is found only there", key)
		}
		brief := filepath.Join(r.Dir, "brief.md")
		r.must(os.WriteFile(brief, []byte("see "+quoted[at].Get(key).Str), 0o600))
		verified, err := r.Verify(t.Context(), run.Dir, brief)
		if r.must(err); !verified.Leaks() {
			t.Errorf("the quoted post's %s passed", key)
		}
	}
}
