package classify

import (
	"cmp"
	"slices"

	"xstudy/classify/table"
	"xstudy/queries"
)

// A group is the copies of one post: a stretch of the copies' order by id, with the best copy first.
type group struct {
	time     int64
	id       uint64
	from, to int32
}

// merge makes one row of each post's copies, newest first.
func (r *Result) merge(study *queries.Study, found *copies, origin table.Origin) {
	byID, groups := groupCopies(found)
	authors := newAuthors(found.copies)

	t := &table.Table{Rows: make([]table.Row, 0, len(groups)), Languages: []string{""}, Tags: study.TagNames(), Origin: origin}
	sampleOf := make([]int, len(r.pages))
	for i, outcome := range r.run.Samples {
		size := 0
		for page := range r.pages {
			if r.pages[page].Sample == outcome.Name {
				sampleOf[page], size = i, size+r.pages[page].Posts
			}
		}
		t.Samples = append(t.Samples, table.Sample{Name: outcome.Name, Members: make([]table.Member, 0, min(size, len(groups)))})
	}
	r.Table, r.keys = t, make([]key, 0, len(groups))
	languages := make([]uint16, len(found.languages))
	for _, g := range groups {
		best := &found.copies[byID[g.from].index]
		author := authors.of(found.copies, byID[g.from:g.to])
		if authors.excluded[author] {
			t.Origin.Excluded++
			continue
		}
		row := best.row
		row.Author = authors.number(author)
		if row.Language != 0 && languages[row.Language] == 0 {
			languages[row.Language], t.Languages = uint16(len(t.Languages)), append(t.Languages, found.languages[row.Language])
		}
		row.Language = languages[row.Language]
		for _, ref := range byID[g.from:g.to] {
			c := &found.copies[ref.index]
			join(&t.Samples[sampleOf[c.page]], int32(len(t.Rows)), c.weight)
		}
		t.Rows, r.keys = append(t.Rows, row), append(r.keys, key{g.id, best.page})
	}
}

// join adds a row to a sample once. A post that is a stray in one list and in order in another is no stray.
func join(sample *table.Sample, row int32, weight float64) {
	if last := len(sample.Members) - 1; last >= 0 && sample.Members[last].Row == row {
		sample.Members[last].Weight = max(sample.Members[last].Weight, weight)
		return
	}
	sample.Members = append(sample.Members, table.Member{Row: row, Weight: weight})
}

type copyRef struct {
	id    uint64
	index int32
}

func groupCopies(found *copies) ([]copyRef, []group) {
	byID := make([]copyRef, len(found.copies))
	for i := range byID {
		byID[i] = copyRef{found.copies[i].id, int32(i)}
	}
	slices.SortFunc(byID, func(a, b copyRef) int {
		if a.id != b.id {
			return cmp.Compare(b.id, a.id)
		}
		return found.compare(&found.copies[b.index], &found.copies[a.index])
	})
	groups := make([]group, 0, len(byID))
	for i, ref := range byID {
		if i == 0 || ref.id != byID[i-1].id {
			groups = append(groups, group{time: found.copies[ref.index].row.Time, id: ref.id, from: int32(i)})
		}
		groups[len(groups)-1].to = int32(i + 1)
	}
	slices.SortFunc(groups, func(a, b group) int {
		if a.time != b.time {
			return cmp.Compare(b.time, a.time)
		}
		return cmp.Compare(b.id, a.id)
	})
	return byID, groups
}

// compare ranks the copy fetched last highest, then the one with more views, then more likes.
// The other fields only break ties, so that the order of the files cannot.
func (c *copies) compare(x, y *postCopy) int {
	a, b := &x.row, &y.row
	return cmp.Or(
		cmp.Compare(a.Fetched, b.Fetched), cmp.Compare(a.Views, b.Views), cmp.Compare(a.Likes, b.Likes),
		cmp.Compare(a.Reposts, b.Reposts), cmp.Compare(a.Replies, b.Replies), cmp.Compare(a.Media, b.Media),
		slices.Compare(a.Tags[:], b.Tags[:]), cmp.Compare(c.languages[a.Language], c.languages[b.Language]), cmp.Compare(a.Time, b.Time),
		cmp.Compare(x.authorID, y.authorID), cmp.Compare(x.handle, y.handle), compareBools(a.Repost, b.Repost),
	)
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
