package classify

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sort"

	"xstudy/classify/cover"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
	"xstudy/queries/hint"
)

// LoadTable reads a run's stored table. One of format 1 gets its days, spans and cells, and lacks only what needs
// the pages: replies, copies and off-topic posts. CheckCurrent says whether the table is still true to the run.
func LoadTable(run *store.Run) (*table.Table, error) {
	path := run.Path(store.TableFile)
	t, err := table.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, hint.With(fmt.Errorf("%s has no table yet", run.Dir), "run `xstudy classify %s` first", run.Dir)
	}
	if err != nil {
		return nil, err
	}
	if err := store.CheckFormat(path, t.Origin.Format); err != nil {
		return nil, err
	}
	for i := range t.Samples {
		sample := &t.Samples[i]
		outcome := run.Outcome(sample.Name)
		switch {
		case outcome == nil:
		case outcome.ByDay():
			refreshDays(t, sample, windowDays(run, outcome))
		case hasSpan(outcome.Sample) && t.Origin.Format == 1:
			err = errors.Join(err, addCover(t, sample, run))
		}
	}
	return t, err
}

// refreshDays takes a window's days from the manifest, which can change without any page changing.
func refreshDays(t *table.Table, sample *table.Sample, days []table.Day) {
	for i := range days {
		stored := sample.Day(days[i].Date)
		if stored != nil {
			days[i].Dropped = stored.Dropped
		}
	}
	sample.Days = days
	if t.Origin.Format > 1 {
		return
	}
	for i, member := range sample.Members {
		at := t.Rows[member.Row].Time
		day := sample.Day(calendar.DayOf(at))
		if day != nil {
			cell, _ := day.Locate(at)
			sample.Members[i].Cell = uint16(cell)
		}
	}
}

// addCover works out a format 1 sample's cover from its rows. Its stored gaps are all that it shows of the lists.
func addCover(t *table.Table, sample *table.Sample, run *store.Run) error {
	attempts, err := run.ReadLog()
	if err != nil {
		return err
	}
	parts := Parts(run, attempts)
	at := slices.IndexFunc(parts, func(p *Part) bool { return p.Sample.Name == sample.Name })
	if at < 0 {
		return nil
	}
	gaps := t.Origin.Gaps[sample.Name]
	var posts []cover.Post
	for _, member := range sample.Members {
		if member.Weight > 0 {
			row := &t.Rows[member.Row]
			list := sort.Search(len(gaps), func(i int) bool { return gaps[i].To > row.Time })
			// The ids only have to differ from each other and from the authors' numbers.
			id := uint64(len(t.Rows)) + uint64(member.Row) + 1
			posts = append(posts, cover.Post{ID: id, Time: row.Time, Author: uint64(row.Author), List: uint64(list)})
		}
	}
	c := CoverOf(parts[at].Sample, parts[at].Fetched(), posts)
	setCover(sample, c, run)
	for i, member := range sample.Members {
		if !c.Holds(t.Rows[member.Row].Time) {
			sample.Members[i].Weight = 0
		}
	}
	return nil
}
