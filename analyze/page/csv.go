package page

import (
	"bytes"
	"encoding/csv"
	"regexp"
)

var (
	formula = regexp.MustCompile(`^([\t\r]|\s*[=+\-@])`)
	number  = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
)

// CSV returns a table as UTF-8 CSV. A cell that a spreadsheet would run as a formula gets a leading
// apostrophe; numbers, negative ones too, are left as they are.
func CSV(header []string, rows [][]string) []byte {
	records := make([][]string, 0, len(rows)+1)
	for _, row := range append([][]string{header}, rows...) {
		record := make([]string, len(row))
		for i, cell := range row {
			if formula.MatchString(cell) && !number.MatchString(cell) {
				cell = "'" + cell
			}
			record[i] = cell
		}
		records = append(records, record)
	}
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(records) // a Buffer's writes do not fail
	return out.Bytes()
}
