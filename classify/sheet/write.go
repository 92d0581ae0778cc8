// Package sheet writes the CSV in which a person says which tags a post truly has, and reads it back.
//
// The sheet passes through a spreadsheet program, so it is written to survive one and read however one saved it.
// Where an answer could mean two things it is not guessed at. Messages never quote a post.
package sheet

import (
	"encoding/csv"
	"io"
	"regexp"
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
	// needsPrefix matches the names that are taken, and those that a spreadsheet would save as a number or a date.
	needsPrefix = regexp.MustCompile(`(?i)^(post$|text$|\d|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*-?\d)`)
	// laterFormula matches what would start a formula if the line were split at semicolons, as Excel does in much of Europe.
	laterFormula = regexp.MustCompile(`;([=+@"-])`)
)

// An Entry is a post to be labelled.
type Entry struct {
	ID   uint64
	Text string
}

// Write writes a sheet with a row for each entry and an empty column for each tag.
func Write(w io.Writer, tags []string, entries []Entry) error {
	if _, err := io.WriteString(w, utf8BOM); err != nil {
		return err
	}
	header := []string{keyTitle, textTitle}
	for _, tag := range tags {
		if needsPrefix.MatchString(tag) {
			tag = tagPrefix + tag
		}
		header = append(header, tag)
	}
	rows := [][]string{header}
	for _, entry := range entries {
		row := make([]string, len(header))
		row[0], row[1] = keyPrefix+strconv.FormatUint(entry.ID, 10), inert(entry.Text)
		rows = append(rows, row)
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(rows)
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
