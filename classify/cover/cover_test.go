package cover

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// monday is a midnight.
var monday = time.Date(2026, 9, 7, 0, 0, 0, 0, time.UTC).Unix()

// steady makes a post every half hour, newest first, each by another account. Its bounds are in days after monday.
func steady(from, to float64) []Post {
	var posts []Post
	for at := monday + int64(to*day) - 60; at > monday+int64(from*day); at -= hour / 2 {
		posts = append(posts, Post{ID: uint64(at), Time: at})
	}
	return posts
}

// on makes single posts, at the given days after monday.
func on(days ...float64) []Post {
	var posts []Post
	for i, d := range days {
		at := monday + int64(d*day)
		posts = append(posts, Post{ID: uint64(at)<<8 + uint64(i), Time: at})
	}
	return posts
}

func with(posts []Post, change func(*Post)) []Post {
	posts = slices.Clone(posts)
	for i := range posts {
		change(&posts[i])
	}
	return posts
}

func files(lists ...[]Post) []Post {
	var posts []Post
	for i, list := range lists {
		posts = append(posts, with(list, func(p *Post) { p.List = uint64(i) << 32 })...)
	}
	return posts
}

func reversed(posts []Post) []Post {
	posts = slices.Clone(posts)
	slices.Reverse(posts)
	return posts
}

// perDay is the rate that a cover gives: the posts in its time, over that time.
func perDay(c Cover, posts []Post) float64 {
	seconds := c.Span.To - c.Span.From
	count := 0
	for _, p := range posts {
		if c.Holds(p.Time) && p.Time != c.Span.From {
			count++
		}
	}
	for _, gap := range c.Span.Gaps {
		seconds -= gap.To - gap.From
		count--
	}
	return float64(count) * day / float64(seconds)
}

// hows has a letter for each day: the first of how it was read.
func hows(c Cover) string {
	letters := ""
	for _, d := range c.Days {
		letters += string(d.How[0])
	}
	return letters
}

// In every case the topic has 48 posts a day.
func TestNoHandfulOfPostsMovesARate(t *testing.T) {
	const in2099 = 26400
	first, second := steady(0, 2), steady(7, 9)
	for name, c := range map[string]struct {
		posts   []Post
		fetched int64
		days    string
	}{
		"a year-old post last":       {posts: slices.Concat(first, on(-365)), days: "ii"},
		"one three days old":         {posts: slices.Concat(first, on(-3)), days: "ii"},
		"several old ones":           {posts: slices.Concat(first, on(-30, -365, -365.01, -900, -2000)), days: "ii"},
		"old ones in their own file": {posts: files(first, on(-100, -200)), days: "ii"},
		"one dated 2099":             {posts: slices.Concat(on(in2099), first), days: "ii"},
		"both, oldest first":         {posts: reversed(slices.Concat(on(in2099), first, on(-365))), days: "ii"},
		"at the end of a chain":      {posts: slices.Concat(first, on(-365)), fetched: monday + 2*day, days: "pcp"},
		"2099 at the top of a chain": {posts: slices.Concat(on(in2099), first), fetched: monday + 2*day, days: "pcp"},
		"two files":                  {posts: files(first, second), days: "iimmmmmii"},
		"appended weekly":            {posts: slices.Concat(first, second), days: "iimmmmmii"},
		"appended, oldest first":     {posts: slices.Concat(reversed(first), reversed(second)), days: "iimmmmmii"},
		"joined and sorted":          {posts: slices.Concat(second, first), days: "iimmmmmii"},
		"appended daily":             {posts: slices.Concat(steady(0.3, 0.7), steady(1.3, 1.7)), days: "pp"},
		"a stray between two files":  {posts: files(first, slices.Concat(second, on(4.5))), days: "iimmmmmii"},
		"a stray across a gap":       {posts: files(first, slices.Concat(steady(3, 5), on(-365))), days: "iimii"},
		"strays near a gap's ends":   {posts: files(first, on(3.5, 12), steady(14, 16)), days: "iimmmmmmmmmmmmii"},
	} {
		got := Of(Sample{Posts: c.posts, Fetched: c.fetched})
		rate := perDay(got, c.posts)
		if math.Abs(rate-48) > 0.1 || hows(got) != c.days {
			t.Errorf("%s: %.1f a day on the days %.40s, want 48 on %s", name, rate, hows(got), c.days)
		}
	}
}

func TestTheEdgesOfAnImport(t *testing.T) {
	officeHours := slices.Concat(steady(2.4, 2.7), steady(1.4, 1.7), steady(0.4, 0.7))
	dated := func(posts []Post, offset int64) []Post {
		return with(posts, func(p *Post) { p.Time = p.Time/day*day + offset })
	}
	for name, c := range map[string]struct {
		posts []Post
		days  string
	}{
		"from midnight to midnight":   {steady(0, 3), "iii"},
		"from noon to noon":           {steady(0.5, 3.5), "piip"},
		"an hour short at each end":   {steady(0.04, 2.96), "iii"},
		"as silent as every night":    {officeHours, "iii"},
		"dates without times":         {dated(steady(0, 3), 0), "iii"},
		"dates in another zone":       {dated(steady(0, 3), 15*hour), "iii"},
		"a file of dates each day":    {files(dated(steady(0, 1), 0), dated(steady(1, 2), 0)), "ii"},
		"dates, and a day in no file": {files(dated(steady(0, 2), 0), dated(steady(5, 7), 0)), "iimmmii"},
		"a silent day within a list":  {slices.Concat(steady(3, 5), steady(0, 2)), "iiiii"},
		"a lull between two pages":    {files(steady(1.1, 2), steady(0, 1)), "ii"},
	} {
		if got := hows(Of(Sample{Posts: c.posts})); got != c.days {
			t.Errorf("%s: the days are %s, want %s", name, got, c.days)
		}
	}
}

func TestDatesWithoutTimesCoverWholeDays(t *testing.T) {
	posts := on(0, 0, 0, 1, 1, 1)
	if got := perDay(Of(Sample{Posts: posts}), posts); got != 3 {
		t.Errorf("%v a day, want 3", got)
	}
}

// threads makes one account's timeline, newest first: bursts of up to 25 posts, days or weeks apart.
func threads(random *rand.Rand, size int) []Post {
	var posts []Post
	for at := monday; len(posts) < size; at -= int64(random.ExpFloat64() * 6 * day) {
		for range 1 + random.IntN(25) {
			at -= 1 + random.Int64N(120)
			posts = append(posts, Post{ID: uint64(at), Time: at, Author: 7})
		}
	}
	return posts[:size]
}

func TestABurstyTimelineKeepsItsRate(t *testing.T) {
	wrong := 0
	for seed := range uint64(200) {
		posts := threads(rand.New(rand.NewPCG(seed, 1)), 200)
		want := 199 * day / float64(posts[0].Time-posts[199].Time)
		pinned := slices.Concat(posts, with(on(-2000), func(p *Post) { p.Author = 7 }))
		for _, saved := range [][]Post{posts, files(slices.Collect(slices.Chunk(posts, 20))...), pinned} {
			if math.Abs(perDay(Of(Sample{Posts: saved}), saved)/want-1) > 1e-9 {
				wrong++
			}
		}
	}
	if wrong > 0 {
		t.Errorf("%d of 600 timelines lost their rate", wrong)
	}
}

// Pages of a topic that is busy by day, slow by night and has bursts must not be taken for separate pulls.
func TestAnUnevenTopicHasNoGapsOrStrays(t *testing.T) {
	wrong := 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 2))
		interval := day / math.Pow(10, 3*random.Float64())
		var posts []Post
		for at := monday; len(posts) < 300; {
			pace := 1 + 0.8*math.Sin(2*math.Pi*float64(at%day)/day)
			if len(posts)%50 < 10 {
				pace *= 10
			}
			// Moments come at the highest pace, and are thinned to the present one.
			at -= 1 + int64(random.ExpFloat64()*interval/18)
			if random.Float64() < pace/18 {
				posts = append(posts, Post{ID: uint64(at), Time: at})
			}
		}
		span := Of(Sample{Posts: files(slices.Collect(slices.Chunk(posts, 20))...)}).Span
		if len(span.Gaps) > 0 || span.From != posts[299].Time || span.To != posts[0].Time {
			wrong++
		}
	}
	if wrong > 3 {
		t.Errorf("%d of 300 topics lost some of their time", wrong)
	}
}
