// Package table holds a run's deduplicated, tagged posts and stores them as posts.parquet.
//
// The table is all that analysis sees of the posts, so it has no field that could hold an id, a handle, text or a link.
package table

import (
	"xstudy/classify/keyword"
	"xstudy/collect/post"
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
}

// A Row is one post.
type Row struct {
	// Time and Fetched are in Unix seconds. Fetched is 0 for an imported post.
	Time, Fetched int64
	// A count that the input lacks is post.Unknown.
	Likes, Views, Reposts, Replies int64
	Tags                           keyword.Set
	// Author counts from 1 within the run, and is 0 where the input names none.
	Author   int32
	Language uint16
	Media    post.Media
	Repost   bool
}

// A Sample lists the posts that one stream of pages returned, in row order.
type Sample struct {
	Name    string
	Members []Member
}

// A Member is a post's place in a sample.
type Member struct {
	Row int32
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
	Excluded int     `json:"excluded,omitempty"`
	Labels   []Label `json:"labels,omitempty"`
	// Gaps are, by sample and oldest first, the times that an import's files skip.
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
}
