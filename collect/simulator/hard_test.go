package simulator_test

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/montanaflynn/stats"

	sim "xstudy/collect/simulator"
)

func serving(topic sim.Topic) *sim.Service {
	config := sim.Config{Rate: -1, Now: func() time.Time { return now }}
	return sim.New(sim.World{Seed: 1, Topics: []sim.Topic{topic}}, config)
}

func only(posts []sim.Post, keep func(sim.Post) bool) []sim.Post {
	return slices.DeleteFunc(slices.Clone(posts), func(p sim.Post) bool { return !keep(p) })
}

func shareOf(posts []sim.Post, pass func(sim.Post) bool) float64 {
	return float64(len(only(posts, pass))) / float64(len(posts))
}

func saying(words string) func(sim.Post) bool {
	return func(p sim.Post) bool { return strings.Contains(p.Text(), words) }
}

func medianLikes(posts []sim.Post) float64 {
	var likes stats.Float64Data
	for _, p := range posts {
		likes = append(likes, float64(p.Likes))
	}
	median, _ := likes.Median()
	return median
}

var notWords = regexp.MustCompile(`https://\S+|@\w+|&\w+;|\PL`)

// repeated is the share of posts whose letters are those of another before them.
func repeated(posts []sim.Post) float64 {
	texts := map[string]bool{}
	for _, p := range posts {
		texts[notWords.ReplaceAllString(p.Text(), "")] = true
	}
	return 1 - float64(len(texts))/float64(len(posts))
}

// postsByAuthor gives how many posts each author has, most first.
func postsByAuthor(posts []sim.Post) []float64 {
	counts := map[uint64]float64{}
	for _, p := range posts {
		counts[p.AuthorID]++
	}
	sorted := slices.Sorted(maps.Values(counts))
	slices.Reverse(sorted)
	return sorted
}

// countsFrom gives the posts in each of n periods.
func countsFrom(s *sim.Service, from time.Time, period time.Duration, n int) stats.Float64Data {
	counts := make(stats.Float64Data, n)
	for i := range counts {
		start := from.Add(time.Duration(i) * period)
		counts[i] = float64(s.Count("q", start, start.Add(period)))
	}
	return counts
}

// unevenness is the median day's coefficient of variation over its periods, less Poisson noise.
func unevenness(s *sim.Service, period time.Duration) float64 {
	var squares stats.Float64Data
	for age := range 56 {
		counts := countsFrom(s, now.AddDate(0, 0, -age-1), period, int(24*time.Hour/period))
		mean, _ := counts.Mean()
		variance, _ := counts.PopulationVariance()
		squares = append(squares, (variance-mean)/(mean*mean))
	}
	median, _ := squares.Median()
	return math.Sqrt(median)
}

// The bounds are the range of five real series of mentions of a company.
func TestRealisticIsAsUnevenAsRealTraffic(t *testing.T) {
	busy := serving(sim.Realistic("q", 2000))
	within(t, "five minutes", unevenness(busy, 5*time.Minute), 0.53, 0.99)
	within(t, "an hour", unevenness(busy, time.Hour), 0.39, 0.58)

	const days = 1400
	topic := sim.Realistic("q", 300)
	topic.WeekendDip = 0
	counts := countsFrom(serving(topic), now.AddDate(0, 0, -days), 24*time.Hour, days)
	mean, _ := counts.Mean()
	within(t, "mean", mean, 285, 315)
	for i, count := range counts {
		counts[i] = math.Log(count)
	}
	spread, _ := counts.StandardDeviation()
	within(t, "a day", spread, 0.22, 0.41)
	memory, _ := stats.Correlation(counts[1:], counts[:days-1])
	within(t, "likeness to the day before", memory, 0.2, 0.7)
}

func TestWhoIsTalking(t *testing.T) {
	posts := truthOf(sim.Realistic("cats", 100), 140)
	counts := postsByAuthor(posts)
	top, _ := stats.Sum(counts[:len(counts)/100])
	within(t, "posts by 1% of authors", top/float64(len(posts)), 0.23, 0.32)
	within(t, "reposts", shareOf(posts, func(p sim.Post) bool { return p.Repost }), 0.07, 0.09)
	within(t, "without the subject", 1-shareOf(posts, saying("cats")), 0.04, 0.06)
	within(t, "repeated texts", repeated(posts), 0.04, 0.06)
}

func TestAnAuthorKeepsToTheirThemes(t *testing.T) {
	topic := sim.Topic{PerDay: 400, Authors: 40, Habits: true, Themes: []sim.Theme{sim.Keyword("kites", 0.5)}}
	byAuthor := map[uint64][]sim.Post{}
	for _, p := range truthOf(topic, 20) {
		byAuthor[p.AuthorID] = append(byAuthor[p.AuthorID], p)
	}
	for _, posts := range byAuthor {
		within(t, "distance from the common share", math.Abs(shareOf(posts, saying("kites"))-0.5), 0.18, 0.42)
	}
}

func TestOrdinaryPostsAreNotCopies(t *testing.T) {
	for _, language := range []string{"en", "ja", "es", "zh", "und"} {
		within(t, language, repeated(truthOf(sim.Topic{PerDay: 100, Language: language}, 60)), 0, 0.001)
	}
}

func TestASpikeShowsItsCause(t *testing.T) {
	for cause, excess := range map[sim.Cause]func([]sim.Post) float64{
		sim.Copies: repeated,
		sim.Reposts: func(posts []sim.Post) float64 {
			return shareOf(posts, func(p sim.Post) bool { return p.Repost })
		},
		sim.OffTopic: func(posts []sim.Post) float64 { return 1 - shareOf(posts, saying("cats")) },
		sim.FewAccounts: func(posts []sim.Post) float64 {
			top, _ := stats.Sum(postsByAuthor(posts)[:3])
			return top / float64(len(posts))
		},
	} {
		spiked := func(cause sim.Cause) []sim.Post {
			spikes := []sim.Spike{{Day: day, Times: 4, Cause: cause}}
			s := serving(sim.Topic{Query: "q", Subject: "cats", PerDay: 500, Spikes: spikes})
			return s.Truth("q", day, day.AddDate(0, 0, 1))
		}
		posts := spiked(cause)
		name := fmt.Sprint("cause ", cause)
		within(t, name+": posts", float64(len(posts)), 1850, 2150)
		within(t, name+": marked", shareOf(posts, func(p sim.Post) bool { return p.Spike == cause }), 0.71, 0.79)
		within(t, name+": seen in the posts", excess(posts), 0.71, 0.79)
		within(t, name+": seen in a broad spike", excess(spiked(sim.Broad)), 0, 0.02)
	}
}

func TestRepostsOfASpikeShareTheirOriginal(t *testing.T) {
	s := serving(sim.Topic{Query: "q", PerDay: 50, Spikes: []sim.Spike{{Day: day, Times: 4, Cause: sim.Reposts}}})
	posts, _ := follow(t, s, search(fmt.Sprint("q since_time:", day.Unix()), "Latest"))
	originals := map[string]bool{}
	for _, p := range posts {
		if p.Reposted != nil {
			originals[p.Reposted.ID] = true
		}
	}
	equal(t, "originals", len(originals), 1)
}

func TestARiseLastsItsDays(t *testing.T) {
	s := serving(sim.Topic{Query: "q", PerDay: 2000, Rises: []sim.Rise{{From: day, Days: 2, By: 1.5}}})
	counts := countsFrom(s, day.AddDate(0, 0, -1), 24*time.Hour, 4)
	for i, want := range []float64{2000, 3000, 3000, 2000} {
		equal(t, "expected", s.Expected("q", day.AddDate(0, 0, i-1)), want)
		within(t, "count", counts[i], want-180, want+180)
	}
}

func TestThemesMoveAndPhrasesStart(t *testing.T) {
	start := now.AddDate(0, 0, -4)
	climbing := sim.Keyword("kites", 0.1)
	climbing.Moves = []sim.Move{{From: start, Until: start.AddDate(0, 0, 2), Share: 0.5}}
	themes := []sim.Theme{climbing, sim.Phrase("紙飛行機", "ja", start, 0.4)}
	s := serving(sim.Topic{Query: "q", PerDay: 3000, Themes: themes})
	on := func(days int) []sim.Post { return s.Truth("q", start.AddDate(0, 0, days), start.AddDate(0, 0, days+1)) }
	for i, want := range []float64{0.1, 0.2, 0.4, 0.5} {
		within(t, "climbing", shareOf(on(i-1), saying("kites")), want-0.03, want+0.03)
	}
	equal(t, "phrase before its day", shareOf(on(-1), saying("紙飛行機")), 0)
	japanese := func(p sim.Post) bool { return p.Language == "ja" }
	within(t, "phrase from its day", shareOf(only(on(0), japanese), saying("紙飛行機")), 0.33, 0.47)
	equal(t, "phrase in its language", shareOf(only(on(0), saying("紙飛行機")), japanese), 1)
}

func TestMediaHelpsAPostAndAPopularThemeDoesNot(t *testing.T) {
	theme := sim.Keyword("yachts", 0.5)
	theme.PopularOnly = true
	posts := truthOf(sim.Topic{PerDay: 1000, Habits: true, MediaLikes: 3, Themes: []sim.Theme{theme}}, 30)
	gain := func(posts []sim.Post, has func(sim.Post) bool) float64 {
		return medianLikes(only(posts, has)) / medianLikes(only(posts, func(p sim.Post) bool { return !has(p) }))
	}
	onTheme := func(p sim.Post) bool { return len(p.Themes) > 0 }
	within(t, "media", gain(posts, func(p sim.Post) bool { return p.Media }), 2.6, 3.5)
	within(t, "theme", gain(posts, onTheme), 3, 7)
	popular := only(posts, func(p sim.Post) bool { return p.Popular })
	within(t, "theme, among the popular", gain(popular, onTheme), 0.85, 1.18)
}

func TestAFullPageFalselySaysItIsLast(t *testing.T) {
	s := start(100, sim.Config{FalseLast: 1})
	posts, _ := follow(t, s, search(oneDay, "Latest"))
	equal(t, "posts", len(posts), 20)
	equal(t, "withheld", s.Calls()[0].Withheld, 20)

	s.SetFalsePages(0, 0)
	posts, _ = follow(t, s, search(oneDay, "Latest"))
	equal(t, "posts once well", len(posts), s.Count("cats OR dogs", day, day.AddDate(0, 0, 1)))
}

func TestFalseEmptyPagesAreDrawnAnewForEachRequest(t *testing.T) {
	s := start(100, sim.Config{FalseEmpty: 0.3})
	empty := 0.0
	for range 400 {
		page := get(t, s, search(oneDay, "Latest"))
		if len(page.Tweets) == 0 && !page.More {
			empty++
		}
	}
	within(t, "empty pages", empty/400, 0.23, 0.37)
}

func BenchmarkServingTwentyWeeks(b *testing.B) {
	for b.Loop() {
		topic := sim.Realistic("q", 100)
		topic.Themes = sim.FlatThemes()
		follow(b, serving(topic), search(fmt.Sprint("q since_time:", now.AddDate(0, 0, -140).Unix()), "Latest"))
	}
}
