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
		next, stop := iter.Pull2(withoutEmptyRows(g.rows))
		defer stop()
		var top []row
		var readErr error
		for len(top) < 2*maxTitleRows && readErr == nil {
			first, err, ok := next()
			if !ok {
				break
			}
			readErr = err
			if err == nil {
				top = append(top, first)
			}
		}
		err := cmp.Or(g.start(top, record.NewRecognizer(r.options), add), readErr)
		for err == nil {
			later, readErr, ok := next()
			if !ok || readErr != nil {
				return readErr
			}
			err = g.addRow(later, add)
		}
		return err
	})
}

func withoutEmptyRows(rows iter.Seq2[row, error]) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		empty := 0
		for r, err := range rows {
			empty++
			if empty > maxEmptyRows {
				err = fmt.Errorf("%w: given up after %d empty rows", record.ErrLimit, maxEmptyRows)
			}
			if err == nil && r.isEmpty() {
				continue
			}
			empty = 0
			if !yield(r, err) || err != nil {
				return
			}
		}
	}
}

// findHeader returns the place of the header among the first rows, or -1, and that of the first row of data.
func findHeader(top []row, recognizer *record.Recognizer) (header, data int) {
	// A title may hold a date too.
	data = slices.IndexFunc(top, func(r row) bool { return record.HoldsData(r.values) && countValues(r) > 2 })
	header = -1
	most := 0
	for i, r := range top[:min(len(top), maxTitleRows)] {
		known := recognizer.KnownNames(r.values)
		// Below the data, one known name is more likely a value.
		isLate := data >= 0 && i > data && known < 2
		if known > most && !isLate && !record.HoldsData(r.values) {
			header = i
			most = known
		}
	}
	if header >= 0 {
		return header, header + 1
	}
	data = max(slices.IndexFunc(top, func(r row) bool { return record.HoldsData(r.values) }), 0)
	if data > 0 && record.CouldBeNames(top[data-1].values) {
		return data - 1, data
	}
	return -1, data
}

// start names the columns from the first rows, and adds those of them that are data.
// Without a header the columns go by their numbers.
func (g *grid) start(top []row, recognizer *record.Recognizer, add func(record.Entry) error) error {
	header, data := findHeader(top, recognizer)
	below := top[data:]
	width := usualWidth(below)
	names := make([]string, width)
	if header >= 0 {
		g.header = top[header].values
		names = g.header
	}
	// R writes row numbers without a name for them.
	if g.evenRows && width == len(names)+1 && slices.ContainsFunc(below, endsInValue(width)) {
		names = append([]string{""}, names...)
	}
	// A sheet's rows end at their last value, so that without a header the widest shows the columns.
	for _, r := range below {
		if !g.evenRows && header < 0 && len(r.values) > len(names) {
			names = make([]string, len(r.values))
		}
	}
	if g.evenRows {
		g.leastWidth = min(width, len(names))
	}
	g.names = distinctNames(names)
	for _, r := range below {
		if err := g.addRow(r, add); err != nil {
			return err
		}
	}
	return nil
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
