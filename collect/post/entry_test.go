package post_test

import (
	"slices"
	"testing"
	"time"

	"xstudy/collect/post"
)

var noon = time.Date(2026, 8, 10, 12, 0, 0, 0, time.UTC).Unix()

// single decodes a post with the given keys.
func single(t *testing.T, keys string) post.Post {
	t.Helper()
	object, err := new(post.Decoder).Object([]byte("{" + keys + "}"))
	if err != nil || len(object.Posts) != 1 {
		t.Fatalf("%s: got %+v, %v", keys, object, err)
	}
	return object.Posts[0]
}

func TestCounts(t *testing.T) {
	for value, want := range map[string]int64{
		`0`: 0, `12`: 12, `"12"`: 12, `100.0`: 100, `1e3`: 1000, `"1,234"`: 1234, `"1\u00a0234"`: 1234, `" 7 "`: 7,
		`null`: -1, `-3`: -1, `""`: -1, `"n/a"`: -1, `1.5`: -1, `"1.234"`: -1, `"1,23"`: -1, `{}`: -1, `18446744073709551615`: -1,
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
		`"2026-08-10T12:00:00.250Z"`: noon, `"2026-08-10T07:00:00-05:00"`: noon, `"2026-08-10T12:00:00"`: noon,
		`"2026-08-10 12:00:00 UTC"`: noon, `"2026-08-10 14:00:00 +0200"`: noon, `"2026-08-10T14:00:00\u002B02"`: noon,
		`"20260810T120000Z"`: noon, `"2026-08-10"`: noon - 12*3600,
		`1786363200`: noon, `"1786363200000"`: noon, `1786363200.5`: noon,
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
	const v2 = `"id":"5","created_at":"2026-08-10T12:00:00Z","author_id":"2",`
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
		v2 + `"text":"a","note_tweet":{"text":"ab"},"public_metrics":{"like_count":1,"reply_count":0}`: func(p *post.Post) {
			p.Author.ID, p.Text, p.Likes, p.Replies, p.Media = 2, "ab", 1, 0, post.NoMedia
		},
		v2 + `"text":"a","author":{"username":"h"},"referenced_tweets":[{"type":"retweeted","id":"4","text":"whole","author_id":"3"}]`: func(p *post.Post) {
			p.Author, p.Text, p.Repost, p.OriginalID, p.OriginalAuthor.ID = post.Author{ID: 2, Handle: "h"}, "whole", true, 4, 3
		},
		`"data":[{` + v2 + `"text":"a","referenced_tweets":[{"type":"retweeted","id":"4"}]}],"includes":{"users":[{"id":"2","username":"h"}],` +
			`"tweets":[{"id":"4","text":"whole","attachments":{"media_keys":["k"]}}]}`: func(p *post.Post) {
			p.Author, p.Text, p.Repost, p.OriginalID, p.Media = post.Author{ID: 2, Handle: "h"}, "whole", true, 4, post.HasMedia
		},
	} {
		want := post.Post{ID: 5, Time: noon, Text: "a", Likes: -1, Views: -1, Reposts: -1, Replies: -1}
		change(&want)
		if got := single(t, keys); got != want {
			t.Errorf("%s:\n got %+v\nwant %+v", keys, got, want)
		}
	}
}

func TestObjectsThatGiveNoPost(t *testing.T) {
	for body, want := range map[string]struct {
		kind  post.Kind
		flaws int
	}{
		`{"id":2.1e18,"text":"a"}`:                                   {post.Single, 1},
		`{"id":"2.10204E+18","text":"a","likeCount":1}`:              {post.Single, 1},
		`{"id":2102038470456246272.0,"text":"a","likeCount":1}`:      {post.Single, 1},
		`{"id":"5","text":"a","likeCount":1}`:                        {post.Single, 1},
		`{"id":"5","likeCount":1,"createdAt":1786363200}`:            {post.Single, 1},
		`{"id":1380242611780000000,"text":"a","favorite_count":0}`:   {post.Single, 1},
		`{"type":"mock_tweet","id":-1,"text":"a"}`:                   {post.Single, 0},
		`{"id":"","text":""}`:                                        {post.Single, 0},
		`{"id":"5","userName":"h","createdAt":1786363200}`:           {post.Other, 0},
		`{"id":1,"text":"buy milk","created_at":"2026-08-10"}`:       {post.Other, 0},
		`{"path":"/search","error":"timeout"}`:                       {post.Other, 0},
		`{"error":"timeout"}`:                                        {post.Failure, 0},
		`{"title":"Too Many Requests","detail":"wait","status":429}`: {post.Failure, 0},
		`{"meta":{"result_count":0}}`:                                {post.Listing, 0},
	} {
		got, err := new(post.Decoder).Object([]byte(body))
		if err != nil || got.Kind != want.kind || len(got.Flaws) != want.flaws || len(got.Posts) > 0 || slices.Contains(got.Flaws, "") {
			t.Errorf("%s: got %+v, %v; want %+v", body, got, err, want)
		}
	}
}
