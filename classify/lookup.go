package classify

import (
	"math/rand/v2"
	"slices"
	"strings"

	"xstudy/queries"
	"xstudy/queries/calendar"
	"xstudy/queries/usage"
)

// rowsOf lists, once each and in order, the rows of the samples that pass.
func (r *Result) rowsOf(pass func(queries.Sample) bool) []int32 {
	var rows []int32
	for i, sample := range r.Table.Samples {
		if pass(r.Samples[i]) {
			for _, member := range sample.Members {
				rows = append(rows, member.Row)
			}
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

func (r *Result) searchRows() []int32 {
	return r.rowsOf(func(s queries.Sample) bool { return s.Kind != queries.Timeline })
}

// draw picks up to size rows at random, in random order, seeded from the pages. A larger size extends a smaller one.
func (r *Result) draw(rows []int32, size int) []int32 {
	var seed [32]byte
	copy(seed[:], r.Table.Origin.Pages)
	random := rand.New(rand.NewChaCha8(seed))
	size = min(size, len(rows))
	for i := range size {
		j := i + random.IntN(len(rows)-i)
		rows[i], rows[j] = rows[j], rows[i]
	}
	return rows[:size]
}

// A Filter picks the posts behind a figure. An empty field picks all.
type Filter struct {
	// Search is the name of a search, a sample or an organization.
	Search string
	Day    calendar.Day
	Tag    string
}

// Select lists the rows that pass a filter.
func (r *Result) Select(filter Filter) ([]int32, error) {
	var names []string
	matched := false
	rows := r.rowsOf(func(s queries.Sample) bool {
		search := strings.TrimSuffix(strings.TrimPrefix(s.Name, "@"), "."+string(s.Kind))
		pass := filter.Search == "" || strings.EqualFold(filter.Search, s.Name) || strings.EqualFold(filter.Search, search)
		names, matched = append(names, s.Name), matched || pass
		return pass
	})
	if !matched {
		return nil, &usage.Error{Problem: "the run has no search " + filter.Search, Mend: "its samples are " + strings.Join(names, ", ")}
	}
	tag, err := r.tagIndex(filter.Tag)
	return slices.DeleteFunc(rows, func(at int32) bool {
		row := &r.Table.Rows[at]
		return filter.Day != 0 && calendar.DayOf(row.Time) != filter.Day || tag >= 0 && !row.Tags.Has(tag)
	}), err
}

// tagIndex is -1 for no name.
func (r *Result) tagIndex(name string) (int, error) {
	tag := slices.IndexFunc(r.Table.Tags, func(tag string) bool { return strings.EqualFold(tag, name) })
	if name != "" && tag < 0 {
		return -1, &usage.Error{Problem: "the run has no tag " + name, Mend: "its tags are " + strings.Join(r.Table.Tags, ", ")}
	}
	return tag, nil
}
