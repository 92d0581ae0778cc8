package sample_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"xstudy/collect/sample"
	"xstudy/collect/store"
)

const hour = 3600

func ExampleDay() {
	service := serve(1, steady(35))
	day := sample.NewDay(search(1, 2), date, 30)
	for round := day.Next(); len(round) > 0; round = day.Next() {
		for i, request := range round {
			day.Take(i, service.answer(request), time.Now())
		}
	}
	outcome := day.Outcome("")
	fmt.Println(outcome.How, outcome.Posts)
	// Output: counted 35
}

// One day is sampled with many seeds. The estimates must centre on its posts, and scatter as the variance says.
func TestEstimateIsUnbiasedAndKnowsItsVariance(t *testing.T) {
	for name, c := range map[string]struct {
		bursts   []burst
		expected float64
		pages    int
		short    float64
	}{
		"steady":                    {bursts: []burst{steady(300)}, expected: 300, pages: 2},
		"a burst of minutes":        {bursts: []burst{steady(200), {150, 9 * hour, 600}}, expected: 250, pages: 2},
		"a burst as the day ends":   {bursts: []burst{steady(60), {90, 24*hour - 300, 300}}, expected: 40, pages: 2},
		"office hours":              {bursts: []burst{{400, 9 * hour, 8 * hour}}, expected: 400, pages: 2},
		"five times as busy":        {bursts: []burst{steady(1500)}, expected: 300, pages: 2},
		"thirty times as busy":      {bursts: []burst{steady(6000)}, expected: 200, pages: 2},
		"too busy to count":         {bursts: []burst{steady(900)}, expected: 30, pages: 2},
		"nothing known":             {bursts: []burst{steady(500)}, expected: sample.Unknown, pages: 1},
		"a large allowance":         {bursts: []burst{steady(1200), {500, 3 * hour, hour}}, expected: 1000, pages: 10},
		"half of the pages are cut": {bursts: []burst{steady(600)}, expected: 400, pages: 2, short: 0.5},
	} {
		const seeds = 250
		times := serve(0, c.bursts...).times
		truth := float64(len(times))
		var sum, squares, claimed float64
		for seed := range uint64(seeds) {
			service := serve(seed)
			service.times = times
			service.short = c.short
			day := service.finish(sample.NewDay(search(seed, c.pages), date, c.expected))
			total, variance := service.weigh(day)
			most := sample.DayCost(search(seed, c.pages), 0).MostPosts
			if !day.How.Whole() || math.Abs(total-day.Posts) > 0.01 || service.billed > most {
				t.Fatalf("%s, seed %d: %+v weighs %v and cost %d of %d", name, seed, day, total, service.billed, most)
			}
			sum += total
			squares += (total - truth) * (total - truth)
			claimed += variance
		}
		bias, spread := sum/seeds-truth, math.Sqrt(squares/seeds)
		if math.Abs(bias) > 0.01*truth+3*spread/math.Sqrt(seeds) {
			t.Errorf("%s: the mean estimate is %.1f for %v posts", name, sum/seeds, truth)
		}
		if spread > 1.2*truth {
			t.Errorf("%s: estimates of %v posts are off by %.0f", name, truth, spread)
		}
		if ratio := math.Sqrt(claimed / squares); ratio < 0.8 || ratio > 3 {
			t.Errorf("%s: the claimed error is %.2f times the real one", name, ratio)
		}
	}
}

func TestDayThatFitsIsCountedInFull(t *testing.T) {
	for name, c := range map[string]struct {
		bursts   []burst
		expected float64
		pages    int
	}{
		"as expected":             {[]burst{steady(240)}, 240, 15},
		"nothing known":           {[]burst{steady(700)}, sample.Unknown, 50},
		"far busier":              {[]burst{steady(600)}, 20, 50},
		"far quieter":             {[]burst{steady(6)}, 150, 2},
		"empty":                   {nil, 300, 2},
		"a burst early in a part": {[]burst{steady(100), {400, hour, 900}}, 100, 50},
		"many in one second":      {[]burst{steady(30), {70, 5 * hour, 1}}, 50, 10},
	} {
		service := serve(1, c.bursts...)
		service.wideLoss = true
		day := service.finish(sample.NewDay(search(1, c.pages), date, c.expected))
		if day.How != store.Counted || int(day.Posts) != len(service.times) {
			t.Errorf("%s: %s at %v of %d posts", name, day.How, day.Posts, len(service.times))
		}
	}
}

func TestFalseEndsLoseNoPosts(t *testing.T) {
	for name, c := range map[string]struct {
		posts, pages                 int
		falseLast, falseEmpty, short float64
	}{
		"every full page says it is the last": {posts: 100, pages: 8, falseLast: 1},
		"a quiet day with empty pages":        {posts: 8, pages: 2, falseEmpty: 0.3},
		"a busy day with empty pages":         {posts: 240, pages: 20, falseEmpty: 0.3, short: 0.1},
		"a sampled day with empty pages":      {posts: 400, pages: 2, falseEmpty: 0.3},
	} {
		const seeds = 300
		found := 0.0
		for seed := range uint64(seeds) {
			service := serve(seed, steady(c.posts))
			service.falseLast = c.falseLast
			service.falseEmpty = c.falseEmpty
			service.short = c.short
			found += service.finish(sample.NewDay(search(seed, c.pages), date, float64(c.posts))).Posts
		}
		share := found / float64(seeds*c.posts)
		if share < 0.98 || share > 1.03 {
			t.Errorf("%s: %.1f%% of the posts were found", name, 100*share)
		}
	}
}

func TestDayOnWhichSearchGoesBlankIsLeftUnfinished(t *testing.T) {
	service := serve(1, steady(300))
	day := sample.NewDay(search(1, 2), date, 300)
	first := day.Next()
	day.Take(0, service.answer(first[0]), time.Time{})
	service.falseEmpty = 1
	if outcome := service.finish(day); outcome.How != store.PartlyRead {
		t.Errorf("%s at %v of 300 posts", outcome.How, outcome.Posts)
	}
}

// A count cannot cost less than its posts and one empty page for each 70 of them.
func TestCheckingEndsCostsLittle(t *testing.T) {
	for posts := 50; posts <= 400; posts += 10 {
		service := serve(1, steady(posts))
		service.finish(sample.NewDay(search(1, 20), date, float64(posts)))
		if service.billed > posts*106/100 {
			t.Errorf("%d posts cost %d", posts, service.billed)
		}
	}
}

func TestCostAndMarginMatchWhatHappens(t *testing.T) {
	for _, c := range []struct{ posts, pages int }{{10, 2}, {240, 20}, {300, 1}, {300, 2}, {3000, 10}} {
		const seeds = 100
		var requests, squares float64
		for seed := range uint64(seeds) {
			service := serve(seed, steady(c.posts))
			day := service.finish(sample.NewDay(search(seed, c.pages), date, float64(c.posts)))
			requests += float64(service.requests) / seeds
			squares += math.Pow(day.Posts/float64(c.posts)-1, 2) / seeds
		}
		planned := float64(sample.DayCost(search(0, c.pages), float64(c.posts)).Requests)
		if requests > 1.1*planned || requests < 0.6*planned {
			t.Errorf("%+v: %.1f requests, and %v were planned", c, requests, planned)
		}
		// The margin is for real traffic, which is burstier than this.
		margin, seen := sample.Margin(search(0, c.pages), float64(c.posts), 1), 1.96*math.Sqrt(squares)
		if seen > margin || seen < margin/2.5 {
			t.Errorf("%+v: a margin of %.2f, and %.2f was planned", c, seen, margin)
		}
	}
}
