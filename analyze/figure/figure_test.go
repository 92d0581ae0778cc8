package figure_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/post"
	"xstudy/queries/calendar"
)

func TestPeriodsMatchAPlainCount(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var rows []table.Row
	for i := range 6000 {
		r := row(i%70, 1+random.Int32N(3000))
		for tag, share := range []float64{wide: 0.4, other: 0.3} {
			if random.Float64() < share {
				r.Tags.Add(tag)
			}
		}
		rows = append(rows, r)
	}
	periods := postsOf(counted(70, rows), "any").Periods()
	if len(periods) != 10+3 {
		t.Fatalf("there are %d periods, want 10 weeks and 3 months", len(periods))
	}
	for _, period := range periods {
		var all, withWide, withOther float64
		for _, r := range rows {
			if period.Contains(calendar.DayOf(r.Time)) {
				all++
				withWide += float64(r.Tags[0] >> wide & 1)
				withOther += float64(r.Tags[0] >> other & 1)
			}
		}
		posts := figureOf(period, summary.TagPosts, "wide")
		near(t, "tag_posts", posts.Value, withWide, 0)
		near(t, "a counted total's upper bound", *posts.High, withWide, 0)
		near(t, "tag_share", figureOf(period, summary.TagShare, "wide").Value, withWide/all, 1e-6)
		near(t, "group_share", figureOf(period, summary.GroupShare, "wide").Value, withWide/(withWide+withOther), 1e-6)
	}
	if march := periods[10]; march.Read != 30 || march.Whole() {
		t.Errorf("March has %d days read, want 30 of 31", march.Read)
	}
}

func TestRepeatAuthorsWidenAShare(t *testing.T) {
	// Each of 40 accounts posts ten times, always on its topic or never. That is worth 39 posts, not 400.
	var rows []table.Row
	for i := range int32(400) {
		r := row(0, 1+i%40)
		if i%2 == 0 {
			r.Tags.Add(wide)
		}
		rows = append(rows, r)
	}
	share := postsOf(counted(1, rows), "any").Shares(summary.TagShare)["wide"]
	// Wilson's interval for a half of 39 is 0.5 ± 1.96 / (2 √(39 + 1.96²)).
	near(t, "the lower bound", *share.Low, 0.3503, 1e-4)
}

func TestMakeupAndEachAccountOnce(t *testing.T) {
	var rows []table.Row
	for i := range int32(200) {
		// Ten accounts write ten posts each, with 50 likes. A hundred others write one, with 4.
		r := row(0, 100+i)
		r.Likes = 4
		if i < 100 {
			r.Author = 1 + i%10
			r.Likes = 50
		}
		if i >= 179 {
			r.CopyGroup = 7
		}
		rows = append(rows, r)
	}
	posts := postsOf(counted(1, rows), "any")
	makeup := posts.Shares(summary.Makeup)
	near(t, "top_accounts", makeup[summary.MakeupTopAccounts].Value, 0.5, 0)
	near(t, "copies, without the first of the 21", makeup[summary.MakeupCopies].Value, 0.1, 0)
	if replies := makeup[summary.MakeupReplies]; replies.Withheld != estimate.NotInData {
		t.Errorf("replies are %+v, though the input does not mark them", replies)
	}
	all, _ := posts.Engagement()
	near(t, "the median by post", all.Likes.P50.Value, 27, 0)
	near(t, "the median by account", posts.LikesPerAccount().Value, 4, 0)
}

// likeWorld has popular and ordinary accounts. Only popular ones use wide, in some posts, and only they use narrow,
// in all of theirs. Media multiplies likes by boost, and other means nothing.
func likeWorld(seed uint64, boost float64) map[string]summary.Comparison {
	random := rand.New(rand.NewPCG(seed, 4))
	var rows []table.Row
	for range 2000 {
		r := row(0, 1+int32(500*math.Pow(random.Float64(), 2)))
		likes := 10 * math.Exp(random.NormFloat64()+math.Sin(float64(r.Author)))
		if r.Author%5 == 0 {
			likes *= 8
			if random.IntN(2) == 0 {
				r.Tags.Add(wide)
			}
			if r.Author%10 == 0 {
				r.Tags.Add(narrow)
			}
		}
		if random.IntN(4) == 0 {
			r.Tags.Add(other)
		}
		if random.IntN(3) == 0 {
			r.Media = post.HasMedia
			likes *= boost
		}
		r.Likes = int64(likes)
		rows = append(rows, r)
	}
	byName := map[string]summary.Comparison{}
	for _, c := range postsOf(counted(1, rows), "any").Comparisons() {
		byName[c.Name] = c
	}
	return byName
}

func TestOnlyWhatHelpsAPostIsSaidTo(t *testing.T) {
	const worlds = 60
	higher := map[string]int{}
	for seed := range uint64(worlds) {
		found := likeWorld(seed, 3)
		for name, c := range found {
			if c.Verdict == summary.Higher {
				higher[name]++
			}
		}
		near(t, "media for the same author", found["media"].SameAuthor.Value, 3, 0.7)
		if found["wide"].RatioVerdict != summary.Higher {
			t.Errorf("seed %d: the popular accounts' tag does not even go with more likes", seed)
		}
	}
	if higher["media"] != worlds || higher["wide"] > worlds/10 || higher["narrow"] > 0 || higher["other"] > worlds/10 {
		t.Errorf("of %d worlds, called higher: %v", worlds, higher)
	}
}

func ExamplePosts_Shares() {
	var rows []table.Row
	for author := range int32(100) {
		r := row(0, author+1)
		if author < 30 {
			r.Tags.Add(wide)
		}
		if author == 99 {
			r.Tags.Add(other)
		}
		rows = append(rows, r)
	}
	shares := postsOf(counted(1, rows), "any").Shares(summary.TagShare)
	fmt.Println(shares["wide"].Count, "of", shares["wide"].Of)
	fmt.Println(shares["other"].Withheld)
	// Output:
	// 30 of 100
	// too few authors
}
