package post_test

import (
	"bytes"
	"encoding/json/jsontext"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"xstudy/collect/post"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomPost(r *rand.Rand) post.Post {
	count := func() int64 { return pick(r, post.Unknown, 0, r.Int64N(1000), math.MaxInt64) }
	author := func() post.Author {
		return post.Author{ID: pick(r, 0, r.Uint64()), Handle: pick(r, "", "Some_One", `"`)}
	}
	p := post.Post{
		ID: pick(r, 1, r.Uint64()|1, math.MaxUint64), Time: 1136073600 + r.Int64N(2_997_907_200), Author: author(),
		Language: pick(r, "", "und", "en", "zh"), Likes: count(), Views: count(), Reposts: count(), Replies: count(),
		Media: pick(r, post.MediaUnknown, post.NoMedia, post.HasMedia), List: pick(r, 0, r.Uint64N(1<<32)),
		Reply: pick(r, post.ReplyUnknown, post.NotReply, post.IsReply),
	}
	for range r.IntN(8) {
		p.Text += pick(r, "word ", "<&>", "&amp;", "\"\\", "\x00\n\t", "\u2028", "🔥", "日本語", "\ufffd", `\ud83d`)
	}
	if p.Repost = r.IntN(3) == 0; p.Repost {
		p.OriginalID, p.OriginalAuthor = pick(r, 0, r.Uint64()), author()
	}
	return p
}

func TestStoredPagesGiveBackTheSamePosts(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		posts := make([]post.Post, r.IntN(100))
		for i := range posts {
			posts[i] = randomPost(r)
		}
		stored, err := post.AppendPage([]byte("kept"), posts)
		body, kept := bytes.CutPrefix(stored, []byte("kept"))
		if err != nil || !kept || !jsontext.Value(body).IsValid() || bytes.Contains(body, []byte(`\u003c`)) {
			t.Fatalf("stored as %s, %v", stored, err)
		}
		if page, err := post.DecodePage(body); err != nil || !slices.Equal(page.Posts, posts) {
			t.Fatalf("%s:\n got %+v, %v\nwant %+v", body, page.Posts, err, posts)
		}
	}
}

func TestAppendPageRefusesWhatWouldNotReadBack(t *testing.T) {
	for _, p := range []post.Post{{Time: noon}, {ID: 1}} {
		if _, err := post.AppendPage(nil, []post.Post{p}); err == nil {
			t.Errorf("stored %+v", p)
		}
	}
}
