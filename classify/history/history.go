// Package history keeps the best reading of every day of a study as one table, classified by the study as it is now.
//
// It lies in data/STUDY/.history/, a Parquet file a month. It is private, and holds nothing that the runs do not, so
// it can be deleted at any time. An update opens only the runs behind the months that may have changed.
package history

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"xstudy/classify"
	"xstudy/classify/names"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// Folder is the history's name within a study's data.
const Folder = ".history"

// A History is a study's past, as of its last update.
type History struct {
	ws     store.Workspace
	study  *queries.Study
	folder folder
	index  *index
}

// An index is all that the history knows without opening a month.
type index struct {
	Months  map[calendar.Day]*month
	Streams map[string]*stream
	// Overlaps are by search.
	Overlaps map[string]table.Overlap
}

// A month is the index's entry for one file. The index keys it by its first day.
type month struct {
	// Inputs changes with any file or rule that the month could depend on, and Fingerprint only with its table.
	Inputs, Fingerprint string
	// Files tells whether the month's own files are as they were written.
	Files string
	Rows  int
	// Members counts each search's posts.
	Members []int
	// Days are by search, from each one's first reading in the month to its last.
	Days  map[string][]table.Day
	Names names.Found
	// Unlinked is set where an author is known by a handle alone.
	Unlinked bool
	// Links identifies the accounts that were taken from other months.
	Links string
}

// A Month is a calendar month of the history.
type Month struct {
	calendar.Window
	// Fingerprint changes whenever the month's rows, members or days do.
	Fingerprint string
	Posts       int
}

// Months lists the months that hold a reading, oldest first.
func (h *History) Months() []Month {
	var months []Month
	for _, first := range h.monthsIn(calendar.Window{}) {
		m := h.index.Months[first]
		months = append(months, Month{Window: calendar.Month.Period(first), Fingerprint: m.Fingerprint, Posts: m.Rows})
	}
	return months
}

// monthsIn gives the first days of the months that a window touches, oldest first. The zero window touches all.
func (h *History) monthsIn(window calendar.Window) []calendar.Day {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(h.index.Months)), func(first calendar.Day) bool {
		outside := window != calendar.Window{} && !window.Overlaps(calendar.Month.Period(first))
		return outside || len(h.index.Months[first].Days) == 0
	})
}

// Days lists a search's days from the first with a reading to the last. Those between that no run holds, or whose
// pages are gone, are missing and have no Run.
func (h *History) Days(search string) []table.Day { return h.days(search, calendar.Window{}) }

func (h *History) days(search string, window calendar.Window) []table.Day {
	var known []table.Day
	for _, first := range h.monthsIn(window) {
		for _, day := range h.index.Months[first].Days[search] {
			if within(window, day.Date) {
				known = append(known, day)
			}
		}
	}
	return withMissing(known)
}

func within(window calendar.Window, date calendar.Day) bool {
	return window == calendar.Window{} || window.Contains(date)
}

// withMissing returns a copy of some days, in order, with an entry for each day that they skip.
func withMissing(known []table.Day) []table.Day {
	var days []table.Day
	for _, day := range known {
		for date := known[0].Date + calendar.Day(len(days)); date < day.Date; date++ {
			days = append(days, table.Day{Day: store.Day{Date: date, How: store.Missing}})
		}
		days = append(days, day)
	}
	return days
}

// Overlap compares the imported files of a search that cover the same time.
func (h *History) Overlap(search string) table.Overlap { return h.index.Overlaps[search] }

// Names says which parts of the study's own text point to a private person anywhere in the history.
func (h *History) Names() names.Found {
	var found names.Found
	for _, first := range h.monthsIn(calendar.Window{}) {
		found = found.Merge(h.index.Months[first].Names)
	}
	return found
}

// Stamp changes whenever the rows, members or days of a window may have. It goes by whole months.
func (h *History) Stamp(window calendar.Window) string {
	var listing []byte
	for _, first := range h.monthsIn(window) {
		listing = fmt.Appendln(listing, h.index.Months[first].Fingerprint)
	}
	return store.Digest(listing)
}

// LastStudy reads the study by which the history was last brought up to date. It is nil if there is no history.
func LastStudy(ws store.Workspace, name string) *queries.Study {
	study, err := queries.LoadStored(folderOf(ws, name).path(store.StudyFile))
	if err != nil {
		return nil
	}
	return study
}

// requests has a Latest sample for each of the study's searches.
func requests(study *queries.Study) []queries.Sample {
	samples := make([]queries.Sample, len(study.Searches))
	for i, search := range study.Searches {
		samples[i] = queries.Sample{Name: search.SampleName(queries.Latest), Kind: queries.Latest, Query: search.Query}
	}
	return samples
}

// describe gives a table of a window's posts its samples' days and its origin.
func (h *History) describe(t *table.Table, window calendar.Window) {
	for i, request := range requests(h.study) {
		name := h.study.Searches[i].Name
		sample := &t.Samples[i]
		*sample = table.Sample{
			Name: request.Name, Members: sample.Members, Days: h.days(name, window),
			HasWords: classify.HasWords(request), Overlap: h.Overlap(name),
		}
		for _, day := range sample.Days {
			sample.Dropped.Add(day.Dropped)
		}
	}
	t.Origin = table.Origin{
		Format: store.Format, Version: store.Version, Pages: h.Stamp(window), Study: store.Digest(h.study.Source),
		Names: h.Names(),
	}
}

// mended calls read and, if a month's file turns out to be damaged, rebuilds the month and calls it once more.
func mended[T any](ctx context.Context, h *History, first calendar.Day, read func() (T, error)) (T, error) {
	value, err := read()
	if err == nil {
		return value, nil
	}
	delete(h.index.Months, first)
	if err := h.update(ctx, nil); err != nil {
		return value, err
	}
	return read()
}
