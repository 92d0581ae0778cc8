package classify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"xstudy/classify/cover"
	"xstudy/classify/keyword"
	"xstudy/classify/names"
	"xstudy/classify/table"
	"xstudy/collect/order"
	"xstudy/collect/post"
	"xstudy/collect/store"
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
		if seen := &s.Sightings[i]; !seen.Stray {
			posts = append(posts, cover.Post{ID: seen.ID, Time: seen.Row.Time, Author: seen.Account.key(), List: seen.List})
		}
	}
	return posts
}

// A Tagger scans pages by a study's keywords.
type Tagger struct {
	study *queries.Study
	// lists are the study's tags, then each query's words and each search's required keywords. One pass over a text
	// finds as many lists as a matcher holds.
	lists    []queries.Tag
	matchers []*keyword.Matcher
	filters  map[queries.Sample]filterLists
	finder   *names.Finder
	// rules identifies the tags' keywords, and the text in which names are looked for.
	rules string
}

// filterLists gives the places of a sample's own keywords among a tagger's lists, or noList.
type filterLists struct{ words, required int }

const noList = -1

// NewTagger prepares to scan the pages of some samples.
func NewTagger(study *queries.Study, samples []queries.Sample) (*Tagger, error) {
	t := &Tagger{study: study, lists: slices.Clone(study.Tags), filters: map[queries.Sample]filterLists{}}
	t.finder = names.NewFinder(study)
	rules := fmt.Appendf(nil, "%q", names.Subject(study))
	for _, tag := range study.Tags {
		rules = fmt.Appendf(rules, "%q%q", tag.Keywords, tag.Except)
	}
	t.rules = store.Digest(rules)
	for _, sample := range samples {
		t.filters[filterKey(sample)] = filterLists{
			words:    t.addList(sample.Name, wordsOf(sample)),
			required: t.addList(sample.Name, requiredOf(study, sample)),
		}
	}
	// The first matcher also normalizes the text, so there is one even without lists.
	for from := 0; from == 0 || from < len(t.lists); from += keyword.MaxTags {
		matcher, err := keyword.Compile(t.lists[from:min(from+keyword.MaxTags, len(t.lists))])
		if err != nil {
			return nil, err
		}
		t.matchers = append(t.matchers, matcher)
	}
	return t, nil
}

func filterKey(sample queries.Sample) queries.Sample {
	return queries.Sample{Name: sample.Name, Query: sample.Query}
}

func (t *Tagger) addList(name string, keywords []string) int {
	if len(keywords) == 0 {
		return noList
	}
	t.lists = append(t.lists, queries.Tag{Name: name, Keywords: keywords})
	return len(t.lists) - 1
}

func wordsOf(sample queries.Sample) []string {
	if sample.Kind == queries.Timeline {
		return nil
	}
	return queries.Words(sample.Query)
}

// HasWords reports whether a sample's posts can be found off topic.
func HasWords(sample queries.Sample) bool { return len(wordsOf(sample)) > 0 }

// requiredOf finds the sample's search in the study, by its name or else by its query.
func requiredOf(study *queries.Study, sample queries.Sample) []string {
	var required []string
	for _, search := range slices.Backward(study.Searches) {
		if search.SampleName(sample.Kind) == sample.Name {
			return search.Require
		}
		if sample.Kind != queries.Timeline && search.Query == sample.Query {
			required = search.Require
		}
	}
	return required
}

// Key is the key that a part's scan would have.
func (t *Tagger) Key(part *Part) string {
	words, required := wordsOf(part.Sample), requiredOf(t.study, part.Sample)
	return store.Digest(fmt.Appendf(nil, "%s %s %d %s %q %q", t.rules, part.Digest, part.Day, part.Sample.Kind, words, required))
}

// Scan decodes and tags the pages of some parts, whose samples the tagger was made for.
func (t *Tagger) Scan(ctx context.Context, parts []*Part) ([]*Scan, error) {
	scans := make([]*Scan, len(parts))
	finders := make([]*names.Finder, len(parts))
	var pages []pageRef
	// The log says how many posts each page lists, so each page has its own stretch of its part's sightings.
	var starts []int
	for i, part := range parts {
		size := 0
		for number, page := range part.Pages {
			pages = append(pages, pageRef{int32(i), int32(number)})
			starts = append(starts, size)
			size += max(0, min(page.Posts, page.Bytes))
		}
		scans[i] = &Scan{Key: t.Key(part), Sightings: make([]Sighting, size)}
		finders[i] = t.finder.Fresh()
	}
	err := eachPage(ctx, parts, pages, func() pageVisitor {
		reader := t.newPostReader()
		return func(i int, page *post.Page) {
			ref := pages[i]
			filters := t.filters[filterKey(parts[ref.part].Sample)]
			finders[ref.part].Read(page)
			for n := range page.Posts {
				seen := &scans[ref.part].Sightings[starts[i]+n]
				reader.read(seen, &page.Posts[n], filters)
				seen.Page = ref.page
				seen.Row.Fetched = parts[ref.part].Pages[ref.page].Fetched
			}
		}
	})
	if err != nil {
		return nil, err
	}
	for i, scan := range scans {
		scan.Sightings = slices.DeleteFunc(scan.Sightings, func(seen Sighting) bool { return seen.ID == 0 })
		scan.Names = finders[i].Found()
		markStrays(parts[i], scan.Sightings)
	}
	return scans, nil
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
		if _, repeated := first[sightings[i].ID]; !repeated {
			first[sightings[i].ID] = len(times)
			times = append(times, sightings[i].Row.Time)
		}
	}
	inOrder := order.NewestFirst(times)
	for i := range sightings {
		sightings[i].Stray = !inOrder[first[sightings[i].ID]]
	}
}
