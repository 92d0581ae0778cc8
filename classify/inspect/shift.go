package inspect

import (
	"cmp"
	"math"
	"slices"

	"xstudy/classify/table"
	"xstudy/collect/post"
	"xstudy/queries"
)

const mostShifts = 6

// A Shift is a share of posts on the days asked about, and in the weeks before. Each is nil where no post could
// have counted.
type Shift struct {
	Name   string   `json:"name"`
	Share  *float64 `json:"share"`
	Before *float64 `json:"before"`
}

// The names in [Contrast.Makeup].
const (
	Copies     = "copies"
	Reposts    = "reposts"
	Replies    = "replies"
	OffTopic   = "off_topic"
	TopPosters = "posters"
)

// periods holds one search's posts on the days asked about, and in the weeks before.
type periods struct {
	Source
	now, before *table.Sample
}

// A test says whether a post has some property, and whether the question applies to it at all.
type test func(*table.Row, table.Member) (has, applies bool)

func (p periods) shift(name string, passes test) Shift {
	share := func(sample *table.Sample) *float64 {
		var part, whole float64
		for _, member := range sample.Members {
			has, applies := passes(&p.Table.Rows[member.Row], member)
			if applies {
				whole += member.Weight
			}
			if applies && has {
				part += member.Weight
			}
		}
		if whole == 0 {
			return nil
		}
		return new(part / whole)
	}
	return Shift{name, share(p.now), share(p.before)}
}

func (p periods) makeup(posters [][]int32) []Shift {
	// Members are newest first, so the last of a group is the post that the others repeat.
	originals := map[int32]int32{}
	for _, member := range slices.Concat(p.now.Members, p.before.Members) {
		originals[p.Table.Rows[member.Row].CopyGroup] = member.Row
	}
	busiest := map[int32]bool{}
	for _, rows := range posters {
		busiest[p.Table.Rows[rows[0]].Author] = true
	}
	shifts := []Shift{
		p.shift(TopPosters, func(row *table.Row, _ table.Member) (bool, bool) {
			return busiest[row.Author], row.Author != 0 && len(posters) > 0
		}),
		p.shift(Copies, func(row *table.Row, m table.Member) (bool, bool) {
			return row.CopyGroup != 0 && originals[row.CopyGroup] != m.Row, true
		}),
		p.shift(Reposts, func(row *table.Row, _ table.Member) (bool, bool) { return row.Repost, true }),
		p.shift(Replies, func(row *table.Row, _ table.Member) (bool, bool) {
			return row.Reply == post.IsReply, row.Reply != post.ReplyUnknown
		}),
		p.shift(OffTopic, func(_ *table.Row, m table.Member) (bool, bool) { return m.OffTopic, p.now.HasWords }),
	}
	return slices.DeleteFunc(shifts, func(s Shift) bool { return s.Share == nil })
}

// tags gives each tag's share among the posts in its language.
func (p periods) tags() []Shift {
	var shifts []Shift
	for i, tag := range p.Study.Tags {
		shifts = append(shifts, p.shift(tag.Name, func(row *table.Row, m table.Member) (bool, bool) {
			return row.Tags.Has(i), tag.Language == queries.AnyLanguage || p.language(m.Row) == tag.Language
		}))
	}
	return movedMost(shifts)
}

func (p periods) languages() []Shift {
	var shifts []Shift
	for i, code := range p.Table.Languages {
		shifts = append(shifts, p.shift(code, func(row *table.Row, _ table.Member) (bool, bool) {
			return row.Language != 0 && int(row.Language) == i, row.Language != 0
		}))
	}
	return movedMost(shifts)
}

// movedMost leaves out what has no share in either period.
func movedMost(shifts []Shift) []Shift {
	before := func(s Shift) float64 { return *cmp.Or(s.Before, new(0.0)) }
	shifts = slices.DeleteFunc(shifts, func(s Shift) bool { return s.Share == nil || *s.Share+before(s) == 0 })
	moved := func(s Shift) float64 { return math.Abs(*s.Share - before(s)) }
	slices.SortFunc(shifts, func(a, b Shift) int {
		return cmp.Or(cmp.Compare(moved(b), moved(a)), cmp.Compare(a.Name, b.Name))
	})
	return shifts[:min(mostShifts, len(shifts))]
}
