package jsonfile

import (
	"github.com/tidwall/gjson"

	"xstudy/collect/importer/record"
)

// readColumns reads a table as pandas saves it by default: an object of columns, each keyed by row number.
func readColumns(d *decoder, object gjson.Result, at place) bool {
	var rows [][]record.Cell
	rowByKey := map[string]int{}
	for name, column := range object.ForEach {
		if !column.IsObject() {
			return false
		}
		for key, value := range column.ForEach {
			if key.Str == "" || key.Str[0] < '0' || key.Str[0] > '9' {
				return false
			}
			row, found := rowByKey[key.Str]
			if !found {
				row = len(rows)
				rowByKey[key.Str] = row
				rows = append(rows, nil)
			}
			rows[row] = record.AppendValue(rows[row], name.Str, value)
		}
	}
	// One column alone is a wrapper of posts that are keyed by their ids.
	if len(rows) == 0 || len(object.Map()) < 2 || !d.recognizer.IsPost(rows[0]) {
		return false
	}
	at.list = d.lists.Add(1)
	for _, cells := range rows {
		d.addCells(cells, at)
	}
	return true
}
