package classify_test

import (
	"context"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"xstudy/classify"
	"xstudy/classify/table"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

var noon = time.Date(2026, 9, 7, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// studyOf has one search, all, with the tag ads. top and search are further keys.
func studyOf(top, search string) *queries.Study {
	source := "name = 'pets'\nquestion = 'What of pets?'\n" + top +
		"\n[[search]]\nname = 'all'\nlatest_pages = 5\n" + search + "\n[tags]\nads.keywords = ['giveaway']\n"
	return must(queries.Parse("pets.toml", []byte(source)))
}

// saying makes a post of each text, a minute apart and newest first, by user1, user2 and so on.
func saying(texts ...string) []post.Post {
	posts := make([]post.Post, len(texts))
	for i, text := range texts {
		author := post.Author{ID: uint64(i + 1), Handle: fmt.Sprint("user", i+1)}
		posts[i] = post.Post{ID: uint64(1000 - i), Time: noon.Unix() - int64(60*i), Author: author, Text: text}
	}
	return posts
}

// stored makes a run of one page, fetched at noon, in the workspace dir.
func stored(dir string, study *queries.Study, outcome store.Outcome, posts []post.Post) *store.Run {
	ws := store.Workspace{Dir: dir, Volatile: true}
	defer must(ws.Lock(study.Name))()
	outcome.Name, outcome.Kind, outcome.Query = "all.latest", queries.Latest, study.Searches[0].Query
	manifest := store.Manifest{
		Source: store.FromService, State: store.Complete, Started: noon, Samples: []store.Outcome{outcome},
	}
	return must(ws.Create(study, manifest, func(run *store.Run) error {
		page := store.Attempt{
			Event: store.Settled, Sample: outcome.Name, Day: outcome.Window.From, Time: noon, Posts: len(posts),
		}
		if err := run.SavePage(&page, "page", must(post.AppendPage(nil, posts))); err != nil {
			return err
		}
		return run.WriteLog(store.Attempts{page})
	}))
}

// classified returns the table as it is read back, once it has been held to the one that was built.
func classified(t *testing.T, study *queries.Study, outcome store.Outcome, posts []post.Post) *table.Table {
	t.Helper()
	run := stored(t.TempDir(), study, outcome, posts)
	built := must(classify.Classify(t.Context(), run, study)).Table
	loaded := must(classify.LoadTable(run))
	equal(t, "the stored rows", loaded.Rows, built.Rows)
	equal(t, "the stored samples", loaded.Samples, built.Samples)
	return loaded
}

func each[T, V any](items []T, field func(T) V) []V {
	var values []V
	for _, item := range items {
		values = append(values, field(item))
	}
	return values
}

func Example() {
	dir := must(os.MkdirTemp("", "example"))
	defer os.RemoveAll(dir)
	study := studyOf("exclude_tags = ['ads']", "query = 'pets'")
	run := stored(dir, study, store.Outcome{}, saying("pets are fun", "a giveaway for pets", "so are cats"))

	sample := must(classify.Classify(context.Background(), run, study)).Table.Samples[0]
	fmt.Println(len(sample.Members), "posts,", sample.Dropped.ByTag, "dropped")
	// Output: 2 posts, 1 dropped
}

func TestCopies(t *testing.T) {
	posts := saying(
		"Win 5 free cats today, friends! https://t.co/a", "@some_one9 win 70 FREE cats today friends https://t.co/b",
		"Win 5 free cats today, friends!", "win free dogs today friends",
		"good morning my friends 123 @a", "good morning my friends 123 @a",
		"今日は猫を無料で五匹もらえます！", "今日は、猫を無料で五匹もらえます 🐈", "おはようございます", "おはようございます",
	)
	posts[2].Repost = true
	rows := classified(t, studyOf("", "query = 'pets'"), store.Outcome{}, posts).Rows
	groups := each(rows, func(r table.Row) int32 { return r.CopyGroup })
	equal(t, "groups", groups, []int32{1, 1, 0, 0, 0, 0, 2, 2, 0, 0})
}

func TestOffTopicNeedsAQueryWithWords(t *testing.T) {
	posts := saying("My PETS", "see https://pets.example", "#pets", "carpets")
	for query, want := range map[string][]bool{
		"pets -filter:retweets": {false, true, false, true},
		"from:shelter":          {false, false, false, false},
	} {
		sample := classified(t, studyOf("", fmt.Sprintf("query = %q", query)), store.Outcome{}, posts).Samples[0]
		equal(t, query, each(sample.Members, func(m table.Member) bool { return m.OffTopic }), want)
		equal(t, query+" has words", sample.HasWords, slices.Contains(want, true))
	}
}

func TestEachDroppedPostCountsForItsFirstFilter(t *testing.T) {
	posts := saying("a giveaway", "a dog giveaway", "a dog", "a cat giveaway", "a cat")
	var fullTags strings.Builder
	for i := range queries.MaxTags - 1 {
		fmt.Fprintf(&fullTags, "tag%d.keywords = ['word%d']\n", i, i)
	}
	few := studyOf("exclude_authors = ['USER1']\nexclude_tags = ['ads']", "query = 'pets'\nrequire = ['cat*']")
	many := must(queries.Parse("pets.toml", append(slices.Clone(few.Source), fullTags.String()...)))
	for _, study := range []*queries.Study{few, many} {
		got := classified(t, study, store.Outcome{}, posts)
		equal(t, "dropped", got.Samples[0].Dropped, table.Dropped{ByAuthor: 1, ByRequire: 2, ByTag: 1})
		equal(t, "rows", got.Rows, []table.Row{{Time: posts[4].Time, Fetched: noon.Unix(), Author: 1}})
	}
}

func TestStraysInAChainWeighNothing(t *testing.T) {
	posts := saying(make([]string, 20)...)
	posts[5].Time -= 5 * 3600
	posts[19].Time -= 365 * calendar.DaySeconds
	sample := classified(t, studyOf("", "query = 'pets'"), store.Outcome{}, posts).Samples[0]
	weights := each(sample.Members, func(m table.Member) float64 { return m.Weight })
	equal(t, "weights", weights, append(slices.Repeat([]float64{1}, 18), 0, 0))
	equal(t, "span", sample.Span, table.Span{From: posts[18].Time, To: noon.Unix()})
	equal(t, "days", len(sample.Days), 1)
}

func TestASampledDayGivesCellsAndWeights(t *testing.T) {
	date := calendar.DayOf(noon.Unix())
	probes := []store.Probe{
		{Until: noon.Unix() - 100, Seconds: 60, Weight: 3}, {Until: noon.Unix() + 1, Seconds: 30, Weight: 5},
	}
	outcome := store.Outcome{
		Window: calendar.Window{From: date, To: date + 1},
		Days:   []store.Day{{Date: date, How: store.Sampled, Probes: probes}},
	}
	posts := saying("pets", "pets", "pets", "pets")
	posts[3].Time = posts[0].Time - calendar.DaySeconds
	members := classified(t, studyOf("", "query = 'pets'"), outcome, posts).Samples[0].Members
	equal(t, "members", members, []table.Member{{Row: 0, Cell: 1, Weight: 5}, {Row: 1}, {Row: 2, Weight: 3}, {Row: 3}})
}

func TestAFormat1TableGetsItsDaysAndLosesItsStray(t *testing.T) {
	study := studyOf("", "query = 'pets'")
	posts := saying(make([]string, 20)...)
	posts[19].Time -= 365 * calendar.DaySeconds
	run := stored(t.TempDir(), study, store.Outcome{}, posts)
	want := must(classify.Build(t.Context(), run, study)).Table

	old := *want
	old.Origin.Format = 1
	old.Samples = []table.Sample{{Name: "all.latest", Members: slices.Clone(want.Samples[0].Members), HasWords: true}}
	old.Samples[0].Members[19].Weight = 1
	file := must(os.Create(run.Path(store.TableFile)))
	defer file.Close()
	equal(t, "writing", old.Write(file), nil)
	equal(t, "samples", must(classify.LoadTable(run)).Samples, want.Samples)
}

func TestAStaleTableIsRefused(t *testing.T) {
	study := studyOf("", "query = 'pets'")
	run := stored(t.TempDir(), study, store.Outcome{}, saying("pets"))
	made := must(classify.Classify(t.Context(), run, study)).Table
	attempts := must(run.ReadLog())
	equal(t, "unchanged", classify.CheckCurrent(made, run, study, attempts), nil)
	err := classify.CheckCurrent(made, run, studyOf("min_authors = 9", "query = 'pets'"), attempts)
	equal(t, "edited", strings.Contains(fmt.Sprint(err), string(classify.ChangedStudy)), true)
	err = classify.CheckCurrent(made, run, study, nil)
	equal(t, "other pages", strings.Contains(fmt.Sprint(err), string(classify.ChangedPages)), true)
}
