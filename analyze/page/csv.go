package page

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"
	"unicode"
)

const byteOrderMark = "\uFEFF"

var number = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

// CSV returns a table as UTF-8 CSV. A cell that a spreadsheet would run as a formula gets a leading
// apostrophe; numbers, negative ones too, are left as they are. A table with any text beyond ASCII starts with a
// byte order mark, without which Excel would garble it.
func CSV(header []string, rows [][]string) []byte {
	var out bytes.Buffer
	var record []string
	writer := csv.NewWriter(&out)
	for _, row := range append([][]string{header}, rows...) {
		record = append(record[:0], row...)
		for i, cell := range record {
			if isFormula(cell) {
				record[i] = "'" + cell
			}
		}
		_ = writer.Write(record) // a Buffer's writes do not fail
	}
	writer.Flush()
	if bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return r > unicode.MaxASCII }) {
		return append([]byte(byteOrderMark), out.Bytes()...)
	}
	return out.Bytes()
}

func isFormula(cell string) bool {
	starts := startsWithAny(cell, "\t\r") || startsWithAny(strings.TrimSpace(cell), "=+-@")
	return starts && !number.MatchString(cell)
}

func startsWithAny(text, characters string) bool {
	return text != "" && strings.IndexByte(characters, text[0]) >= 0
}
