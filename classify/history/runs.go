package history

import (
	"os"
	"path/filepath"
	"slices"

	"xstudy/classify"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A run is one that the history may draw on. Its log is read only when its pages are needed.
type run struct {
	*store.Entry
	// stamp changes when the run is moved, its manifest or log is written, or a page is added, replaced or removed.
	stamp string
	// parts is nil until the log has been read.
	parts map[partName]*classify.Part
}

type partName struct {
	sample string
	day    calendar.Day
}

func newRun(entry *store.Entry) *run {
	stamp := entry.Dir + " " + entry.Stamp + " " + stampOf(os.Stat(filepath.Join(entry.Dir, store.LogFile)))
	folders, _ := os.ReadDir(filepath.Join(entry.Dir, store.RawDir)) // Users may delete the pages.
	for _, folder := range folders {
		stamp += stampOf(folder.Info())
	}
	return &run{Entry: entry, stamp: store.Digest([]byte(stamp))}
}

// brief is the run without its windows' days, which costs no reading.
func (r *run) brief() *store.Run { return &store.Run{Manifest: r.Manifest, Dir: r.Dir} }

// part returns the pages of a sample, or of a day of it, under the name and query of the search that takes them.
// It is nil if the log lists none, and the error is fs.ErrNotExist if any is gone.
func (r *run) part(name partName, as queries.Sample) (*classify.Part, error) {
	if r.parts == nil {
		attempts, err := r.brief().ReadLog()
		if err != nil {
			return nil, err
		}
		r.parts = map[partName]*classify.Part{}
		for _, part := range classify.Parts(r.brief(), attempts) {
			r.parts[partName{part.Sample.Name, part.Day}] = part
		}
	}
	if r.parts[name] == nil {
		_, err := os.Stat(filepath.Join(r.Dir, store.RawDir))
		return nil, err
	}
	part := *r.parts[name]
	part.Sample = as
	for _, page := range part.Pages {
		if _, err := os.Stat(r.brief().Path(page.File)); err != nil {
			return nil, err
		}
	}
	return &part, nil
}

// searchOf finds the search that an imported sample belongs to, or returns -1. Files do not come from the query, so
// they follow the search's name. A renamed search is known by its query, or by being the study's only one.
func (r *run) searchOf(sample queries.Sample, study *queries.Study) int {
	byName := func(s queries.Search) bool { return s.SampleName(queries.Latest) == sample.Name }
	byQuery := func(s queries.Search) bool { return s.Query == sample.Query }
	for _, matches := range []func(queries.Search) bool{byName, byQuery} {
		at := slices.IndexFunc(study.Searches, matches)
		if at >= 0 {
			return at
		}
	}
	if len(study.Searches) != 1 {
		return -1
	}
	then, err := r.brief().LoadStudy()
	if err != nil || len(then.Searches) != 1 {
		return -1
	}
	return 0
}
