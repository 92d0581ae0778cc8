package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"xstudy/queries/hint"
)

// maxTitleRows is how far down the header is looked for.
const maxTitleRows = 100

// A grid is a saved sheet split into cells.
type grid struct {
	// text is the file without its BOM. Legacy 8-bit text stays as it is, since keys and answers are ASCII.
	text      []byte
	separator rune
	// head holds any title rows, and then the header.
	head []row
	// titles are the header's cells, folded.
	titles []string
	// keys and texts number the post and text columns. The latter is -1 if it was deleted.
	keys, texts int
	// rows are those below the header.
	rows []row
}

type row struct {
	// number is the one that a spreadsheet shows.
	number int
	// start and end bound the row in the grid's text.
	start, end int
	cells      []string
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

// fold removes what a spreadsheet or a typist may add to a short cell.
func fold(cell string) string {
	return strings.ToLower(strings.Trim(strings.TrimSpace(cell), "'\" \u200b\ufe0f"+utf8BOM))
}

// readGrid takes the separator to be the one under which a header appears. A blank file is a grid without rows.
func readGrid(data []byte) (*grid, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, hint.With(fmt.Errorf("the label sheet is not text: %w", err), "save it as CSV UTF-8")
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return &grid{separator: ',', keys: -1, texts: -1}, nil
	}
	// Old Mac line ends become line feeds byte for byte, so that offsets hold for text too.
	lines := bytes.Clone(text)
	for i, c := range lines {
		if c == '\r' && !bytes.HasPrefix(lines[i:], []byte("\r\n")) {
			lines[i] = '\n'
		}
	}
	for _, separator := range ",;\t|" {
		g := &grid{text: text, separator: separator}
		for r := range split(lines, separator) {
			if g.titles != nil {
				g.rows = append(g.rows, r)
				continue
			}
			g.head = append(g.head, r)
			if !g.takeHeader(r) && r.number > maxTitleRows {
				break
			}
		}
		if g.titles != nil {
			return g, g.checkQuotes()
		}
	}
	return nil, hint.With(errors.New(`the label sheet has no header row with a "post" column`),
		"keep the row post, text, TAG… above the posts, each in its own column, and save as CSV, not as a workbook")
}

func split(lines []byte, separator rune) iter.Seq[row] {
	return func(yield func(row) bool) {
		in := csv.NewReader(bytes.NewReader(lines))
		in.Comma = separator
		in.FieldsPerRecord = -1
		in.LazyQuotes = true
		// A space before an opening quote is no part of the cell, but trimming tabs would drop empty cells.
		in.TrimLeadingSpace = separator != '\t'
		for r := (row{}); ; {
			cells, err := in.Read()
			if err != nil { // with lazy quotes, only the end of the file
				return
			}
			start := len(lines) - len(bytes.TrimLeft(lines[r.end:], "\r\n"))
			emptyRows := bytes.Count(lines[r.end:start], []byte("\n"))
			r = row{number: r.number + emptyRows + 1, start: start, end: int(in.InputOffset()), cells: cells}
			if !yield(r) {
				return
			}
		}
	}
}

func (g *grid) takeHeader(r row) bool {
	titles := make([]string, len(r.cells))
	for i, cell := range r.cells {
		titles[i] = fold(cell)
	}
	keys := slices.Index(titles, keyTitle)
	if keys < 0 || !slices.ContainsFunc(titles, func(title string) bool { return title != "" && title != keyTitle }) {
		return false
	}
	g.titles = titles
	g.keys = keys
	g.texts = slices.Index(titles, textTitle)
	return true
}

// swallowedRow matches a cell that runs on into the key of a later row.
var swallowedRow = regexp.MustCompile(`\n(.*[,;\t|])?"?` + keyPrefix + `\d+"?([,;\t|\n]|$)`)

func (g *grid) checkQuotes() error {
	for _, r := range g.rows {
		for column, cell := range r.cells {
			if strings.Contains(cell, "\n") && swallowedRow.MatchString(cell) {
				return g.mistake(r, column, "a quote is never closed, and hides the rows below",
					"remove the stray \" in a text editor")
			}
		}
	}
	return nil
}

// id returns the post that a row is about. A bare number is no key, since a spreadsheet may have rounded it.
func (g *grid) id(r row) (id uint64, ok bool) {
	digits, ok := strings.CutPrefix(fold(r.cell(g.keys)), keyPrefix)
	id, err := strconv.ParseUint(digits, 10, 64)
	return id, ok && err == nil
}

// isHeader reports whether a row repeats the header, as it does where two sheets were joined.
func (g *grid) isHeader(r row) bool { return fold(r.cell(g.keys)) == keyTitle }

func (g *grid) damagedKey(r row) error {
	return g.mistake(r, g.keys, "the post's key is missing or changed",
		"put back the key as it was written (p and then digits), or delete the row")
}

func (g *grid) mistake(r row, column int, problem, mend string) error {
	name := strconv.Itoa(column + 1)
	if column < len(g.titles) && g.titles[column] != "" {
		name = fmt.Sprintf("%.70q", g.titles[column])
	}
	return hint.With(fmt.Errorf("label sheet row %d, column %s: %s", r.number, name, problem), "%s", mend)
}

// isFooter reports whether a row without a key was never a post's: a row of totals, say, or a remark.
func (g *grid) isFooter(r row) bool {
	key := r.cell(g.keys)
	remark := key != "" && strings.IndexAny(key, "pP0123456789") != 0
	return r.cell(g.texts) == "" && (remark || key == "" && g.texts >= 0)
}
