package record_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"xstudy/collect/importer/record"
	"xstudy/collect/post"
)

var (
	now = time.Date(2027, 1, 5, 0, 0, 0, 0, time.UTC)
	// These two ids were made at these two times.
	firstTime  = time.Date(2026, 9, 21, 23, 30, 0, 0, time.UTC).Unix()
	secondTime = time.Date(2026, 9, 21, 21, 6, 0, 0, time.UTC).Unix()
)

const firstID, secondID = 2102178560209847273, 2102142321423287275

// read gives a table the rows of a header, with a bar between values. $1 and $2 stand for the two ids.
func read(options record.Options, header string, rows ...string) ([]post.Post, record.Report, error) {
	options.Now = now
	var posts []post.Post
	table := record.NewTable(options, func(p post.Post) error {
		posts = append(posts, p)
		return nil
	})
	ids := strings.NewReplacer("$1", fmt.Sprint(firstID), "$2", fmt.Sprint(secondID))
	names := strings.Split(header, "|")
	for i, row := range rows {
		entry := record.Entry{Line: i + 2}
		for j, value := range strings.Split(ids.Replace(row), "|") {
			entry.Cells = append(entry.Cells, record.Cell{Name: names[j], Value: value})
		}
		if err := table.Add(entry); err != nil {
			return nil, record.Report{}, err
		}
	}
	report, err := table.Close()
	return posts, report, err
}

func mustRead(t *testing.T, header string, rows ...string) []post.Post {
	t.Helper()
	posts, report, err := read(record.Options{}, header, rows...)
	if err != nil || report.ProblemCount > 0 || len(posts) != len(rows) {
		t.Fatalf("%s: %q gave %d posts, %+v, %v", header, rows, len(posts), report.Problems, err)
	}
	return posts
}

func TestNamesAndValuesDecideTogether(t *testing.T) {
	type change func(*post.Post)
	likes := func(p *post.Post) { p.Likes = 7 }
	handle := func(p *post.Post) { p.Author.Handle = "ann" }
	nothing := func(*post.Post) {}
	for _, c := range []struct {
		names, values string
		change        change
	}{
		{"Number of Likes", "7", likes},
		{"public_metrics.like_count", "7", likes},
		{"jumlah_like", "7", likes},
		{"favorites|user_favourites", "7|5000", likes},
		{"favorite_count|favourites_count|retweet_favorite_count", "7|5000|900", likes},
		{"public_metrics", "{'like_count': 7, 'ok': True, 'at': datetime.date(2020, 1, 1)}", likes},
		{"favourites_count|followers_count", "5000|3", nothing},
		{"user_likes|like_rate|favorited|retweeted", "5000|2|True|True", nothing},
		{"quoted_tweet/likeCount|quoted_tweet/text", "700|other", nothing},
		{"impressions|comments|shares", "9|8|6", func(p *post.Post) { p.Views, p.Replies, p.Reposts = 9, 8, 6 }},
		{"User", "@ann", handle},
		{"user", "https://twitter.com/ann", handle},
		{"user", "User(_api=<x>, _json={'id': 1, 'screen_name': 'ann'})", handle},
		{"kol_handle|in_reply_handle", "ann|bo", handle},
		{"link", "https://x.com/ann/status/$1?s=20", handle},
		{"link", "https://twitter.com/i/web/status/$1", nothing},
		{"user", "51", func(p *post.Post) { p.Author.ID = 51 }},
		{"user_id|screen_name", "1.71E+18|ann", handle},
		{"user", `{'id': 51, 'screen_name': 'ann', 'name': "Ann O'A"}`, func(p *post.Post) {
			p.Author, p.AuthorName = post.Author{ID: 51, Handle: "ann"}, "Ann O'A"
		}},
		{"Username", "Ann  Lee", func(p *post.Post) { p.Author.ID, p.AuthorName = post.DerivedAuthorID("ann lee"), "Ann  Lee" }},
		{"author_id", "f3a9c1", func(p *post.Post) { p.Author.ID = post.DerivedAuthorID("F3A9C1") }},
		{"Language|user_lang", "English|ja", func(p *post.Post) { p.Language = "en" }},
		{"lang", "qme", func(p *post.Post) { p.Language = "und" }},
		{"retweet", "True", func(p *post.Post) { p.Repost = true }},
		{"retweet", "4", func(p *post.Post) { p.Reposts = 4 }},
		{"retweeted_status", "{'id_str': '9', 'text': 'cut', 'extended_tweet': {'full_text': 'whole'}}", func(p *post.Post) {
			p.Repost, p.OriginalID, p.Text = true, 9, "whole"
		}},
		{"full_text", "RT @bo: the longer text", func(p *post.Post) {
			p.Repost, p.OriginalAuthor.Handle, p.Text = true, "bo", "the longer text"
		}},
		{"full_text", `b'caf\xc3\xa9 it\'s'`, func(p *post.Post) { p.Text = "café it's" }},
		{"in_reply_to_status_id|media", "nan|[]", func(p *post.Post) { p.Reply, p.Media = post.NotReply, post.NoMedia }},
		{"type|image_url", "Reply|https://a.example/b", func(p *post.Post) { p.Reply, p.Media = post.IsReply, post.HasMedia }},
		{"conversation_id_str|processed_at", "$2|2026-12-01T00:00:00Z", nothing},
	} {
		want := post.Post{ID: firstID, Time: firstTime, Text: "words", Likes: -1, Views: -1, Reposts: -1, Replies: -1}
		c.change(&want)
		if got := mustRead(t, "Tweet ID|text|"+c.names, "'$1'|words|"+c.values)[0]; got != want {
			t.Errorf("%s:\n got %+v\nwant %+v", c.names, got, want)
		}
	}
}

func TestCounts(t *testing.T) {
	for value, want := range map[string]int64{
		"0": 0, " 12 ": 12, "12.0": 12, "12,0": 12, "1e3": 1000, "1,234": 1234, "1.234": 1234, "1\u00a0234": 1234,
		"1.234,0": 1234, "1,234,567.00": 1234567, "１２": 12, "1.2K": 1200, "1,2 k": 1200, "3M": 3e6, "1.5万": 15000,
		"12 Likes": 12, "": -1, "NaN": -1, "-3": -1, "1.5": -1, "1,23": -1, "#DIV/0!": -1, "99999999999999999999": -1,
	} {
		if got := mustRead(t, "id|text|likes", "$1|a|"+value, "$2|b|5")[0].Likes; got != want {
			t.Errorf("%q: got %d, want %d", value, got, want)
		}
	}
	if got := mustRead(t, "id|text|likes", "$1|a|2.000", "$2|b|0.000", "$2|b|31.000")[2].Likes; got != 31 {
		t.Errorf("with three decimals throughout: got %d", got)
	}
}

func TestDates(t *testing.T) {
	for _, value := range []string{
		"Mon Sep 21 23:30:00 +0000 2026", "Mon Sep 21 16:30:00 PDT 2026", "Mon, 21 Sep 2026 23:30:00 GMT",
		"2026-09-21T23:30:00.250Z", `"2026-09-21T23:30:00.000Z"`, "2026-09-22 08:30:00 +09:00", "2026-09-22T05:00:00+0530",
		"2026-09-21 23:30 UTC", "2026-09-22T01:30:00+02", "2026/09/21 23:30:00", "20260921T233000Z", "21.09.2026 23:30",
		"9/21/26 11:30 PM", "21/09/2026, 23:30:00", "Sep 21, 2026 · 11:30 PM UTC", "11:30 PM - 21 Sep 2026",
		"September 21, 2026 at 11:30PM", "Mon Sep 21 23:30:00 2026", "Tue Sep 22 2026 08:30:00 GMT+0900 (Japan Time)",
		"2026年9月21日 23:30", "1790033400", "1790033400000", "1790033400.5", "46286.9791666667", "46286,9791666667",
	} {
		if got := mustRead(t, "date|text", value+"|a")[0].Time; got != firstTime {
			t.Errorf("%s: got %s", value, time.Unix(got, 0).UTC())
		}
	}
}

func TestWhichTimeIsTrusted(t *testing.T) {
	for name, table := range map[string][]string{
		"the id, over a local time": {"id|created_at|text", "$1|2026-09-22 01:30:00|a", "$2|2026-09-21 23:06:00|b"},
		"the id, over a day":        {"id|date|text", "$1|2026-09-21|a", "$2|2026-09-21|b"},
		"the id, over the scraping": {"id|timestamp|text", "$1|2026-12-01 10:00:00|a", "$2|2026-12-01 10:00:01|b"},
		"a link alone":              {"url|text", "https://x.com/a/status/$1|a", "/b/status/$2|b"},
		"a zone, over none": {
			"date|timestamp|text", "2026-09-22 01:30|2026-09-21T23:30:00Z|a", "2026-09-21 23:06|2026-09-21T21:06:00Z|b",
		},
		"a day and a clock": {"Date|Time|text", "2026-09-21|23:30:00|a", "2026-09-21|9:06 pm|b"},
		"the date, over made-up ids": {
			"id|date|text", "1900000000000000001|2026-09-21 23:30|a", "1900000000000000002|2026-09-21 21:06|b",
		},
		"values, where no name is known": {
			"wann|was|scraped", "2026-09-21 23:30|one two three four|2026-12-01", "2026-09-21 21:06|a b c d|2026-12-01",
		},
	} {
		posts := mustRead(t, table[0], table[1:]...)
		if posts[0].Time != firstTime || posts[1].Time != secondTime {
			t.Errorf("%s: got %d and %d", name, posts[0].Time, posts[1].Time)
		}
	}
}

func TestDatesWithoutAZone(t *testing.T) {
	for name, hours := range map[string]int64{"": 0, "Europe/Berlin": 2, "-05:00": -5} {
		zone, err := record.ParseZone(name)
		if err != nil {
			t.Fatal(err)
		}
		posts, report, err := read(record.Options{Zone: zone}, "date|text", "2026-09-21 23:30|a", "2026-09-21|b")
		if err != nil || posts[0].Time != firstTime-hours*3600 || posts[1].Time != firstTime-(23*3600+1800) {
			t.Errorf("%q: got %+v, %v", name, posts, err)
		}
		if note := report.Columns.Notes[0]; strings.Contains(note, "--timezone") != (name == "") {
			t.Errorf("%q: the note is %q", name, note)
		}
	}
}

func TestDayAndMonth(t *testing.T) {
	march4 := time.Date(2026, 3, 4, 10, 0, 0, 0, time.UTC).Unix()
	// The row that settles it comes long after the sample.
	rows := append(slices.Repeat([]string{"04/03/2026 10:00|a"}, 3000), "13/03/2026 10:00|b")
	if got := mustRead(t, "date|text", rows...)[0].Time; got != march4 {
		t.Errorf("settled by a later row: got %d", got)
	}
	if got := mustRead(t, "id|date|text", "2.02913E+18|3/4/2026 10:00|a")[0].Time; got != march4 {
		t.Errorf("settled by a rounded id: got %d", got)
	}
}

func TestIDsThatCannotMergePosts(t *testing.T) {
	for _, ids := range [][2]string{
		{"2.10218E+18", "2.10218E+18"}, {"2102178560209840000", "2102178560209840000"}, {"1", "1"}, {"$1", "$1"}, {"", ""},
	} {
		posts := mustRead(t, "id|user|date|text",
			ids[0]+"|ann|2026-09-21 23:30|one", ids[1]+"|ann|2026-09-21 23:30|two", ids[0]+"|Ann|2026-09-21 23:30|one")
		if posts[0].ID == posts[1].ID || posts[0].ID != posts[2].ID || !post.IsDerivedID(posts[0].ID) {
			t.Errorf("%v: got %d, %d and %d", ids, posts[0].ID, posts[1].ID, posts[2].ID)
		}
	}
}

func TestQuestionsNameColumnsAndNoValues(t *testing.T) {
	for want, table := range map[string][]string{
		"add --map text=text or --map text=body":       {"id|text|body", "$1|secret one|secret two"},
		`--map "likes=Like Count" or --map likes=favs`: {"id|text|Like Count|favs", "$1|secret|3|4"},
		"--map time=date or --map time=timestamp":      {"date|timestamp|text", "2026-09-01 10:00|2026-12-01 10:07|secret"},
		"--map time= to trust the ids":                 {"id|date|text", "$1|2025-01-01|secret", "$2|2025-01-01|other secret"},
		"add --map text=description":                   {"id|description", "$1|secret words about me"},
		"add --map time=user_created":                  {"user_created|text", "2020-01-01|secret"},
		"either way round":                             {"date|text", "03/04/2026|secret"},
		"both ways round":                              {"date|text", "13/04/2026|secret", "04/14/2026|secret"},
		"CSV UTF-8":                                    {"id|text", "$1|secret caf\xe9"},
	} {
		_, _, err := read(record.Options{}, table[0], table[1:]...)
		question, asks := errors.AsType[*record.Question](err)
		if !asks {
			t.Errorf("%s: got %v", table[0], err)
			continue
		}
		if said := question.Problem + question.Mend; !strings.Contains(said, want) || strings.Contains(said, "secret") {
			t.Errorf("%s: got %q, want %q", table[0], said, want)
		}
	}
}

func TestMapOverrides(t *testing.T) {
	mapped, err := record.ParseMap([]string{"text=BODY", "likes=", "author=who", "views=likes"})
	if err != nil {
		t.Fatal(err)
	}
	posts, _, err := read(record.Options{Map: mapped}, "id|text|body|likes|user|who", "$1|a|b|3|ann|Bo Lee")
	want := post.Post{
		ID: firstID, Time: firstTime, Text: "b", Likes: -1, Views: 3, Reposts: -1, Replies: -1,
		Author: post.Author{ID: post.DerivedAuthorID("Bo Lee")}, AuthorName: "Bo Lee",
	}
	if err != nil || posts[0] != want {
		t.Errorf("got %+v, %v", posts, err)
	}
	if _, _, err := read(record.Options{Map: mapped}, "id|body|likes", "$1|a|many"); err == nil {
		t.Error("took words for views")
	}
	for _, bad := range [][]string{{"text"}, {"colour=a"}, {"id=a", "id=b"}} {
		if _, err := record.ParseMap(bad); err == nil {
			t.Errorf("%q passed", bad)
		}
	}
}

func TestRowsThatGiveNoPost(t *testing.T) {
	posts, report, err := read(record.Options{}, "date|text|promoted",
		"2026-09-21|kept|", "2099-01-01|future|", "yesterday|undated|", "2026-09-21|an ad|true", "||")
	want := []record.Problem{
		{Line: 3, Cause: "a post that is dated in the future"}, {Line: 4, Cause: "a post without a usable date"},
	}
	if err != nil || len(posts) != 1 || !slices.Equal(report.Problems, want) {
		t.Errorf("got %+v, %+v, %v", posts, report.Problems, err)
	}
}

func TestAKeyThatComesAfterTheSample(t *testing.T) {
	rows := append(slices.Repeat([]string{"$1|a"}, 2000), "$2|cut|whole|9", "$1|a")
	posts := mustRead(t, "id|text|retweeted_status.full_text|views", rows...)
	late, last := posts[2000], posts[2001]
	if !late.Repost || late.Text != "whole" || late.Views != 9 || last.Repost || last.Views != post.Unknown {
		t.Errorf("got %+v and %+v", late, last)
	}
}
