package history

import (
	"context"
	"slices"
	"sort"

	"xstudy/classify"
	"xstudy/classify/table"
	"xstudy/queries/calendar"
)

// Table returns the posts of a window, or all of them for the zero window. It has one sample, NAME.latest, for each
// of the study's searches, in their order. Authors and copies are numbered across all of its months.
func (h *History) Table(ctx context.Context, window calendar.Window) (*table.Table, error) {
	months := h.monthsIn(window)
	t := h.emptyTable(months)
	for _, first := range slices.Backward(months) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		part, err := mended(ctx, h, first, func() (*table.Table, error) { return loadTable(h.folder, first) })
		if err != nil {
			return nil, err
		}
		appendRows(t, part, window)
	}
	table.Number(t.Rows, t.Keys)
	t.Keys = nil
	h.describe(t, window)
	return t, nil
}

// emptyTable has room for the posts of some months, since growing to that size would take twice the memory.
func (h *History) emptyTable(months []calendar.Day) *table.Table {
	rows := 0
	members := make([]int, len(h.study.Searches))
	for _, first := range months {
		rows += h.index.Months[first].Rows
		for search, count := range h.index.Months[first].Members {
			members[search] += count
		}
	}
	t := &table.Table{
		Rows: make([]table.Row, 0, rows), Keys: make([]table.Key, 0, rows),
		Languages: []string{""}, Tags: h.study.TagNames(),
	}
	for _, count := range members {
		t.Samples = append(t.Samples, table.Sample{Members: slices.Grow([]table.Member(nil), count)})
	}
	return t
}

// appendRows adds an earlier month's rows in a window to the table.
func appendRows(t, month *table.Table, window calendar.Window) {
	from, to := 0, len(month.Rows)
	if window != (calendar.Window{}) {
		from = sort.Search(len(month.Rows), func(i int) bool { return month.Rows[i].Time < window.To.Unix() })
		to = sort.Search(len(month.Rows), func(i int) bool { return month.Rows[i].Time < window.From.Unix() })
	}
	shift := int32(len(t.Rows) - from)
	languages := make([]uint16, len(month.Languages))
	for _, row := range month.Rows[from:to] {
		if row.Language != 0 && languages[row.Language] == 0 {
			languages[row.Language] = languageIndex(t, month.Languages[row.Language])
		}
		row.Language = languages[row.Language]
		t.Rows = append(t.Rows, row)
	}
	t.Keys = append(t.Keys, month.Keys[from:to]...)
	for i := range month.Samples {
		for _, member := range month.Samples[i].Members {
			if from <= int(member.Row) && int(member.Row) < to {
				member.Row += shift
				t.Samples[i].Members = append(t.Samples[i].Members, member)
			}
		}
	}
}

func languageIndex(t *table.Table, code string) uint16 {
	if !slices.Contains(t.Languages, code) {
		t.Languages = append(t.Languages, code)
	}
	return uint16(slices.Index(t.Languages, code))
}

// Open returns the same table as Table does, in a result whose Posts and ID reach the posts behind the rows.
func (h *History) Open(ctx context.Context, window calendar.Window) (*classify.Result, error) {
	assembly := classify.Assembly{
		Study: h.study, Requests: requests(h.study), Samples: make([]table.Sample, len(h.study.Searches)),
	}
	for _, first := range h.monthsIn(window) {
		c, err := mended(ctx, h, first, func() (*content, error) { return load[content](h.folder, contentFile(first)) })
		if err != nil {
			return nil, err
		}
		assembly.Sources = append(assembly.Sources, c.sources(window)...)
		assembly.Accounts = slices.Concat(assembly.Accounts, c.Links)
		if len(c.Links) > 0 || len(h.study.ExcludeAuthors) > 0 || h.index.Months[first].Unlinked {
			// The month's other days may show who an account is.
			assembly.Accounts = append(assembly.Accounts, accountsIn(c.sources(calendar.Window{}))...)
		}
	}
	result := assembly.Build()
	h.describe(result.Table, window)
	return result, nil
}
