package importer

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/transform"

	"xstudy/collect/importer/record"
	"xstudy/queries/hint"
)

// maxRowBytes bounds one row, so that a quote that is never closed cannot take the whole file into memory.
const maxRowBytes = 8 << 20

// A quoting says what a quotation mark means in a table.
type quoting uint8

const (
	strictQuotes quoting = iota
	// looseQuotes allows marks inside a value that are not doubled.
	looseQuotes
	// noQuotes takes every mark as text, as in many a TSV.
	noQuotes
)

// A dialect is the way in which a delimited table is written.
type dialect struct {
	separator rune
	quoting   quoting
	// oldMac says that lines end in a carriage return alone.
	oldMac bool
	// escapedBreaks says that no value spans lines, so that \n in a text is a line break.
	escapedBreaks bool
	hasHeader     bool
}

// findDialect returns the dialect that makes the best table of a file's head: first one with a header of known
// names, then the one with the most rows of one width. Its separator is 0 if none makes a table.
func findDialect(head []byte, recognizer *record.Recognizer) dialect {
	oldMac := bytes.Count(head, []byte("\r")) > 0 && !bytes.Contains(head, []byte("\r\n")) &&
		bytes.IndexByte(head, '\r') < bytes.IndexByte(append(slices.Clip(head), '\n'), '\n')
	var best dialect
	var bestScore []int
	for _, separator := range ",;\t|" {
		if !bytes.ContainsRune(head, separator) {
			continue
		}
		for _, q := range []quoting{strictQuotes, looseQuotes, noQuotes} {
			d := dialect{separator: separator, quoting: q, oldMac: oldMac}
			if score := d.try(head, recognizer); score[1] > 0 && slices.Compare(score, bestScore) > 0 {
				best = d
				bestScore = score
			}
		}
	}
	return best
}

// try reads the head, notes what it shows, and scores the dialect by its known names and its regular rows.
func (d *dialect) try(head []byte, recognizer *record.Recognizer) (score []int) {
	names, number := 0, 0
	rowsByWidth := map[int]int{}
	d.escapedBreaks = true
	for r, err := range d.rows(bytes.NewReader(head)) {
		if err != nil || r.problem != "" || len(r.values) < 2 {
			continue
		}
		if number++; number <= maxTitleRows && !record.HoldsData(r.values) {
			names = max(names, recognizer.KnownNames(r.values))
		}
		rowsByWidth[len(r.values)]++
		if slices.ContainsFunc(r.values, func(value string) bool { return strings.Contains(value, "\n") }) {
			d.escapedBreaks = false
		}
	}
	regular := 0
	for _, rows := range rowsByWidth {
		regular = max(regular, rows)
	}
	d.hasHeader = names > 0
	return []int{names, regular}
}

// rows yields the rows of a text. After an error it yields no more.
func (d dialect) rows(text io.Reader) iter.Seq2[row, error] {
	if d.oldMac {
		text = transform.NewReader(text, returnsToNewlines{})
	}
	if d.quoting == noQuotes {
		return d.splitRows(text)
	}
	return func(yield func(row, error) bool) {
		limited := &io.LimitedReader{R: text}
		table := csv.NewReader(limited)
		table.Comma = d.separator
		table.FieldsPerRecord = -1
		table.LazyQuotes = d.quoting == looseQuotes
		table.TrimLeadingSpace = d.separator != '\t'
		for {
			limited.N = maxRowBytes
			values, err := table.Read()
			broken, isBroken := errors.AsType[*csv.ParseError](err)
			var next row
			switch {
			case limited.N == 0:
				yield(row{}, errLongRow)
				return
			case errors.Is(err, io.EOF):
				return
			case isBroken:
				next = row{line: broken.StartLine, problem: "a row whose quotation marks do not pair up"}
			case err != nil:
				yield(row{}, err)
				return
			default:
				next.values = values
				next.line, _ = table.FieldPos(0)
			}
			if !yield(next, nil) {
				return
			}
		}
	}
}

var errLongRow = hint.With(fmt.Errorf("%w: one row is longer than %d MiB", record.ErrLimit, maxRowBytes>>20),
	"look for a quotation mark that is never closed")

func (d dialect) splitRows(text io.Reader) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		lines := bufio.NewScanner(text)
		lines.Buffer(nil, maxRowBytes)
		for line := 1; lines.Scan(); line++ {
			if !yield(row{line: line, values: strings.Split(lines.Text(), string(d.separator))}, nil) {
				return
			}
		}
		if errors.Is(lines.Err(), bufio.ErrTooLong) {
			yield(row{}, errLongRow)
		} else if lines.Err() != nil {
			yield(row{}, lines.Err())
		}
	}
}

type returnsToNewlines struct{ transform.NopResetter }

func (returnsToNewlines) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	n := copy(dst, bytes.ReplaceAll(src, []byte("\r"), []byte("\n")))
	if n < len(src) {
		return n, n, transform.ErrShortDst
	}
	return n, n, nil
}

// readDelimited reads CSV, TSV and their kin.
func readDelimited(r *reader, f file, text io.Reader, d dialect) error {
	if d.separator == 0 {
		return refusal("plain text, or a table of one column", "save the posts with their dates or ids, as CSV or JSON")
	}
	r.readGrid(f, grid{rows: d.rows(text), evenRows: true, escapedBreaks: d.escapedBreaks})
	return nil
}
