package disclose

import (
	"slices"

	"xstudy/classify/keyword"
	"xstudy/classify/table"
)

// Rows are a sample's posts, split into those that may be published one by one and those that may not.
type Rows struct {
	Kept, Dropped []table.Member
	rule          Rule
	rows          []table.Row
}

// SplitRows keeps the posts that hide among those of enough authors: the ones of which a row would say the same.
func (r Rule) SplitRows[Said comparable](rows []table.Row, members []table.Member, said func(*table.Row) Said) Rows {
	crowds := map[Said]*crowd{}
	alike := make([]*crowd, len(members))
	for i, member := range members {
		key := said(&rows[member.Row])
		if crowds[key] == nil {
			crowds[key] = &crowd{}
		}
		alike[i] = crowds[key]
		if !alike[i].hasPosts || r.few(*alike[i]) {
			alike[i].add(r.person(rows, member))
		}
	}
	split := Rows{rule: r, rows: rows}
	for i, member := range members {
		if r.few(*alike[i]) {
			split.Dropped = append(split.Dropped, member)
		} else {
			split.Kept = append(split.Kept, member)
		}
	}
	return split
}

// Tags returns those of some tags that the kept rows may show, beside a summary that gives each one's count among
// the posts in its language. counted reports whether a post is in the tag's language.
func (r Rows) Tags(wanted keyword.Set, counted func(tag int, row *table.Row) bool) keyword.Set {
	whole := Stretch{To: len(r.Kept)}
	gate := NewGate(r.rule, r.rows, r.Kept, []Stretch{whole})
	tags := slices.Collect(wanted.All())
	counts := make([]*Count, len(tags))
	for i, tag := range tags {
		posts := NewSet(len(r.Kept))
		for at, member := range r.Kept {
			if r.rows[member.Row].Tags.Has(tag) {
				posts.Add(at)
			}
		}
		counts[i] = gate.Count(posts, nil)
	}
	Nested(counts)

	var shown keyword.Set
	for i, tag := range tags {
		// The summary's count and the column's differ by these two.
		fewDropped := r.fewAmong(r.Dropped, func(row *table.Row) bool { return row.Tags.Has(tag) && counted(tag, row) })
		fewForeign := r.fewAmong(r.Kept, func(row *table.Row) bool { return row.Tags.Has(tag) && !counted(tag, row) })
		if !fewDropped && !fewForeign && counts[i].Decide(whole).Shown() {
			shown.Add(tag)
		}
	}
	return shown
}

func (r Rows) fewAmong(members []table.Member, pass func(*table.Row) bool) bool {
	return r.rule.few(r.rule.crowd(r.rows, func(yield func(table.Member) bool) {
		for _, member := range members {
			if pass(&r.rows[member.Row]) && !yield(member) {
				return
			}
		}
	}))
}
