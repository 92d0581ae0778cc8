package analyze_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"xstudy/analyze/estimate"
	"xstudy/collect/store"
)

func TestVolumeAndRatio(t *testing.T) {
	// a posts hourly for 48 hours. b posts every four hours, for twice as long.
	slow := posts(1000, 1025, func(n int, p *saved) { p.Time = noon.Add(-time.Duration(n-1000) * 4 * time.Hour) })
	s, _ := analyzed(t, "", file{"a", posts(0, 49, nil)}, file{"b", slow})
	a := s.Searches["a"].Latest
	equal(t, "per_day", a.PerDay.Value, 24)
	equal(t, "span_days", a.SpanDays.Value, 2)
	equal(t, "span_per_day", a.SpanPerDay.Value, 24.5)
	equal(t, "ratio", s.Ratios[0].Ratio.Value, 4)
	equal(t, "span_ratio", s.Ratios[0].SpanRatio.Value, 3.92)
	equal(t, "volume share", s.Searches["a"].VolumeShare.Value, 0.8)
	for i, want := range []struct {
		posts float64
		how   store.How
	}{{12, store.PartlyRead}, {24, store.FromFiles}, {13, store.PartlyRead}} {
		equal(t, "a day's posts", *a.Days[i].Posts, want.posts)
		equal(t, "a day's how", a.Days[i].How, want.how)
	}
	equal(t, "estimated credits", s.Cost.Credits, 15*74)
	equal(t, "spend", s.Cost.Spent(), 0)
}

func TestRatioNeedsCommonTime(t *testing.T) {
	s, memo := analyzed(t, "", file{"a", posts(0, 20, nil)}, file{"b", posts(100, 120, nil)})
	equal(t, "a known ratio", s.Ratios[0].Ratio.Known(), false)
	equal(t, "said in the memo", strings.Contains(memo, "cover no common time"), true)
}

func TestStraysMoveNoRate(t *testing.T) {
	list := posts(0, 25, nil)
	s, memo := analyzed(t, "", file{"a", slices.Insert(slices.Clone(list), 7, posts(9000, 9001, nil)...)})
	equal(t, "posts", s.Searches["a"].Posts, 26)
	equal(t, "span_days", s.Searches["a"].Latest.SpanDays.Value, 1)
	equal(t, "said in the memo", strings.Contains(memo, "far from the rest: 1"), true)

	slices.Reverse(list)
	s, _ = analyzed(t, "", file{"a", list})
	equal(t, "strays of a file that is oldest first", s.Method.Samples[0].Strays, 0)
}

func TestRepostsCountButHaveNoEngagement(t *testing.T) {
	s, _ := analyzed(t, "", file{"a", posts(0, 21, func(n int, p *saved) {
		if n >= 11 {
			p.Text, p.Original = "RT: the co…", &saved{ID: 800_000_000, Text: "the cost", Time: noon.AddDate(0, -1, 0)}
		}
	})})
	a := s.Searches["a"]
	equal(t, "posts", a.Posts, 21)
	equal(t, "tagged", a.Tags["cost"].Count, 10)
	equal(t, "median likes", a.Latest.Likes.P50.Value, 5)
}

func TestWhatTheInputLacksIsNotZero(t *testing.T) {
	bare := posts(0, 20, func(_ int, p *saved) { p.Language, p.Views, p.Author = "", nil, nil })
	s, _ := analyzed(t, "language = 'en'\n", file{"a", bare})
	a := s.Searches["a"]
	for what, reason := range map[string]string{
		"authors": a.Authors.Withheld, "in_language": a.InLanguage.Withheld, "a tag": a.Tags["cost"].Withheld,
		"views": a.Latest.Views.P50.Withheld, "settled likes": a.Latest.Settled.Likes.P50.Withheld,
	} {
		equal(t, what, reason, estimate.NotInData)
	}
	equal(t, "median likes", a.Latest.Likes.P50.Value, 9.5)
}

func TestCopiesMergeTheSameInAnyOrder(t *testing.T) {
	early := posts(0, 30, nil)
	late := posts(10, 40, func(n int, p *saved) {
		p.Likes, p.Views, p.Text = new(1000+n), new(100*n+1), "the cost"
		p.Author.ID = 0 // The same accounts, by handle alone.
	})
	files := []file{{"a", early}, {"a", late}, {"a.top", posts(35, 60, nil)}, {"a", posts(40, 45, func(_ int, p *saved) { p.Author = by(12) })}}
	first, _ := analyzed(t, "", files[:2]...)
	equal(t, "posts", first.Searches["a"].Posts, 40)
	equal(t, "authors", first.Searches["a"].Authors.Value, 40)
	equal(t, "tagged, by the copy with more views", first.Searches["a"].Tags["cost"].Count, 30)
	equal(t, "median likes", first.Searches["a"].Latest.Likes.P50.Value, 1019.5)

	want, _ := analyzed(t, "", files...)
	random := rand.New(rand.NewPCG(1, 1))
	for range 6 {
		random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
		if got, _ := analyzed(t, "", files...); !reflect.DeepEqual(got.Searches, want.Searches) || !reflect.DeepEqual(got.Cost, want.Cost) {
			t.Fatalf("another order gave %+v, want %+v", got.Searches["a"], want.Searches["a"])
		}
	}
}

func TestExcludedAuthorIsCountedButNotNamed(t *testing.T) {
	list := posts(0, 30, func(n int, p *saved) {
		if n%3 == 1 {
			p.Author = by(777)
		}
	})
	list[1].Author = &savedAuthor{by(777).ID, "renamed"}
	plain, _ := analyzed(t, "", file{"a", list})
	s, memo := analyzed(t, "exclude_authors = ['@ZED_777']\n", file{"a", list})
	equal(t, "posts", s.Searches["a"].Posts, 20)
	equal(t, "fingerprint", s.Searches["a"].Fingerprint, plain.Searches["a"].Fingerprint)
	equal(t, "said in the memo", strings.Contains(memo, `authors: 10.`), true)
	equal(t, "named in the memo", strings.Contains(strings.ToLower(memo), "zed"), false)
}

func TestCloseSharesAreNotRanked(t *testing.T) {
	list := posts(0, 100, func(n int, p *saved) {
		p.Text = map[bool]string{true: "cost "}[n < 40] + map[bool]string{true: "speed "}[n >= 63] + map[bool]string{true: "bugs"}[n%10 == 0] + "."
	})
	s, _ := analyzed(t, "tags.speed.keywords = ['speed']\ntags.bugs.keywords = ['bugs']\n", file{"a", list})
	finds(t, s, "the most common topics, about as common as each other, are “cost” at 40% (31% to 50%) of the 100 posts read "+
		"and “speed” at 37% (28% to 47%).")
}
