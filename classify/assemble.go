package classify

import (
	"cmp"
	"slices"

	"xstudy/classify/keyword"
	"xstudy/classify/table"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A Source is some of a part's sightings, on their way into one of a table's samples.
type Source struct {
	Part      *Part
	Sightings []Sighting
	// Sample is the sample's place in the table.
	Sample int
	// Locate gives the cell and the weight of a post made at a Unix second.
	Locate func(at int64) (cell int, weight float64)
}

// An Assembly is all that a table is made from, a run's or the history's.
type Assembly struct {
	Study *queries.Study
	// Samples have their names and days, and as yet no members. Requests says what each asked for.
	Samples  []table.Sample
	Requests []queries.Sample
	Sources  []Source
	// Accounts pair ids with handles, as pages other than the sources' do.
	Accounts []Account
	// Keyed asks for a table with Keys, whose rows can be joined with another's and then numbered.
	Keyed bool
}

// Build makes one row of each post's sightings, newest first, and applies the study's filters.
func (a Assembly) Build() *Result {
	refs := sortSightings(a.Sources)
	posts := groupSightings(refs)
	t := &table.Table{
		Rows:      make([]table.Row, 0, len(posts)),
		Keys:      make([]table.Key, 0, len(posts)),
		Languages: []string{""},
		Tags:      a.Study.TagNames(),
		Samples:   a.Samples,
	}
	b := &builder{
		Assembly:  a,
		result:    &Result{Table: t, Samples: a.Requests, Duplicates: len(refs) - len(posts)},
		authors:   newAuthors(a.Study, a.Sources, a.Accounts),
		languages: map[string]uint16{"": 0},
	}
	b.result.keys = make([]key, 0, len(posts))
	for i, name := range t.Tags {
		if slices.Contains(a.Study.ExcludeTags, name) {
			b.excludedTags.Add(i)
		}
	}
	sizes := make([]int, len(t.Samples))
	for _, source := range a.Sources {
		sizes[source.Sample] += len(source.Sightings)
		b.result.parts = append(b.result.parts, source.Part)
	}
	for i := range t.Samples {
		t.Samples[i].Members = slices.Grow(t.Samples[i].Members, min(sizes[i], len(posts)))
		t.Samples[i].HasWords = HasWords(a.Requests[i])
	}
	for _, p := range posts {
		b.add(refs[p.from:p.to])
	}
	if !a.Keyed {
		table.Number(t.Rows, t.Keys)
		t.Keys = nil
	}
	return b.result
}

type builder struct {
	Assembly
	result       *Result
	authors      *authors
	languages    map[string]uint16
	excludedTags keyword.Set
	// places is reused from post to post.
	places []place
}

// A place is a post's part in one sample, before the filters.
type place struct {
	table.Member
	sample   int
	unwanted bool
}

// add makes a row of one post's sightings, the best first, unless the filters drop it from every sample.
func (b *builder) add(sightings []sightingRef) {
	t := b.result.Table
	best := sightings[0]
	author := b.authors.of(sightings)
	excluded := b.authors.excluded[author]
	kept := false
	for _, p := range b.placesOf(sightings) {
		sample := &t.Samples[p.sample]
		var dropped table.Dropped
		switch {
		case excluded:
			dropped.ByAuthor = 1
		case p.unwanted:
			dropped.ByRequire = 1
		case sharesTag(&best.Row.Tags, &b.excludedTags):
			dropped.ByTag = 1
		default:
			sample.Members = append(sample.Members, p.Member)
			kept = true
			continue
		}
		sample.Dropped.Add(dropped)
		day := sample.Day(calendar.DayOf(best.Row.Time))
		if day != nil {
			day.Dropped.Add(dropped)
		}
	}
	if excluded {
		t.Origin.Excluded++
	}
	if !kept {
		return
	}
	if b.Keyed {
		author = disguised(author)
	}
	row := best.Row
	row.Language = b.language(best.Language)
	t.Rows = append(t.Rows, row)
	t.Keys = append(t.Keys, table.Key{Author: author, Text: best.Text})
	b.result.keys = append(b.result.keys, key{best.ID, pageRef{best.source, best.Page}})
}

// placesOf has one entry for each sample that saw the post. A post that is a stray on one page only is no stray.
func (b *builder) placesOf(sightings []sightingRef) []place {
	b.places = b.places[:0]
	for _, ref := range sightings {
		source := &b.Sources[ref.source]
		at := slices.IndexFunc(b.places, func(p place) bool { return p.sample == source.Sample })
		if at < 0 {
			at = len(b.places)
			member := table.Member{Row: int32(len(b.result.Table.Rows)), OffTopic: ref.OffTopic}
			b.places = append(b.places, place{Member: member, sample: source.Sample, unwanted: ref.Unwanted})
		}
		if !ref.Stray && b.places[at].Weight == 0 {
			cell, weight := source.Locate(ref.Row.Time)
			b.places[at].Cell = uint16(cell)
			b.places[at].Weight = weight
		}
	}
	return b.places
}

func sharesTag(a, b *keyword.Set) bool {
	for i := range a {
		if a[i]&b[i] != 0 {
			return true
		}
	}
	return false
}

func (b *builder) language(code string) uint16 {
	index, known := b.languages[code]
	if !known {
		t := b.result.Table
		index = uint16(len(t.Languages))
		b.languages[code] = index
		t.Languages = append(t.Languages, code)
	}
	return index
}

type sightingRef struct {
	*Sighting
	// id saves following the pointer while sorting.
	id     uint64
	source int32
}

// sortSightings brings each post's sightings together, the best first.
func sortSightings(sources []Source) []sightingRef {
	total := 0
	for _, source := range sources {
		total += len(source.Sightings)
	}
	refs := make([]sightingRef, 0, total)
	for number, source := range slices.Backward(sources) {
		for i := range source.Sightings {
			refs = append(refs, sightingRef{&source.Sightings[i], source.Sightings[i].ID, int32(number)})
		}
	}
	slices.SortFunc(refs, func(a, b sightingRef) int {
		if a.id != b.id {
			return cmp.Compare(b.id, a.id)
		}
		return compareSightings(b.Sighting, a.Sighting)
	})
	return refs
}

// A group is the sightings of one post: a stretch of the sorted sightings.
type group struct {
	time     int64
	from, to int32
}

// groupSightings lists the posts newest first, and by falling id within a second.
func groupSightings(refs []sightingRef) []group {
	groups := make([]group, 0, len(refs))
	for i, ref := range refs {
		if i == 0 || ref.id != refs[i-1].id {
			groups = append(groups, group{time: ref.Row.Time, from: int32(i)})
		}
		groups[len(groups)-1].to = int32(i + 1)
	}
	slices.SortFunc(groups, func(a, b group) int {
		if a.time != b.time {
			return cmp.Compare(b.time, a.time)
		}
		return cmp.Compare(a.from, b.from)
	})
	return groups
}

// compareSightings ranks the one fetched last highest, then the one with more views, then more likes.
// The other fields only break ties, so that the order of the files cannot.
func compareSightings(x, y *Sighting) int {
	a, b := &x.Row, &y.Row
	return cmp.Or(
		cmp.Compare(a.Fetched, b.Fetched), cmp.Compare(a.Views, b.Views), cmp.Compare(a.Likes, b.Likes),
		cmp.Compare(a.Reposts, b.Reposts), cmp.Compare(a.Replies, b.Replies), cmp.Compare(a.Media, b.Media),
		slices.Compare(a.Tags[:], b.Tags[:]), cmp.Compare(x.Language, y.Language), cmp.Compare(a.Time, b.Time),
		cmp.Compare(x.Account.ID, y.Account.ID), cmp.Compare(x.Account.Handle, y.Account.Handle),
		compareBools(a.Repost, b.Repost), cmp.Compare(a.Reply, b.Reply), cmp.Compare(x.Text, y.Text),
		compareBools(y.Unwanted, x.Unwanted), compareBools(y.OffTopic, x.OffTopic),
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
