// Package sheet writes the CSV in which a person says which tags a post truly has, and reads it back.
//
// The sheet passes through a spreadsheet program, so it is written to survive one and read however one saved it.
// Where an answer could mean two things it is not guessed at. Messages never quote a post.
package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	keyTitle  = "post"
	textTitle = "text"
	// tagPrefix marks a tag's column where its bare name would not do.
	tagPrefix = "tag:"
	// keyPrefix stops a spreadsheet from rounding an id to 15 digits.
	keyPrefix = "p"
	utf8BOM   = "\ufeff"
	// maxTextBytes is below the 32,767 characters past which Excel spills a cell into the next row.
	maxTextBytes = 30_000
)

var (
	// needsPrefix matches the names that are taken, and those that a spreadsheet would save as a number or date.
	needsPrefix = regexp.MustCompile(
		`(?i)^(post$|text$|\d|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*-?\d)`)
	// laterFormula matches what would start a formula where Excel splits lines at semicolons, as in much of Europe.
	laterFormula = regexp.MustCompile(`;([=+@"-])`)
)

// An Entry is a post to be labelled.
type Entry struct {
	ID   uint64
	Text string
}

// Extend returns the saved sheet with an empty column for each tag that it lacks, and a row at the end for each entry
// that it lacks. Every answer and remark stays in its place. With nothing saved it gives a new sheet.
//
// The result is UTF-8. An entry that the sheet has already renews its text, which a spreadsheet may have saved in
// another encoding.
func Extend(saved []byte, tags []string, entries []Entry) ([]byte, error) {
	g, err := readGrid(saved)
	if err != nil {
		return nil, err
	}
	g.addColumns(tags)
	texts := map[uint64]string{}
	for _, entry := range entries {
		texts[entry.ID] = entry.Text
	}
	var records [][]string
	for _, r := range g.head {
		records = append(records, r.cells)
	}
	present := map[uint64]bool{}
	for _, r := range g.rows {
		cells := g.padded(r.cells)
		id, ok := g.id(r)
		if ok {
			present[id] = true
			cells[g.texts] = inert(cmp.Or(texts[id], cells[g.texts]))
		}
		records = append(records, cells)
	}
	for _, entry := range entries {
		if !present[entry.ID] {
			cells := g.padded(nil)
			cells[g.keys] = keyPrefix + strconv.FormatUint(entry.ID, 10)
			cells[g.texts] = inert(entry.Text)
			records = append(records, cells)
		}
	}
	text := bytes.NewBufferString(utf8BOM)
	out := csv.NewWriter(text)
	out.Comma = g.separator
	out.UseCRLF = true
	err = out.WriteAll(records)
	return text.Bytes(), err
}

// addColumns gives the header the titles that it lacks, to the right of every cell.
func (g *grid) addColumns(tags []string) {
	if g.head == nil {
		g.head = []row{{}}
	}
	header := &g.head[len(g.head)-1]
	for _, r := range g.rows {
		for len(header.cells) < len(r.cells) {
			header.cells = append(header.cells, "")
		}
	}
	columns := g.tagColumns(tags)
	if g.keys < 0 {
		header.cells = append(header.cells, keyTitle)
	}
	if g.texts < 0 {
		header.cells = append(header.cells, textTitle)
	}
	for tag, name := range tags {
		if slices.ContainsFunc(columns, func(c tagColumn) bool { return c.tag == tag }) {
			continue
		}
		if needsPrefix.MatchString(name) {
			name = tagPrefix + name
		}
		header.cells = append(header.cells, name)
	}
	g.takeHeader(*header)
}

// padded returns a row's cells, as many as the header has.
func (g *grid) padded(cells []string) []string {
	padded := make([]string, len(g.titles))
	copy(padded, cells)
	return padded
}

// inert returns text as one line that a spreadsheet shows and does not run.
func inert(text string) string {
	if len(text) > maxTextBytes {
		text = strings.ToValidUTF8(text[:maxTextBytes], "") + "…"
	}
	text = strings.TrimSpace(strings.Map(func(c rune) rune {
		switch {
		case unicode.IsSpace(c):
			return ' '
		case unicode.IsControl(c), unicode.Is(unicode.Bidi_Control, c), c == '\ufeff':
			return -1
		}
		return c
	}, text))
	// A leading quote is no formula, but it breaks the row in programs that save tabs without quoting.
	if strings.IndexAny(text, `=+-@＝＋－＠"`) == 0 {
		text = "'" + text
	}
	return laterFormula.ReplaceAllString(text, "; $1")
}
