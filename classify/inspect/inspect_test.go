package inspect_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"xstudy/classify/history"
	"xstudy/classify/inspect"
	"xstudy/classify/phrases"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

const studyText = `name = "pets"
language = "en"
[[search]]
name = "all"
query = "pets"
days = 7
[tags]
cats.keywords = ["cat"]
brand.keywords = ["whisker*"]
`

var first = calendar.DayOf(time.Date(2026, 1, 26, 0, 0, 0, 0, time.UTC).Unix())

// spike is the last of the eight days that were read.
var spike = first + 7

func day(date calendar.Day) calendar.Window { return calendar.Window{From: date, To: date + 1} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// postsOf gives 20 posts by 20 accounts, of which 5 are on cats. The spike has 20 more: 12 in Japanese with a new
// phrase, by 12 accounts, and 8 copies of one text by a bot.
func postsOf(date calendar.Day) []post.Post {
	var posts []post.Post
	add := func(author int, language, text string) {
		at := date.Unix() + 80_000 - int64(60*len(posts))
		posts = append(posts, post.Post{
			ID: uint64(at), Time: at, Text: text, Language: language, Likes: int64(len(posts)),
			Author: post.Author{ID: uint64(author), Handle: fmt.Sprint("user", author)},
		})
	}
	for i := range 20 {
		add(100*int(date-first)+i+1, "en", []string{"pets: a cat", "pets and the garden", "pets @WhiskerCo", "pets"}[i%4])
	}
	if date == spike {
		for i := range 12 {
			add(5000+i, "ja", []string{"petsの餌代高騰がつらい", "また餌代高騰か pets", "pets、餌代高騰。"}[i%3])
		}
		for range 8 {
			add(9, "en", "win a prize &amp; tell all your friends")
		}
	}
	return posts
}

func open(t *testing.T, window calendar.Window) inspect.Source {
	t.Helper()
	study := must(queries.Parse("pets.toml", []byte(studyText)))
	ws := store.Workspace{Dir: t.TempDir(), Volatile: true}
	t.Cleanup(must(ws.Lock(study.Name)))
	read := (spike + 5).Time()
	outcome := store.Outcome{Stop: store.DaysRead}
	outcome.Sample = queries.Sample{
		Name: "all.latest", Kind: queries.Latest, Query: "pets", Window: calendar.Window{From: first, To: spike + 1},
	}
	for date := first; date <= spike; date++ {
		size := float64(len(postsOf(date)))
		outcome.Days = append(outcome.Days, store.Day{Date: date, How: store.Counted, Posts: size, Read: read})
	}
	manifest := store.Manifest{Source: store.FromService, State: store.Complete, Started: read}
	manifest.Samples = []store.Outcome{outcome}
	must(ws.Create(study, manifest, func(run *store.Run) error {
		var pages store.Attempts
		for date := first; date <= spike; date++ {
			posts := postsOf(date)
			page := store.Attempt{Event: store.Settled, Sample: outcome.Name, Day: date, Time: read, Posts: len(posts)}
			err := run.SavePage(&page, date.String(), must(post.AppendPage(nil, posts)))
			if err != nil {
				return err
			}
			pages = append(pages, page)
		}
		return run.WriteLog(pages)
	}))
	past := must(history.Update(t.Context(), ws, study))
	return inspect.Source{Result: must(past.Open(t.Context(), window)), Study: study}
}

func TestList(t *testing.T) {
	window := calendar.Window{From: spike - 1, To: spike + 3}
	source := open(t, window)
	all := must(source.List(t.Context(), inspect.Filter{Window: window}, 1))
	equal(t, "posts", *all.Total, 60)
	equal(t, "authors", *all.Authors, 53)
	equal(t, "the most liked", all.Posts[0].Text, "win a prize & tell all your friends")
	equal(t, "the busiest", all.Posters[0], inspect.Poster{Author: "@user9", Posts: 8})
	equal(t, "unread days", all.Days[0].Unread, []calendar.Window{{From: spike + 1, To: spike + 3}})

	for want, filter := range map[int]inspect.Filter{
		12: {Window: window, Language: "ja"},
		5:  {Window: day(spike), Tag: "Cats", Search: "ALL"},
		0:  {Window: day(spike), Language: "es"},
	} {
		equal(t, fmt.Sprint(filter), *must(source.List(t.Context(), filter, 1)).Total, want)
	}
}

func TestUnreadDaysHaveNoCount(t *testing.T) {
	filter := inspect.Filter{Window: day(first - 100)}
	source := open(t, filter.Window)
	equal(t, "posts", must(source.List(t.Context(), filter, 1)).Total, nil)
	equal(t, "phrases", must(source.Suggest(t.Context(), filter, 1)).Read, nil)
	equal(t, "why", must(source.Why(t.Context(), filter)).Searches[0].Days.Read(), false)
}

func TestSuggest(t *testing.T) {
	filter := inspect.Filter{Window: day(spike)}
	source := open(t, filter.Window)
	found := must(source.Suggest(t.Context(), filter, 5))
	equal(t, "English phrases", found.Phrases, []phrases.Phrase{{Words: "garden", Authors: 5}})
	equal(t, "near misses", found.NearMisses,
		[]phrases.NearMiss{{Tag: "brand", Keyword: "whisker*", Add: "@whiskerco", Authors: 5}})
	filter.Language = "ja"
	equal(t, "Japanese phrases", must(source.Suggest(t.Context(), filter, 5)).Phrases,
		[]phrases.Phrase{{Words: "餌代高騰", Authors: 12}})
}

func TestWhy(t *testing.T) {
	source := open(t, inspect.WithWeeksBefore(day(spike)))
	why := must(source.Why(t.Context(), inspect.Filter{Window: day(spike)}))
	c := why.Searches[0]
	equal(t, "posts a day", []float64{*c.PerDay, *c.PerDayBefore}, []float64{40, 20})
	equal(t, "posters", c.Posters, []inspect.Poster{{Author: "@user9", Posts: 8}})
	equal(t, "copied", c.Copied, []inspect.Copied{{Text: "win a prize & tell all your friends", Posts: 8, Authors: 1}})
	shares := map[string][2]float64{}
	for _, shift := range slices.Concat(c.Makeup, c.Tags, c.Languages) {
		shares[shift.Name] = [2]float64{*shift.Share, *shift.Before}
	}
	equal(t, "shares", shares, map[string][2]float64{
		inspect.TopPosters: {8.0 / 40, 1.0 / 140}, inspect.Copies: {7.0 / 40, 0}, inspect.Reposts: {0, 0},
		inspect.OffTopic: {8.0 / 40, 0}, "cats": {5.0 / 28, 0.25}, "ja": {12.0 / 40, 0}, "en": {28.0 / 40, 1},
	})
	equal(t, "the phrase", c.Phrases[0].Phrase, phrases.Phrase{Words: "餌代高騰", Authors: 12})

	pasted := must(queries.Parse("pets.toml", []byte(studyText+why.Tag))).Tags[2]
	equal(t, "the tag to paste", strings.Join(pasted.Keywords, "")+" "+pasted.Language, "餌代高騰 ja")
}
