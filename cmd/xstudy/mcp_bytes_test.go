package main

import (
	"cmp"
	"encoding/json/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"xstudy/collect/simulator"
)

// A compactPost has the fields that the vendor's MCP server keeps.
type compactPost struct {
	ID         string `json:"id"`
	Text       string `json:"text"`
	CreatedAt  string `json:"createdAt"`
	URL        string `json:"url"`
	Author     string `json:"authorUserName"`
	Likes      int64  `json:"likeCount"`
	Reposts    int64  `json:"retweetCount"`
	Replies    int64  `json:"replyCount"`
	Quotes     int64  `json:"quoteCount"`
	Views      int64  `json:"viewCount"`
	Language   string `json:"lang,omitempty"`
	HasMedia   bool   `json:"hasMedia,omitzero"`
	MediaCount int64  `json:"mediaCount,omitzero"`
	Reposted   string `json:"retweetedTweetId,omitempty"`
	Quoted     string `json:"quotedTweetId,omitempty"`
}

// compactPage counts in the vendor's favour: only the text block, with no indentation and no escapes for HTML.
func compactPage(body string) (size, posts int) {
	var tweets []compactPost
	for _, p := range gjson.Parse(cmp.Or(gjson.Get(body, "tweets").Raw, gjson.Get(body, "data.tweets").Raw)).Array() {
		media := p.Get("extendedEntities.media.#").Int()
		tweets = append(tweets, compactPost{
			p.Get("id").Str, p.Get("text").Str, p.Get("createdAt").Str, p.Get("url").Str, p.Get("author.userName").Str,
			p.Get("likeCount").Int(), p.Get("retweetCount").Int(), p.Get("replyCount").Int(), p.Get("quoteCount").Int(), p.Get("viewCount").Int(),
			strings.TrimPrefix(p.Get("lang").Str, "und"), media > 0, media, p.Get("retweeted_tweet.id").Str, p.Get("quoted_tweet.id").Str,
		})
	}
	text, _ := json.Marshal(struct {
		Tweets []compactPost `json:"tweets"`
		More   bool          `json:"has_next_page"`
		Cursor string        `json:"next_cursor,omitempty"`
	}{tweets, gjson.Get(body, "has_next_page").Bool(), gjson.Get(body, "next_cursor").Str})
	return len(text), len(tweets)
}

func TestMCPShowsFewerBytesThanCompactPages(t *testing.T) {
	a := newAgent(t, simulated(simulator.Config{}))
	run, _ := a.handOver()
	var vendor, posts int
	for _, body := range a.files(filepath.Join(run, "raw")) {
		size, n := compactPage(body)
		vendor, posts = vendor+size, posts+n
	}
	ours := int(a.shown.Load())
	t.Logf("%d posts: %d bytes in tool results, %d as the vendor's compact pages, %d times fewer", posts, ours, vendor, vendor/ours)
	if posts != 1300 || vendor < 50*ours {
		t.Error("want the study's 1,300 posts, and at least 50 times fewer bytes")
	}
}
