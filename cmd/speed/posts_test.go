package main

import (
	"encoding/json"
	"math"
	"testing"
)

func TestPagesHaveTheShapeOfRealOnes(t *testing.T) {
	const count = 4000
	for _, main := range []language{english, japanese} {
		posts := stream{pool: newPool(main, count), posts: count}
		var listed, size, text, quoting, media, inMain float64
		ids := map[string]bool{}
		for number := range posts.pages() {
			body, _ := posts.page(number)
			var page struct {
				Tweets []struct {
					ID, Text         string
					Lang             language
					Quoted           *struct{} `json:"quoted_tweet"`
					ExtendedEntities struct{ Media []struct{} }
				}
			}
			if err := json.Unmarshal(body, &page); err != nil {
				t.Fatalf("page %d: %v", number, err)
			}
			size += float64(len(body))
			for _, post := range page.Tweets {
				ids[post.ID] = true
				listed, text, media = listed+1, text+float64(len(post.Text)), media+float64(len(post.ExtendedEntities.Media))
				if post.Quoted != nil {
					quoting++
				}
				if post.Lang == main {
					inMain++
				}
			}
		}
		if listed != count || len(ids) != count-count/200 {
			t.Errorf("%s: %g posts with %d ids, want %d with one in 200 repeated", main, listed, len(ids), count)
		}
		for _, mean := range []struct {
			what        string
			total, want float64
		}{{"bytes of JSON", size, 4700}, {"bytes of text", text, 555}, {"quotes", quoting, 0.33}, {"media", media, 0.39}, {"main language", inMain, 0.78}} {
			if got := mean.total / count; math.Abs(got/mean.want-1) > 0.08 {
				t.Errorf("%s: %s a post = %.3f, want about %g", main, mean.what, got, mean.want)
			}
		}
	}
}
