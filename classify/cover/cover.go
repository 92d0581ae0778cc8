// Package cover works out which time a newest-first or imported sample speaks for, from its posts' times alone.
//
// Such a sample has no window. It covers the time from its oldest post to its newest, less the gaps between pulls,
// and without the strays that lie far from all the rest.
package cover

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

const (
	hour = 60 * 60
	day  = calendar.DaySeconds
)

// A Post is one appearance of a post in a list.
type Post struct {
	ID uint64
	// Time is in Unix seconds.
	Time int64
	// Author is 0 where the input names none.
	Author uint64
	// List tells apart the lists that posts were saved in. Its upper half numbers the file.
	List uint64
}

// A Sample is what a cover is worked out from.
type Sample struct {
	// Posts are in the order in which they were saved.
	Posts []Post
	// Fetched is the second at which a collected sample's first page was asked for, and 0 for an import.
	Fetched int64
	// OneAccount is set where the posts are known to be one account's, even if they do not name it.
	OneAccount bool
}

// A Cover is the time that a sample speaks for. The zero Cover holds none.
type Cover struct {
	Span table.Span
	// Days run from the first day that the span touches to the last, and leave Run for the caller to fill in.
	Days    []table.Day
	Overlap table.Overlap
}

// Of works out a sample's cover. It does not depend on the order of the sample's lists.
func Of(sample Sample) Cover {
	if len(sample.Posts) == 0 {
		return Cover{}
	}
	s := newStream(sample)
	pieces := s.pieces()
	c := Cover{Span: s.span(pieces), Overlap: s.overlap()}
	c.Days = s.days(pieces)
	return c
}

// Holds reports whether a post made at a Unix second is within the cover, and so no stray.
func (c *Cover) Holds(at int64) bool {
	gaps := c.Span.Gaps
	next := sort.Search(len(gaps), func(i int) bool { return gaps[i].To > at })
	inGap := next < len(gaps) && gaps[next].From < at
	return c.Span.From <= at && at <= c.Span.To && !inGap
}

// A stream is a sample's posts, each once and oldest first, with what its lists show.
type stream struct {
	Sample
	times []int64
	// pulls are the stretches of time that the lists run through.
	pulls []pull
	// dated holds the times that stand for a whole day, because their list gives dates without a time.
	dated map[int64]bool
	// crowd is set where many accounts post, so that they would not all fall silent at once.
	crowd bool
}

func newStream(sample Sample) *stream {
	sorted := slices.Clone(sample.Posts)
	slices.Reverse(sorted) // Most are newest first.
	slices.SortFunc(sorted, func(a, b Post) int {
		if a.Time != b.Time {
			return cmp.Compare(a.Time, b.Time)
		}
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(b.Author, a.Author))
	})
	sorted = slices.CompactFunc(sorted, func(a, b Post) bool { return a.ID == b.ID })
	s := &stream{Sample: sample, times: timesOf(sorted), dated: map[int64]bool{}}
	s.crowd = !sample.OneAccount && isCrowd(sorted)
	for list := range lists(sample.Posts) {
		s.addList(list)
	}
	return s
}

func timesOf(posts []Post) []int64 {
	times := make([]int64, len(posts))
	for i := range posts {
		times[i] = posts[i].Time
	}
	return times
}

// isCrowd reports whether the posts come from several accounts, of which none wrote half. It looks at a thousand or so.
func isCrowd(posts []Post) bool {
	const fewest, looked = 4, 1000
	written := map[uint64]int{}
	total, most := 0, 0
	for i := 0; i < len(posts); i += 1 + len(posts)/looked {
		author := cmp.Or(posts[i].Author, posts[i].ID)
		written[author]++
		most = max(most, written[author])
		total++
	}
	return len(written) >= fewest && 2*most < total
}

// end is the last second that a post's time may stand for.
func (s *stream) end(at int64) int64 {
	if s.dated[at] {
		return at + day - 1
	}
	return at
}

// start is the second after which a piece's time begins. A timed post only marks it, and a dated one lies within it.
func (s *stream) start(p piece) int64 {
	if s.dated[p[0]] {
		return p[0] - 1
	}
	return p[0]
}

func (s *stream) span(pieces []piece) table.Span {
	span := table.Span{From: s.start(pieces[0])}
	for i, p := range pieces {
		if i > 0 {
			span.Gaps = append(span.Gaps, table.Gap{From: span.To, To: s.start(p)})
		}
		span.To = s.end(p.newest())
	}
	span.To = max(span.To, s.Fetched)
	return span
}

func (s *stream) days(pieces []piece) []table.Day {
	first := calendar.DayOf(pieces[0][0])
	last := calendar.DayOf(max(pieces[len(pieces)-1].newest(), s.Fetched))
	days := make([]table.Day, last-first+1)
	for i := range days {
		days[i].Date = first + calendar.Day(i)
		days[i].How = store.Missing
	}
	for i, p := range pieces {
		newest := p.newest()
		if i == len(pieces)-1 {
			newest = max(newest, s.Fetched)
		}
		from, to := calendar.DayOf(p[0]), calendar.DayOf(newest)
		for date := from; date <= to; date++ {
			cutShort := date == from && !s.startsWhole(p) || date == to && !s.endsWhole(p)
			s.mark(&days[date-first], !cutShort)
		}
		for _, at := range p {
			days[calendar.DayOf(at)-first].Posts++
		}
	}
	return days
}

// mark records that a piece touches a day. A day that two pieces touch has a gap in it.
func (s *stream) mark(d *table.Day, whole bool) {
	d.Imported = s.Fetched == 0
	switch {
	case !whole || d.How != store.Missing:
		d.How = store.PartlyRead
	case d.Imported:
		d.How = store.FromFiles
	default:
		d.How = store.Counted
	}
	if !d.Imported {
		d.Read = time.Unix(s.Fetched, 0).UTC()
	}
}
