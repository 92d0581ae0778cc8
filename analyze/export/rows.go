package export

import (
	"cmp"
	"slices"
	"time"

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
	tags   keyword.Set
	author int32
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
	tags          []string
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
	e := &extract{Summary: s, tags: posts.Tags}
	for _, members := range posts.Samples {
		shares, minAuthors := published(s, members.Name)
		all := rowsOf(posts, members.Members)
		kept := sample{Name: members.Name, Rows: shared(all, minAuthors)}
		kept.Dropped = len(all) - len(kept.Rows)
		kept.withhold(posts.Tags, shares, minAuthors)
		slices.SortFunc(kept.Rows, row.compare)
		e.Samples, e.Kept, e.Dropped = append(e.Samples, kept), e.Kept+len(kept.Rows), e.Dropped+kept.Dropped
	}
	slices.SortFunc(e.Samples, func(a, b sample) int { return cmp.Compare(a.Name, b.Name) })
	return e
}

// published returns the summary's tag shares that a sample's posts count toward, and the fewest authors that may be
// described in it.
func published(s *summary.Summary, name string) (shares []map[string]summary.Share, minAuthors int) {
	for handle := range s.Organizations {
		if name == (queries.Organization{Handle: handle}).SampleName() {
			return nil, 0
		}
	}
	for searchName, found := range s.Searches {
		switch search := (queries.Search{Name: searchName}); {
		case name == search.SampleName(queries.Latest) && found.Latest != nil:
			shares = append(shares, found.Tags, found.Latest.Tags)
		case name == search.SampleName(queries.Top) && found.Top != nil:
			shares = append(shares, found.Tags, found.Top.Tags)
		}
	}
	return shares, s.Method.MinAuthors
}

// rowsOf coarsens a sample's posts. Where the input names no authors, posts stand in for them.
func rowsOf(posts *table.Table, members []table.Member) []row {
	anonymous := !slices.ContainsFunc(members, func(m table.Member) bool { return posts.Rows[m.Row].Author != 0 })
	rows := make([]row, len(members))
	for i, member := range members {
		r := &posts.Rows[member.Row]
		if rows[i] = (row{cellOf(r), r.Tags, r.Author}); anonymous {
			rows[i].author = int32(i + 1)
		}
	}
	return rows
}

// A crowd is some distinct authors, counted only as far as is needed.
type crowd map[int32]bool

func (c crowd) add(author int32, enough int) {
	if author != 0 && len(c) < enough {
		c[author] = true
	}
}

// shared keeps the rows whose cell holds posts of enough authors.
func shared(rows []row, minAuthors int) []row {
	crowds := map[cell]crowd{}
	for _, r := range rows {
		if crowds[r.cell] == nil {
			crowds[r.cell] = crowd{}
		}
		crowds[r.cell].add(r.author, minAuthors)
	}
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return len(crowds[r.cell]) < minAuthors })
}

// withhold clears the tags whose column would give back counts that the summary leaves out, or would itself be a
// share of too few authors.
func (s *sample) withhold(tags []string, shares []map[string]summary.Share, minAuthors int) {
	for tag, name := range tags {
		hidden := slices.ContainsFunc(shares, func(byTag map[string]summary.Share) bool {
			share := byTag[name]
			return share.Withheld != summary.NoPosts && share.Withheld != summary.NotInData && (!share.Known() || share.Of == 0)
		})
		if hidden || s.few(tag, true, minAuthors) || s.few(tag, false, minAuthors) {
			s.Withheld = append(s.Withheld, name)
		} else {
			s.shown.Add(tag)
		}
	}
	for i := range s.Rows {
		for word, shown := range s.shown {
			s.Rows[i].tags[word] &= shown
		}
	}
}

// few reports whether there are rows with the tag, or without it, and they come from too few authors.
func (s *sample) few(tag int, tagged bool, minAuthors int) bool {
	authors, found := crowd{}, false
	for i := 0; i < len(s.Rows) && len(authors) < minAuthors; i++ {
		if s.Rows[i].tags.Has(tag) == tagged {
			authors.add(s.Rows[i].author, minAuthors)
			found = true
		}
	}
	return found && len(authors) < minAuthors
}
