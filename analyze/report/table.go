package report

import (
	"slices"
	"strings"

	"xstudy/analyze/page"
)

// A Table is a Markdown table that leaves out the rows and columns that have nothing to show.
type Table struct {
	columns []Column
	rows    [][]Entry
}

// A Column is a heading, and the side that its entries keep to.
type Column struct{ heading, rule string }

// Words is a column of text.
func Words(heading string) Column { return Column{heading, "---"} }

// Numbers is a column of figures.
func Numbers(heading string) Column { return Column{heading, "---:"} }

// An Entry is what one cell of a table holds. The zero Entry is blank.
type Entry struct {
	markdown string
	// filled is false for a blank, and for a figure that only says why it is absent.
	filled bool
}

// Markup is an entry that is already Markdown.
func Markup(markdown string) Entry { return Entry{markdown, markdown != ""} }

// Text is an entry of plain text.
func Text(text string) Entry { return Markup(page.Text(text)) }

// Filler is an entry of plain text that is not worth a row or column by itself.
func Filler(text string) Entry { return Entry{markdown: page.Text(text)} }

// Entry is the figure with its interval, for a table.
func (f Figure) Entry() Entry { return Entry{f.Full(), f.Known()} }

// NewTable starts a table. The first column names the rows.
func NewTable(columns ...Column) *Table { return &Table{columns: columns} }

// Add appends a row, unless it has nothing but its name.
func (t *Table) Add(name Entry, entries ...Entry) {
	if slices.ContainsFunc(entries, func(e Entry) bool { return e.filled }) {
		t.rows = append(t.rows, append([]Entry{name}, entries...))
	}
}

// String is the table as Markdown, or empty if it has no rows.
func (t *Table) String() string {
	if len(t.rows) == 0 {
		return ""
	}
	lines := make([]string, 2+len(t.rows))
	for i, column := range t.columns {
		if !slices.ContainsFunc(t.rows, func(row []Entry) bool { return row[i].filled }) {
			continue
		}
		lines[0] += "| " + page.Text(column.heading) + " "
		lines[1] += "| " + column.rule + " "
		for j, row := range t.rows {
			lines[2+j] += "| " + row[i].markdown + " "
		}
	}
	return strings.Join(lines, "|\n") + "|"
}
