package post_test

import (
	"strings"
	"testing"
	"time"

	"xstudy/collect/post"
)

var noon = time.Date(2026, 8, 10, 12, 0, 0, 0, time.UTC).Unix()

// single decodes a post with the given keys.
func single(t *testing.T, keys string) post.Post {
	t.Helper()
	page, err := post.DecodePage([]byte(`{"tweets":[{` + keys + `}]}`))
	if err != nil || len(page.Posts) != 1 {
		t.Fatalf("%s: got %+v, %v", keys, page, err)
	}
	return page.Posts[0]
}

func TestCounts(t *testing.T) {
	for value, want := range map[string]int64{
		`0`: 0, `12`: 12, `"12"`: 12, `" 7 "`: 7,
		`null`: -1, `-3`: -1, `""`: -1, `"n/a"`: -1, `1.5`: -1, `{}`: -1, `18446744073709551615`: -1,
	} {
		if got := single(t, `"id":1,"text":"","createdAt":1786363200,"viewCount":`+value).Views; got != want {
			t.Errorf("%s: got %d, want %d", value, got, want)
		}
	}
}

func TestTimes(t *testing.T) {
	// This id was made at 2021-04-08T19:34:16Z.
	const id = `"id":1380242611780000000,"text":"","createdAt":`
	fromID := time.Date(2021, 4, 8, 19, 34, 16, 0, time.UTC).Unix()
	for value, want := range map[string]int64{
		`"Mon Aug 10 12:00:00 +0000 2026"`: noon, `"Mon Aug 10 21:00:00 +0900 2026"`: noon,
		`"2026-08-10T12:00:00.250Z"`: noon, `"2026-08-10T07:00:00-05:00"`: noon, `1786363200`: noon,
		`null`: fromID, `"10/08/2026"`: fromID, `"1970-01-01T00:00:00Z"`: fromID, `"2101-01-01T00:00:00Z"`: fromID,
		`"Mon Feb 30 12:00:00 +0000 2026"`: fromID, `"2021-04-08"`: fromID,
	} {
		if got := single(t, id+value).Time; got != want {
			t.Errorf("%s: got %d, want %d", value, got, want)
		}
	}
}

func TestVocabularies(t *testing.T) {
	const service = `"id":"5","createdAt":"2026-08-10T12:00:00Z",`
	for keys, change := range map[string]func(*post.Post){
		service + `"text":"a","author":"x","media":3`:                                                 func(*post.Post) {},
		service + `"text":"a\ud83d b\ud83d\n` + "\xff c\"":                                            func(p *post.Post) { p.Text = "a\ufffd b\ufffd\n\ufffd c" },
		service + `"text":"a","lang":"IW"`:                                                            func(p *post.Post) { p.Language = "he" },
		service + `"text":"a","lang":"qme"`:                                                           func(p *post.Post) { p.Language = "und" },
		service + `"text":"a","article":{"title":"b","preview_text":"c"},"quoted_tweet":{"text":"d"}`: func(p *post.Post) { p.Text = "a\nb\nc" },
		service + `"text":"a","extendedEntities":{},"retweeted_tweet":{}`:                             func(p *post.Post) { p.Media = post.NoMedia },
		service + `"text":"a","extendedEntities":{"media":[{"type":"photo"}]}`:                        func(p *post.Post) { p.Media = post.HasMedia },
		service + `"text":"RT @o: w…","retweeted_tweet":{"id":"4","text":"whole","author":{"id":3,"userName":"o"}}`: func(p *post.Post) {
			p.Text, p.Repost, p.OriginalID, p.OriginalAuthor = "whole", true, 4, post.Author{ID: 3, Handle: "o"}
		},
		service + `"text":"a","authorUserName":"h","retweetedTweetId":"4"`: func(p *post.Post) {
			p.Author.Handle, p.Language, p.Media, p.Repost, p.OriginalID = "h", "und", post.NoMedia, true, 4
		},
		service + `"text":"a","fullText":"ab","isRetweet":true,"media":["x"]`: func(p *post.Post) {
			p.Text, p.Repost, p.Media = "ab", true, post.HasMedia
		},
		service + `"text":"a","isReply":false,"inReplyToId":""`: func(p *post.Post) { p.Reply = post.NotReply },
		service + `"text":"a","inReplyToId":"4"`:                func(p *post.Post) { p.Reply = post.IsReply },
	} {
		want := post.Post{ID: 5, Time: noon, Text: "a", Likes: -1, Views: -1, Reposts: -1, Replies: -1}
		change(&want)
		if got := single(t, keys); got != want {
			t.Errorf("%s:\n got %+v\nwant %+v", keys, got, want)
		}
	}
}

func TestSavedTakesOnlyWhatItReadsInFull(t *testing.T) {
	const whole = `{"id":"5","text":"a","createdAt":1786363200,"lang":"en","author":{"id":"2"},` +
		`"likeCount":1,"retweetCount":0,"replyCount":0,"viewCount":null}`
	for body, want := range map[string]bool{
		whole: true,
		`{"tweets":[` + whole + `],"has_next_page":false}`: true,
		`{"tweets":[],"has_next_page":false}`:              true,
		`{"tweets":[` + whole + `],"more":[]}`:             false,
		strings.Replace(whole, "viewCount", "views", 1):    false,
		strings.Replace(whole, `:1,`, `:"1.2K",`, 1):       false,
		strings.Replace(whole, `"2"`, `"f3a9"`, 1):         false,
		strings.Replace(whole, `"5"`, `2.1e18`, 1):         false,
		strings.Replace(whole, `"a"`, `"RT @b: a"`, 1):     false,
	} {
		if _, got, err := new(post.Decoder).Saved([]byte(body)); err != nil || got != want {
			t.Errorf("%s: got %v, %v", body, got, err)
		}
	}
}
