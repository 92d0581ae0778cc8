package classify

import (
	"slices"
	"strings"

	"xstudy/classify/cover"
	"xstudy/classify/keyword"
	"xstudy/classify/names"
	"xstudy/classify/table"
	"xstudy/collect/order"
	"xstudy/collect/post"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A Sighting is one appearance of a post on a page, already tagged, with its text gone. It is private.
type Sighting struct {
	// Row lacks Author, CopyGroup and Language, which only a whole table can number.
	Row      table.Row
	ID       uint64
	Account  Account
	Language string
	// Text is the same for copies of a text, and 0 for a post that cannot be a copy.
	Text uint64
	List uint64
	// Page is the place of the page in its part.
	Page int32
	// OffTopic and Unwanted say that the text has none of the query's words, and none of the search's required ones.
	OffTopic, Unwanted bool
	// Stray is set for a post that is out of its chain's order, or not of the day that was asked for.
	Stray bool
}

// A Scan is what a part's pages hold, by a study's keywords.
type Scan struct {
	// Key is the same for scans of the same pages by the same keywords.
	Key       string
	Sightings []Sighting
	Names     names.Found
}

// Outline lists the scan's posts as a cover needs them, without those already known to be strays.
func (s *Scan) Outline() []cover.Post {
	posts := make([]cover.Post, 0, len(s.Sightings))
	for i := range s.Sightings {
		seen := &s.Sightings[i]
		if seen.Stray {
			continue
		}
		posts = append(posts, cover.Post{ID: seen.ID, Time: seen.Row.Time, Author: seen.Account.key(), List: seen.List})
	}
	return posts
}

// A postReader makes sightings for one goroutine.
type postReader struct {
	// tags has the lists that are the study's tags.
	tags      keyword.Set
	scanners  []*keyword.Scanner
	texts     textHasher
	languages map[string]string
}

func (t *Tagger) newPostReader() *postReader {
	r := &postReader{languages: map[string]string{}}
	for i := range t.study.Tags {
		r.tags.Add(i)
	}
	for _, matcher := range t.matchers {
		r.scanners = append(r.scanners, matcher.Scanner())
	}
	return r
}

func (r *postReader) read(seen *Sighting, p *post.Post, filters filterLists) {
	hits := r.scanners[0].Match(p.Text)
	lacks := func(list int) bool {
		switch {
		case list == noList:
			return false
		case list < keyword.MaxTags:
			return !hits.Has(list)
		}
		more := r.scanners[list/keyword.MaxTags].Match(p.Text)
		return !more.Has(list % keyword.MaxTags)
	}
	*seen = Sighting{
		Row: table.Row{
			Time: p.Time, Likes: p.Likes, Views: p.Views, Reposts: p.Reposts, Replies: p.Replies,
			Reply: p.Reply, Media: p.Media, Repost: p.Repost,
		},
		ID:       p.ID,
		Account:  Account{ID: p.Author.ID, Handle: handleKey(p.Author.Handle)},
		Language: r.language(p.Language),
		List:     p.List,
		OffTopic: lacks(filters.words),
		Unwanted: lacks(filters.required),
	}
	for i := range hits {
		seen.Row.Tags[i] = hits[i] & r.tags[i]
	}
	if !p.Repost {
		seen.Text = r.texts.hash(r.scanners[0].Normalized())
	}
}

// language returns a code that outlives the page that it was read from.
func (r *postReader) language(code string) string {
	kept, known := r.languages[code]
	if !known {
		kept = strings.Clone(code)
		r.languages[kept] = kept
	}
	return kept
}

// markStrays finds the posts that the service slipped into an answer. Saved files may be in any order.
func markStrays(part *Part, sightings []Sighting) {
	window := part.Sample.Window
	if part.Day != 0 {
		window = calendar.Window{From: part.Day, To: part.Day + 1}
	}
	if window.Days() > 0 {
		for i := range sightings {
			sightings[i].Stray = !window.Contains(calendar.DayOf(sightings[i].Row.Time))
		}
		return
	}
	newestFirst := slices.IsSortedFunc(sightings, func(a, b Sighting) int { return int(b.Row.Time - a.Row.Time) })
	if part.Sample.Kind == queries.Top || part.Fetched() == 0 || newestFirst {
		return
	}
	// Each post is judged by its first appearance.
	first := make(map[uint64]int, len(sightings))
	var times []int64
	for i := range sightings {
		_, repeated := first[sightings[i].ID]
		if !repeated {
			first[sightings[i].ID] = len(times)
			times = append(times, sightings[i].Row.Time)
		}
	}
	inOrder := order.NewestFirst(times)
	for i := range sightings {
		sightings[i].Stray = !inOrder[first[sightings[i].ID]]
	}
}
