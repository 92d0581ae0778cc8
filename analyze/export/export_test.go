package export_test

import (
	"bytes"
	"encoding/csv"
	"testing"
	"time"

	"xstudy/analyze/export"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/queries"
)

// exported renders the export of 40 posts, each with 5 likes and its own author unless edit says otherwise.
// The summary shows the share of the tag cost.
func exported(t *testing.T, query string, edit func(n int, row *table.Row)) [][]string {
	t.Helper()
	posts := &table.Table{Languages: []string{""}, Tags: []string{"cost"}, Samples: []table.Sample{{Name: "a.latest"}}}
	for n := range 40 {
		row := table.Row{Time: time.Date(2026, 5, 20, 0, 0, 0, 0, time.UTC).Unix(), Author: int32(n + 1), Likes: 5}
		if n < 10 {
			row.Tags.Add(0)
		}
		edit(n, &row)
		posts.Rows = append(posts.Rows, row)
		posts.Samples[0].Members = append(posts.Samples[0].Members, table.Member{Row: int32(n), Weight: 1})
	}
	shares := map[string]summary.Share{"cost": {Count: 10, Of: 40}}
	files, err := export.Render(posts, &summary.Summary{
		Searches: map[string]*summary.Search{"a": {Query: query, Tags: shares, Latest: &summary.Latest{Sample: summary.Sample{Tags: shares}}}},
		Method:   summary.Method{MinAuthors: 5, Tags: []summary.Tag{{Name: "cost", Language: queries.AnyLanguage}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(bytes.NewReader(files[export.File])).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return records[1:]
}

func TestRowsThatMayBePublished(t *testing.T) {
	nameless := func(_ int, row *table.Row) { row.Author = 0 }
	viral := func(post int) func(int, *table.Row) {
		return func(n int, row *table.Row) {
			if n == post {
				row.Likes = 90_000
			}
		}
	}
	for name, c := range map[string]struct {
		query        string
		edit         func(int, *table.Row)
		rows, tagged int
	}{
		"many people":                              {"apples", func(int, *table.Row) {}, 40, 10},
		"posts stand in for missing authors":       {"apples", nameless, 40, 10},
		"but not in one account's search":          {"from:[account]", nameless, 0, 0},
		"one person":                               {"apples", func(_ int, row *table.Row) { row.Author = 1 }, 0, 0},
		"an unusual post is dropped":               {"apples", viral(39), 39, 10},
		"and its tag does not follow from the sum": {"apples", viral(0), 39, 0},
	} {
		records := exported(t, c.query, c.edit)
		tagged := 0
		for _, record := range records {
			if record[len(record)-1] == "1" {
				tagged++
			}
		}
		if len(records) != c.rows || tagged != c.tagged {
			t.Errorf("%s: %d rows, %d of them tagged; want %d and %d", name, len(records), tagged, c.rows, c.tagged)
		}
	}
}
