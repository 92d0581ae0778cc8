package claims_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/analyze/verify/claims"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

func around(value, margin float64) estimate.Estimate {
	return estimate.New(value, value-margin, value+margin)
}

func share(value float64) summary.Share {
	return summary.Share{Estimate: around(value, 0.04), Count: int(value * 500), Of: 500}
}

var september = calendar.DayOf(time.Date(2026, 8, 31, 0, 0, 0, 0, time.UTC).Unix())

func newSources() claims.Sources {
	return claims.Sources{
		Study:   &queries.Study{Prices: queries.Prices{CreditsPerUSD: 100_000, CreditsPerPost: 15}},
		Summary: &summary.Summary{Searches: map[string]*summary.Search{}, Method: summary.Method{Confidence: 0.95}},
		Trend:   &summary.Trend{Periods: map[string][]summary.Period{}},
	}
}

// addSearch adds a search of four weeks, whose every share is drawn at random.
func addSearch(sources claims.Sources, name string, random *rand.Rand) *summary.Search {
	drawn := func() summary.Share { return share(0.05 + 0.6*random.Float64()) }
	byTag := func() map[string]summary.Share {
		shares := map[string]summary.Share{}
		for _, tag := range sources.Summary.Method.Tags {
			shares[tag.Name] = drawn()
		}
		return shares
	}
	sample := func() summary.Sample {
		s := summary.Sample{Posts: 400 + random.IntN(400), Tags: byTag(), Media: drawn()}
		for _, metric := range s.Metrics() {
			metric.P50 = around(float64(5+random.IntN(60)), 3)
			metric.P90 = around(float64(70+random.IntN(300)), 30)
		}
		return s
	}
	search := &summary.Search{
		Query: name, Posts: 831, Authors: summary.NewNumber(593), VolumeShare: drawn().Estimate,
		Tags: byTag(), Groups: byTag(), PerAccount: summary.PerAccount{Tags: byTag()},
		Languages: map[string]summary.Share{"en": drawn(), "ja": drawn(), "es": drawn()},
		Makeup:    map[string]summary.Share{summary.MakeupReplies: drawn(), summary.MakeupTopAccounts: drawn()},
		Top:       new(sample()),
		Latest: &summary.Latest{
			Sample: sample(), PerDay: around(10+80*random.Float64(), 4),
			Window: calendar.Window{From: september, To: september + 28},
			Change: &summary.Change{Ratio: around(1+random.Float64()/2, 0.1), Days: 7},
		},
	}
	for week := range calendar.Day(4) {
		period := summary.Period{By: calendar.Week, Read: 7, From: september + 7*week, To: september + 7*week + 7}
		for _, tag := range sources.Summary.Method.Tags {
			figure := summary.Figure{Measure: summary.TagShare, Name: tag.Name, Estimate: drawn().Estimate}
			period.Figures = append(period.Figures, figure)
		}
		sources.Trend.Periods[name] = append(sources.Trend.Periods[name], period)
	}
	sources.Summary.Searches[name] = search
	sources.Summary.Method.Searches = append(sources.Summary.Method.Searches, name)
	sources.Trend.Searches = append(sources.Trend.Searches, name)
	return search
}

func TestFewInventedFiguresPass(t *testing.T) {
	forms := []string{
		"In alpha, N% of posts mention topic7.",
		"Topic3 comes up in about N% of the English posts on alpha.",
		"## alpha\n\nTalk of topic2 is strong. It stands at N%.",
		"| Topic | beta | alpha |\n| --- | --- | --- |\n| topic1 | withheld | N% |",
		"In the week of 14 September, topic4 had N% of alpha's posts.",
		"N% of alpha's posts are in Japanese.",
		"alpha averaged N posts a day.",
		"The median post in alpha has N likes.",
		"Posts in alpha rose N% last week.",
		"In alpha, N posts mention topic5.",
		"In alpha, N% of people are angry.",
	}
	passed := make([]int, len(forms))
	const worlds, figures = 6, 99
	for world := range worlds {
		random := rand.New(rand.NewPCG(uint64(world), 7))
		sources := newSources()
		for i := range 8 + 6*world {
			name := fmt.Sprint("topic", i)
			sources.Summary.Method.Tags = append(sources.Summary.Method.Tags, summary.Tag{Name: name, Label: name})
		}
		for _, name := range []string{"alpha", "beta", "gamma", "delta", "zeta", "eta"}[:world+1] {
			addSearch(sources, name, random)
		}
		checker := claims.NewChecker(sources)
		for i, form := range forms {
			for n := 1; n <= figures; n++ {
				if len(checker.Check(claims.Text{Content: strings.Replace(form, "N", fmt.Sprint(n), 1)})) == 0 {
					passed[i]++
				}
			}
		}
	}
	for i, form := range forms {
		// Those that pass include the true figure.
		rate := float64(passed[i]) / (worlds * figures)
		t.Logf("%4.1f%% pass in %q", 100*rate, form)
		if rate > 0.05 || passed[i] == 0 {
			t.Errorf("%.1f%% of whole numbers pass in %q", 100*rate, form)
		}
	}
}

// videoTools is a study of two searches, with the figures that the briefs below give.
func videoTools() *claims.Checker {
	sources := newSources()
	sources.Summary.Method.Tags = []summary.Tag{
		{Name: "cost", Label: "price or credits", Keywords: []string{"expensive", "subscription*"}},
		{Name: "audio", Label: "sound and lip sync", Keywords: []string{"voice"}},
		{Name: "veo", Label: "Veo 3"},
		{Name: "kling", Label: "Kling"},
	}
	random := rand.New(rand.NewPCG(1, 1))
	seedance := addSearch(sources, "seedance", random)
	seedance.Tags = map[string]summary.Share{
		"cost": share(0.334), "audio": share(0.146), "veo": share(0.082), "kling": share(0.118),
	}
	seedance.PerAccount.Tags["cost"] = share(0.278)
	seedance.Languages = map[string]summary.Share{"en": share(0.626), "ja": share(0.158)}
	seedance.Makeup[summary.MakeupTopAccounts] = share(0.236)
	seedance.VolumeShare = around(0.213, 0.01)
	seedance.Latest.PerDay = around(29.7, 2)
	seedance.Latest.Likes = summary.Percentiles{P50: around(16, 4), P90: around(221, 60)}
	seedance.Latest.Views.P50 = around(1436, 300)
	seedance.Latest.Change = &summary.Change{
		Ratio: around(0.91, 0), Days: 7, Before: summary.NewNumber(193.0 / 7), After: summary.NewNumber(176.0 / 7),
	}
	seedance.Comparisons = []summary.Comparison{{By: summary.ByMedia, Ratio: around(2.8, 0.7), SameAuthor: around(3.3, 1)}}
	kling := addSearch(sources, "kling", random)
	kling.Posts = 1170
	kling.Tags = map[string]summary.Share{"cost": share(0.482), "audio": share(0.219)}
	kling.Latest.PerDay = around(109.8, 6)
	sources.Summary.Ratios = []summary.Ratio{{Of: "kling", To: "seedance", Ratio: around(3.7, 0.2)}}
	sources.Summary.Cost.USD = 0.0833
	sources.Trend.Periods["seedance"][3].Figures[0].Estimate = around(0.372, 0.09)
	sources.Trend.Findings = []summary.Finding{{
		Kind: summary.Spike, Search: "seedance", Before: around(15, 0), After: around(118, 0),
		Text: "The spike in seedance on 1 September 2026 was broad: 118 posts against a usual 15.",
	}}
	return claims.NewChecker(sources)
}

func TestHonestBriefsPass(t *testing.T) {
	checker := videoTools()
	for name, brief := range map[string]string{
		"an essay": `# Video tools on X

Window: 31 August to 27 September 2026 (28 days). Kling draws far more talk than Seedance: about 110 posts a day
against roughly 30, a ratio of 3.7 (95% interval 3.5–3.9). Seedance makes up 21% of the combined volume.

Among the 500 English-language posts on Seedance, people find it expensive (33%, CI 29–37%), well ahead of
sound at 15%. Only 8% bring up Veo 3, and 12% mention Kling.

For Kling the picture differs: 48.2% (44.2% to 52.2%) complain about subscriptions, and a fifth (22%) discuss voices.

Seedance averaged 29.7 a day, well below Kling. On Sept 1 it had 118 posts, nearly 8 times the usual 15. Last week it
dipped 9% (176 posts, down from 193). In the week of 21 September, price reached 37.2% of its posts.`,

		"a mail with a table": `Hi team,

| | seedance | kling |
|---|---|---|
| Posts/day | 29.7 | 109.8 (104–116) |
| Posts read | 831 | 1,170 |
| Cost talk | 33.4% | 48.2% |

The run cost 8 cents.`,

		"lists under labels": `**In Seedance**

1. Price: 33.4% (167 of 500)
2. Lip sync: 15%
   - between 11 and 19%
3. A typical post earns 16 likes and about 1,400 views; the top tenth get 221 likes or more.
4. A photo or video brings 2.8x the likes (3.3x for the same author).
5. The 10 most active accounts wrote 24% of the 831 posts, out of 593 authors.
6. 63% are in English and 16% in Japanese. Counting each account once, cost is 28%.

**In Kling**

* Cost and audio came to 48% and 22% respectively.
* Over 1,100 posts.`,

		"Japanese": "## seedance\n\ncost の割合は33.4%（29.4%–37.4%）でした。audio は15%です。",
	} {
		if got := checker.Check(claims.Text{Content: brief}); len(got) > 0 {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestATrueFigureOfSomethingElseFails(t *testing.T) {
	checker := videoTools()
	for sentence, want := range map[string]string{
		"In seedance, 48% of posts mention cost.":            "48%",
		"In seedance, 15% of posts mention cost.":            "15%",
		"In seedance, 28% of posts mention cost.":            "28%",
		"In seedance, 29% of posts mention cost.":            "29%",
		"In seedance, 21% of posts mention cost.":            "21%",
		"In seedance, 33% mention cost and 33% mention Veo.": "33%",
		"In seedance, 16% of posts are in English.":          "16%",
		"Seedance averaged 110 posts a day.":                 "110",
		"Seedance has 831 accounts.":                         "831",
		"The median post in seedance has 221 likes.":         "221",
		"The median post in seedance has 16 views.":          "16",
		"Posts in seedance rose 9% last week.":               "9%",
		"In kling, a video gets 2.8 times the likes.":        "2.8 times",
		"In seedance, cost had 37.2% on 7 September.":        "37.2%",
		"Seedance spiked on 3 March 2026.":                   "3 March 2026",
	} {
		got := checker.Check(claims.Text{Content: "# Title\n\n" + sentence})
		if len(got) != 1 || got[0] != (claims.Unsupported{Line: 3, Text: want}) {
			t.Errorf("%q gave %v, want %s", sentence, got, want)
		}
	}
}

func ExampleChecker_Check() {
	memo := "## Seedance\n\nPrice comes up in 33% of posts.\nSound comes up in 33% too."
	fmt.Println(videoTools().Check(claims.Text{Content: memo}))
	// Output: [{4 33%}]
}

func TestAFindingsFiguresKeepTheirMeaning(t *testing.T) {
	sources := newSources()
	sources.Summary.Method.Tags = []summary.Tag{{Name: "cost", Label: "cost"}}
	sources.Trend.Findings = []summary.Finding{{
		Kind: summary.TopicChange, Search: "kites", Name: "cost", Direction: summary.Up,
		Text: "Talk of “cost” rose from 9% of kites posts to 18%.",
	}, {
		Kind: summary.Spike, Search: "kites", Direction: summary.Up,
		Text: "The spike in kites on 16 November 2026 was broad: 513 posts against a usual 120, with few reposts.",
	}}
	checker := claims.NewChecker(sources)
	for sentence, unsupported := range map[string]int{
		"Cost rose from 9% to 18%.":                               0,
		"Cost went from 9% to 18%.":                               0,
		"Cost fell from 18% to 9%.":                               2,
		"16 November drew 513 posts, against 120 on a usual day.": 0,
		"After 16 November posts fell back to the usual 120.":     0,
	} {
		got := checker.Check(claims.Text{Content: sentence})
		if len(got) != unsupported {
			t.Errorf("in %q, these are unsupported: %v", sentence, got)
		}
	}
}
