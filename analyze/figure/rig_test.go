package figure_test

import (
	"cmp"
	"math"
	"slices"
	"testing"
	"time"

	"xstudy/analyze/estimate"
	"xstudy/analyze/figure"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// monday is 2 March 2026.
var monday = calendar.DayOf(time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC).Unix())

// The tags of the study, by index. Every post with narrow also has wide.
const (
	wide = iota
	narrow
	other
)

const (
	english = iota + 1
	spanish
	japanese
)

func study(language string) *queries.Study {
	return &queries.Study{Language: language, MinAuthors: 5, Tags: []queries.Tag{
		{Name: "wide", Language: language, Group: "rivals"},
		{Name: "narrow", Language: language},
		{Name: "other", Language: language, Group: "rivals"},
	}}
}

// row is an English post on some day after monday.
func row(day int, author int32, tags ...int) table.Row {
	r := table.Row{Time: (monday + calendar.Day(day)).Unix() + 3600, Author: author, Language: english, Media: post.NoMedia}
	for _, tag := range tags {
		r.Tags.Add(tag)
	}
	return r
}

// counted makes a table of one sample, in which some days from monday on were read in full.
func counted(days int, rows []table.Row) *table.Table {
	slices.SortStableFunc(rows, func(a, b table.Row) int { return cmp.Compare(b.Time, a.Time) })
	sample := table.Sample{Name: "a.latest", HasWords: true}
	for i := range rows {
		sample.Members = append(sample.Members, table.Member{Row: int32(i), Weight: 1})
	}
	for day := range calendar.Day(days) {
		sample.Days = append(sample.Days, table.Day{Day: store.Day{Date: monday + day, How: store.Counted}})
	}
	return &table.Table{Rows: rows, Languages: []string{"", "en", "es", "ja"}, Samples: []table.Sample{sample}}
}

func postsOf(t *table.Table, language string) *figure.Posts {
	return figure.Of(t, &t.Samples[0], study(language), "apples")
}

func figureOf(period summary.Period, measure summary.Measure, name string) estimate.Estimate {
	for _, f := range period.Figures {
		if f.Measure == measure && f.Name == name {
			return f.Estimate
		}
	}
	return estimate.Withhold("no row")
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
