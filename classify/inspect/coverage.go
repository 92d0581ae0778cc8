package inspect

import (
	"cmp"
	"slices"
	"strings"

	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A Coverage says how the days that were asked about were read, for one search or timeline.
type Coverage struct {
	Search string `json:"search"`
	// Run is the id of the one run that was looked at. It is empty for the history.
	Run string `json:"run,omitzero"`
	// Counted, Sampled, Imported and Partial count days.
	Counted  int `json:"counted"`
	Sampled  int `json:"sampled"`
	Imported int `json:"imported"`
	Partial  int `json:"partial"`
	// Unread holds the days of which nothing is known, oldest first.
	Unread []calendar.Window `json:"unread"`
	// Seen counts the posts in hand. Posts is how many they stand for, which is more where days were sampled.
	Seen  int     `json:"seen,omitzero"`
	Posts float64 `json:"posts,omitzero"`

	// wholeDayPosts is the part of Posts that fell on whole days.
	wholeDayPosts float64
}

// Read reports whether anything is known of any of the days.
func (c Coverage) Read() bool { return c.wholeDays()+c.Partial > 0 }

func (c Coverage) wholeDays() int { return c.Counted + c.Sampled + c.Imported }

// perDay is the average of the whole days, or nil if there are none.
func (c Coverage) perDay() *float64 {
	if c.wholeDays() == 0 {
		return nil
	}
	return new(c.wholeDayPosts / float64(c.wholeDays()))
}

// Coverages hold a Coverage for each search and timeline that a filter picked.
type Coverages []Coverage

// Unread reports whether days were asked about and none of them was read.
func (all Coverages) Unread() bool { return len(all) > 0 && !slices.ContainsFunc(all, Coverage.Read) }

// coverages leaves out Top samples, which do not cover days. Without a window, it gives those of the samples that were
// read over one.
func (s Source) coverages(picked *selection, window calendar.Window) Coverages {
	all := Coverages{}
	for _, sample := range picked.samples {
		asked := s.Samples[slices.IndexFunc(s.Samples, func(r queries.Sample) bool { return r.Name == sample.Name })]
		days := cmp.Or(window, asked.Window)
		if days.Days() > 0 && asked.Kind != queries.Top {
			all = append(all, s.coverage(&sample, days))
		}
	}
	return all
}

func (s Source) coverage(sample *table.Sample, window calendar.Window) Coverage {
	search := strings.TrimSuffix(sample.Name, "."+string(queries.Latest))
	c := Coverage{Search: search, Run: s.Run, Seen: len(sample.Members)}
	for date := window.From; date < window.To; date++ {
		switch howRead(sample, date) {
		case store.Counted:
			c.Counted++
		case store.Sampled:
			c.Sampled++
		case store.FromFiles:
			c.Imported++
		case store.PartlyRead:
			c.Partial++
		case store.Missing:
			c.Unread = withDay(c.Unread, date)
		}
	}
	for _, member := range sample.Members {
		c.Posts += member.Weight
		if howRead(sample, calendar.DayOf(s.Table.Rows[member.Row].Time)).Whole() {
			c.wholeDayPosts += member.Weight
		}
	}
	return c
}

func howRead(sample *table.Sample, date calendar.Day) store.How {
	day := sample.Day(date)
	if day == nil {
		return store.Missing
	}
	return day.How
}

// withDay adds a later day to stretches of days.
func withDay(stretches []calendar.Window, date calendar.Day) []calendar.Window {
	last := len(stretches) - 1
	if last >= 0 && stretches[last].To == date {
		stretches[last].To++
		return stretches
	}
	return append(stretches, calendar.Window{From: date, To: date + 1})
}
