// Package table holds deduplicated, tagged posts, a run's or the history's, and stores them as Parquet.
//
// The table is all that analysis sees of the posts, so it has no field that could hold an id, a handle, text or a link.
package table

import (
	"xstudy/classify/keyword"
	"xstudy/classify/names"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// A Table has one row for each post, newest first.
type Table struct {
	Rows []Row
	// Languages gives the code for each Row.Language. The first is "", for posts without one.
	Languages []string
	// Tags names the members of each Row.Tags.
	Tags    []string
	Samples []Sample
	Origin  Origin
	// Keys has an entry for each row in a month of the history, and is nil in every other table.
	Keys []Key
}

// A Row is one post.
type Row struct {
	// Time and Fetched are in Unix seconds. Fetched is 0 for an imported post.
	Time, Fetched int64
	// A count that the input lacks is post.Unknown.
	Likes, Views, Reposts, Replies int64
	Tags                           keyword.Set
	// Author counts from 1 within the table, and is 0 where the input names none.
	Author int32
	// CopyGroup is shared by posts with the same text, once links, mentions, digits and punctuation are removed.
	// It counts from 1, and is 0 for a repost, a short text, or a text that the table holds once.
	CopyGroup int32
	Language  uint16
	Reply     post.Reply
	Media     post.Media
	Repost    bool
}

// A Sample lists the posts that one stream of pages returned, in row order.
type Sample struct {
	Name    string   `json:"name"`
	Members []Member `json:"-"`
	// Days has an entry for each day from the first that a Latest sample or a timeline covers to the last, missing
	// ones included. It is empty for Top.
	Days []Day `json:"days,omitempty"`
	// Span is the time that a newest-first or imported sample of a run covers. It is zero for a window.
	Span Span `json:"span,omitzero"`
	// Dropped counts the sample's posts that the study's filters left out.
	Dropped Dropped `json:"dropped,omitzero"`
	// HasWords is set where the query has words to look for. Elsewhere Member.OffTopic is unknown, not false.
	HasWords bool `json:"has_words,omitzero"`
	// Overlap compares the imported files that cover the same time.
	Overlap Overlap `json:"overlap,omitzero"`
}

// Day finds one of the sample's days, or returns nil.
func (s *Sample) Day(date calendar.Day) *Day {
	if len(s.Days) == 0 || date < s.Days[0].Date || date > s.Days[len(s.Days)-1].Date {
		return nil
	}
	return &s.Days[date-s.Days[0].Date]
}

// A Day is how one day of a sample was read.
type Day struct {
	store.Day
	// Run is the id of the run that holds the reading.
	Run string `json:"run,omitempty"`
	// Imported is set for a day from saved files, whole or partial.
	Imported bool `json:"imported,omitzero"`
	// Dropped is the day's part of the sample's.
	Dropped Dropped `json:"dropped,omitzero"`
}

// A Span is the time after the second From, up to and including the second To, less its gaps.
type Span struct {
	// From is the oldest post's second, which only marks where reading stopped. Where dates have no time, it is the
	// second before the first day, and To is the last second of the last.
	From int64 `json:"from"`
	To   int64 `json:"to"`
	// Gaps lie inside, in order and apart.
	Gaps []Gap `json:"gaps,omitempty"`
}

// An Overlap is about the posts made at a time that two or more imported files cover.
type Overlap struct {
	Posts int `json:"posts"`
	// Missed is the share of them that a file covering their time lacks, on average.
	Missed float64 `json:"missed"`
}

// Dropped counts posts by the first filter that left them out.
type Dropped struct {
	ByAuthor  int `json:"by_author,omitzero"`
	ByRequire int `json:"by_require,omitzero"`
	ByTag     int `json:"by_tag,omitzero"`
}

// Add counts other's posts too.
func (d *Dropped) Add(other Dropped) {
	d.ByAuthor += other.ByAuthor
	d.ByRequire += other.ByRequire
	d.ByTag += other.ByTag
}

// A Member is a post's place in a sample.
type Member struct {
	Row int32
	// Cell is the sampling cell within the day, as store.Day.Locate gives it.
	Cell uint16
	// OffTopic is set where the text has none of the words of the sample's query.
	OffTopic bool
	// Weight is how many posts this one stands for in rates: 1 unless its day was sampled, and 0 for a stray.
	Weight float64
}

// Origin says what the table was made from, and what was left out of it.
type Origin struct {
	Format  int    `json:"format"`
	Version string `json:"version"`
	// Pages, Study and Sheet are SHA-256 digests of the inputs. Sheet is empty without labels.
	Pages string `json:"pages"`
	Study string `json:"study"`
	Sheet string `json:"sheet,omitempty"`
	// Excluded counts the posts that exclude_authors dropped.
	Excluded int     `json:"excluded,omitzero"`
	Labels   []Label `json:"labels,omitempty"`
	// Names says which parts of the study's own text point to a private person in the pages.
	Names names.Found `json:"names,omitzero"`
	// Gaps are, by sample and oldest first, the times that an import's files skip. Only format 1 has them here.
	Gaps map[string][]Gap `json:"gaps,omitempty"`
}

// A Gap is the time after the second From, up to and including the second To.
type Gap struct {
	From int64 `json:"from"`
	To   int64 `json:"to"`
}

// A Label is a reader's verdict on one post. A tag in neither set was not answered.
type Label struct {
	Row int32       `json:"row"`
	Yes keyword.Set `json:"yes"`
	No  keyword.Set `json:"no"`
	// Boost is how many times likelier than an ordinary post this one was to be drawn. 0 stands for 1.
	Boost float64 `json:"boost,omitzero"`
}
