package page

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"
)

var number = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

// CSV returns a table as UTF-8 CSV. A cell that a spreadsheet would run as a formula gets a leading
// apostrophe; numbers, negative ones too, are left as they are.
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
	return out.Bytes()
}

func isFormula(cell string) bool {
	text := strings.TrimSpace(cell)
	starts := cell != "" && (cell[0] == '\t' || cell[0] == '\r') || text != "" && strings.IndexByte("=+-@", text[0]) >= 0
	return starts && !number.MatchString(cell)
}
