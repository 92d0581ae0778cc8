package importer

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"xstudy/collect/importer/record"
)

const (
	// maxTitleRows bounds the rows above a table's header.
	maxTitleRows = 30
	// maxEmptyRows bounds a run of empty rows. A spreadsheet has at most this many.
	maxEmptyRows = 1 << 20
)

// A row is one of a delimited table or a sheet. It has values or a problem.
type row struct {
	line    int
	values  []string
	problem string
}

func (r row) isEmpty() bool {
	// A table that was pasted from a chat keeps its code fence.
	hasValue := func(value string) bool { return strings.Trim(value, " \t\u00a0`\x1a") != "" }
	return r.problem == "" && !slices.ContainsFunc(r.values, hasValue)
}

// A grid is rows of values, somewhere near whose top there may be a header.
type grid struct {
	rows iter.Seq2[row, error]
	// evenRows says that a row's width shows whether it is whole. A sheet leaves out the empty cells at a row's end.
	evenRows      bool
	escapedBreaks bool
	// adjust, if set, may change a value, given its column's name.
	adjust func(name, value string) string

	// header is the row of names as written, and names has a distinct name for each column.
	header, names []string
	// leastWidth is that of a whole row.
	leastWidth int
	started    bool
}

func (r *reader) readGrid(f file, g grid) {
	r.table(f, func(add func(record.Entry) error) error {
		var top []row
		flush := func() error {
			for _, below := range g.findHeader(top, record.NewRecognizer(r.options)) {
				if err := g.addRow(below, add); err != nil {
					return err
				}
			}
			top = nil
			return nil
		}
		empty := 0
		for next, err := range g.rows {
			switch {
			case err != nil:
				return cmp.Or(flush(), err)
			case next.isEmpty():
				empty++
			case g.names != nil:
				empty = 0
				err = g.addRow(next, add)
			default:
				top = append(top, next)
			}
			if len(top) == 2*maxTitleRows {
				err = flush()
			}
			if empty > maxEmptyRows {
				err = fmt.Errorf("%w: given up after %d empty rows", record.ErrLimit, maxEmptyRows)
			}
			if err != nil {
				return err
			}
		}
		return flush()
	})
}

// findHeader names the columns from the first rows, and returns the rows below the header.
func (g *grid) findHeader(top []row, recognizer *record.Recognizer) []row {
	if len(top) == 0 {
		return nil
	}
	firstData := slices.IndexFunc(top, func(r row) bool { return record.HoldsData(r.values) && countValues(r) > 2 })
	at, most := -1, 0
	for i, r := range top[:min(len(top), maxTitleRows)] {
		known := recognizer.KnownNames(r.values)
		// Below the data, one known name is more likely a value.
		isLate := firstData >= 0 && i > firstData && known < 2
		if known > most && !isLate && !record.HoldsData(r.values) {
			at = i
			most = known
		}
	}
	if at >= 0 {
		g.header = top[at].values
	} else {
		// No name is known, so the columns go by their numbers: a row that looks like names may be a post.
		at = slices.IndexFunc(top, func(r row) bool { return record.HoldsData(r.values) }) - 1
	}
	below := top[max(at+1, 0):]
	width := usualWidth(below)
	names := g.header
	// R writes row numbers without a name for them.
	if g.evenRows && names != nil && width == len(names)+1 && slices.ContainsFunc(below, endsInValue(width)) {
		names = append([]string{""}, names...)
	}
	if g.evenRows {
		g.leastWidth = min(width, max(len(names), 1))
	}
	if names == nil {
		names = make([]string, width)
		g.leastWidth *= width
	}
	g.names = distinctNames(names)
	return below
}

func countValues(r row) int {
	n := 0
	for _, value := range r.values {
		if value != "" {
			n++
		}
	}
	return n
}

func endsInValue(width int) func(row) bool {
	return func(r row) bool { return len(r.values) == width && strings.TrimSpace(r.values[width-1]) != "" }
}

// usualWidth returns the commonest width of some rows, and the greatest of several.
func usualWidth(rows []row) int {
	counts := map[int]int{}
	usual := 0
	for _, r := range rows {
		width := len(r.values)
		counts[width]++
		if counts[width] > counts[usual] || counts[width] == counts[usual] && width > usual {
			usual = width
		}
	}
	return usual
}

func distinctNames(written []string) []string {
	names := make([]string, len(written))
	uses := map[string]int{}
	for i, name := range written {
		name = strings.ToValidUTF8(strings.TrimSpace(name), "\ufffd")
		uses[name]++
		switch {
		case name == "":
			name = fmt.Sprintf("column %d", i+1)
		case uses[name] > 1:
			name = fmt.Sprintf("%s (%d)", name, uses[name])
		}
		names[i] = name
	}
	return names
}

func (g *grid) addRow(r row, add func(record.Entry) error) error {
	extra := row{values: r.values[min(len(g.names), len(r.values)):]}
	switch {
	case r.problem != "":
		return add(record.Entry{Line: r.line, Problem: r.problem})
	case g.repeatsHeader(r):
		return nil
	case len(r.values) < g.leastWidth || g.evenRows && !extra.isEmpty():
		return add(record.Entry{Line: r.line, Problem: "a row with more or fewer values than there are columns"})
	}
	cells := make([]record.Cell, 0, countValues(r))
	for i, name := range g.names {
		value := ""
		if i < len(r.values) {
			value = r.values[i]
		}
		if g.escapedBreaks {
			value = strings.ReplaceAll(value, `\n`, "\n")
		}
		if g.adjust != nil {
			value = g.adjust(name, value)
		}
		// The first record makes every column known. A wide table is mostly empty.
		if value != "" || !g.started {
			cells = append(cells, record.Cell{Name: name, Value: value})
		}
	}
	g.started = true
	return add(record.Entry{Line: r.line, List: 1, Cells: cells})
}

// repeatsHeader finds the header of another file that was appended.
func (g *grid) repeatsHeader(r row) bool {
	return slices.EqualFunc(r.values, g.header, func(value, name string) bool {
		return strings.TrimPrefix(value, "\ufeff") == name
	})
}
