package export

import (
	"cmp"
	"slices"
	"time"

	"xstudy/analyze/disclose"
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/keyword"
	"xstudy/classify/table"
	"xstudy/collect/post"
	"xstudy/queries"
)

// A band is a count's number of digits, with 0 for zero, or one of the two reasons for having no count.
type band int8

const (
	ofRepost band = -2
	unknown  band = -1
)

func bandOf(count int64, repost bool) band {
	switch {
	case repost:
		return ofRepost
	case count == post.Unknown:
		return unknown
	}
	var digits band
	for ; count > 0; count /= 10 {
		digits++
	}
	return digits
}

// A cell is all that a row says of a post but its sample and tags.
type cell struct {
	year  int
	month time.Month
	// bands are of likes, views, reposts and replies.
	bands [4]band
}

func cellOf(r *table.Row) cell {
	var c cell
	c.year, c.month, _ = time.Unix(r.Time, 0).UTC().Date()
	for i, count := range [...]int64{r.Likes, r.Views, r.Reposts, r.Replies} {
		c.bands[i] = bandOf(count, r.Repost)
	}
	return c
}

type row struct {
	cell
	tags keyword.Set
}

// compare sorts by what is published alone, so that the order says nothing of time.
func (r row) compare(other row) int {
	return cmp.Or(cmp.Compare(r.year, other.year), cmp.Compare(r.month, other.month),
		slices.Compare(r.bands[:], other.bands[:]), slices.Compare(r.tags[:], other.tags[:]))
}

// An extract is the rows that may be published.
type extract struct {
	*summary.Summary
	Samples       []sample
	Kept, Dropped int
	posts         *table.Table
}

type sample struct {
	Name    string
	Rows    []row
	Dropped int
	// Withheld names the tags that are left empty, and shown holds the rest.
	Withheld []string
	shown    keyword.Set
}

func deidentify(posts *table.Table, s *summary.Summary) *extract {
	e := &extract{Summary: s, posts: posts}
	for handle := range s.Organizations {
		e.add(queries.Organization{Handle: handle}.SampleName(), 0, "")
	}
	for name, found := range s.Searches {
		search := queries.Search{Name: name}
		if found.Latest != nil {
			e.add(search.SampleName(queries.Latest), s.Method.MinAuthors, found.Query, found.Tags, found.Latest.Tags)
		}
		if found.Top != nil {
			e.add(search.SampleName(queries.Top), s.Method.MinAuthors, found.Query, found.Tags, found.Top.Tags)
		}
	}
	slices.SortFunc(e.Samples, func(a, b sample) int { return cmp.Compare(a.Name, b.Name) })
	return e
}

// add takes the rows of one sample, whose posts count toward some of the summary's shares.
func (e *extract) add(name string, minAuthors int, query string, shares ...map[string]summary.Share) {
	rows := e.posts.Rows
	var members []table.Member
	for _, stored := range e.posts.Samples {
		if stored.Name == name {
			members = stored.Members
		}
	}
	split := disclose.NewRule(minAuthors, query, rows, members).SplitRows(rows, members, cellOf)
	s := sample{Name: name, Dropped: len(split.Dropped), shown: split.Tags(e.exactTags(shares), e.inLanguageOf)}
	for tag, tagName := range e.posts.Tags {
		if !s.shown.Has(tag) {
			s.Withheld = append(s.Withheld, tagName)
		}
	}
	for _, member := range split.Kept {
		r := row{cell: cellOf(&rows[member.Row])}
		for tag := range rows[member.Row].Tags.All() {
			if s.shown.Has(tag) {
				r.tags.Add(tag)
			}
		}
		s.Rows = append(s.Rows, r)
	}
	slices.SortFunc(s.Rows, row.compare)
	e.Samples = append(e.Samples, s)
	e.Kept += len(s.Rows)
	e.Dropped += s.Dropped
}

// exactTags are those of which the summary hides nothing. A column would give back what it does hide.
func (e *extract) exactTags(shares []map[string]summary.Share) keyword.Set {
	var tags keyword.Set
	for tag, name := range e.posts.Tags {
		hides := func(byTag map[string]summary.Share) bool {
			share := byTag[name]
			return share.Of == 0 && share.Withheld != estimate.NoPosts && share.Withheld != estimate.NotInData
		}
		if !slices.ContainsFunc(shares, hides) {
			tags.Add(tag)
		}
	}
	return tags
}

func (e *extract) inLanguageOf(tag int, row *table.Row) bool {
	language := e.Method.Tags[tag].Language
	return language == queries.AnyLanguage || language == e.posts.Languages[row.Language]
}
