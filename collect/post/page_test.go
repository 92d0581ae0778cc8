package post_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"xstudy/collect/post"
)

const sound = `{"id":"7","text":"hello","createdAt":"Mon Aug 10 17:16:53 +0000 2026"}`

func TestPageShapes(t *testing.T) {
	type shape struct {
		posts, listed   int
		pinned, hasNext bool
		cursor          string
	}
	for body, want := range map[string]shape{
		`{"tweets":[P,P],"has_next_page":true,"next_cursor":"c"}`:                                          {2, 2, false, true, "c"},
		`{"tweets":[P],"next_cursor":"c"}`:                                                                 {1, 1, false, true, "c"},
		`{"tweets":[P,{"id":"x"}],"has_next_page":false,"next_cursor":null}`:                               {1, 2, false, false, ""},
		`{"status":"success","data":{"pin_tweet":P,"tweets":[P]},"has_next_page":false,"next_cursor":"c"}`: {1, 1, true, false, "c"},
		`{"status":"success","data":{"pin_tweet":null,"tweets":[]}}`:                                       {},
		`{"tweets":[]}`:   {},
		`{"tweets":null}`: {},
	} {
		page, err := post.DecodePage([]byte(strings.ReplaceAll(body, "P", sound)))
		if got := (shape{len(page.Posts), page.Listed, page.Pinned, page.HasNext, page.Cursor}); err != nil || got != want {
			t.Errorf("%s: got %+v, %v; want %+v", body, got, err, want)
		}
	}
}

func TestPageRefusals(t *testing.T) {
	for body, want := range map[string]error{
		``:                           post.ErrNotJSON,
		`<html>502</html>`:           post.ErrNotJSON,
		`{"tweets":[` + sound:        post.ErrNotJSON,
		`{"tweets":[]}{}`:            post.ErrNotJSON,
		strings.Repeat("[", 100_000): post.ErrNotJSON,
		`{}`:                         post.ErrShape,
		`null`:                       post.ErrShape,
		`[` + sound + `]`:            post.ErrShape,
		`[{"error":"x"}]`:            post.ErrShape,
		`{"tweets":"none"}`:          post.ErrShape,
		`{"tweets":[` + sound + `,1,{"id":2.1e18,"text":""}]}`: post.ErrShape,
	} {
		if _, err := post.DecodePage([]byte(body)); !errors.Is(err, want) {
			t.Errorf("%.60s: got %v, want %v", body, err, want)
		}
	}
}

func TestServiceErrors(t *testing.T) {
	for body, want := range map[string]string{
		`{"status":"error","msg":"user not found","data":null}`: "user not found",
		`{"status":"error","msg":"busy","tweets":[]}`:           "busy",
		`{"error":"Unauthorized","message":"no credits"}`:       "no credits",
		`{"detail":"query is required"}`:                        "query is required",
		`{"detail":[{"msg":"bad"}]}`:                            `[{"msg":"bad"}]`,
	} {
		_, err := post.DecodePage([]byte(body))
		if got, ok := errors.AsType[*post.ServiceError](err); !ok || got.Message != want {
			t.Errorf("%s: got %v, want %q", body, err, want)
		}
	}
}

func TestDecoderForgetsTheLastPage(t *testing.T) {
	rich := `{"id":"9","text":"x","createdAt":1786382213,"lang":"ja","likeCount":4,"author":{"id":"3"},"retweeted_tweet":{"id":"8"}}`
	var d post.Decoder
	for _, wrap := range []string{`{"tweets":[%s]}`, `{"data":{"tweets":[%s]}}`} {
		for _, list := range []string{rich + "," + rich, sound, sound + "," + sound, rich + "," + rich, "", sound + "," + sound} {
			body := fmt.Appendf(nil, wrap, list)
			want, _ := post.DecodePage(body)
			if got, err := d.Page(body); err != nil || !slices.Equal(got.Posts, want.Posts) {
				t.Errorf("%s: got %+v, %v", body, got.Posts, err)
			}
		}
	}
}

func BenchmarkPage(b *testing.B) {
	author := `{"userName":"someone","id":"41"` + strings.Repeat(`,"about":"a few words about an account"`, 30) + `}`
	own := `"id":"2086864400000000000","text":"` + strings.Repeat("some words ", 25) +
		`","createdAt":"Mon Aug 10 17:16:53 +0000 2026","likeCount":3,"viewCount":90,"lang":"en","author":` + author
	entry := `{` + own + `,"quoted_tweet":{` + own + `}}`
	body := []byte(`{"tweets":[` + strings.Repeat(entry+",", 19) + entry + `]}`)
	b.SetBytes(int64(len(body)))
	var d post.Decoder
	for b.Loop() {
		if _, err := d.Page(body); err != nil {
			b.Fatal(err)
		}
	}
}
