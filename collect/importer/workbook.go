package importer

import (
	"fmt"
	"io"
	"iter"
	"strconv"

	"github.com/xuri/excelize/v2"

	"xstudy/collect/importer/record"
	"xstudy/queries/hint"
)

// maxWorkbookBytes bounds a workbook's parts once unpacked. The library keeps the large ones in temporary files.
const maxWorkbookBytes = 2 << 30

var errWorkbook = refusal("a damaged workbook", "open it and save it again, as .xlsx or CSV")

// readWorkbook reads each sheet of an .xlsx file as a table.
func readWorkbook(r *reader, f file, content *io.SectionReader) (err error) {
	if content.Size() > maxLoadedBytes {
		return hint.With(fmt.Errorf("%w: the workbook is larger than %d MiB", record.ErrLimit, maxLoadedBytes>>20),
			"save it as CSV, which may be of any size")
	}
	defer recoverAs(&err, errWorkbook)
	book, err := excelize.OpenReader(content, excelize.Options{UnzipSizeLimit: maxWorkbookBytes})
	if err != nil {
		return errWorkbook
	}
	defer book.Close()
	properties, err := book.GetWorkbookProps()
	sheets := book.GetSheetList()
	if err != nil || len(sheets) == 0 {
		return errWorkbook
	}
	for _, sheet := range sheets {
		part := f
		if len(sheets) > 1 {
			part.place = fmt.Sprintf("%s[%s]", f.place, sheet)
			part.named = false
		}
		g := grid{rows: sheetRows(book, sheet)}
		if properties.Date1904 != nil && *properties.Date1904 {
			g.adjust = from1904
		}
		r.readGrid(part, g)
	}
	return nil
}

// sheetRows yields values as they are stored, not as they are shown: a format may round an id or drop a date's time.
func sheetRows(book *excelize.File, sheet string) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		rows, err := book.Rows(sheet)
		if err != nil {
			yield(row{}, errWorkbook)
			return
		}
		defer rows.Close()
		for line := 1; rows.Next(); line++ {
			values, err := rows.Columns(excelize.Options{RawCellValue: true})
			if err != nil {
				yield(row{}, errWorkbook)
				return
			}
			if !yield(row{line: line, values: values}, nil) {
				return
			}
		}
		if rows.Error() != nil {
			yield(row{}, errWorkbook)
		}
	}
}

// from1904 moves a date of a workbook that counts its days from 1904 to the usual count.
func from1904(name, value string) string {
	const daysLater, lastDay = 1462, 1e5
	days, err := strconv.ParseFloat(value, 64)
	if err != nil || days < 1 || days > lastDay || !record.NamesTime(name) {
		return value
	}
	return strconv.FormatFloat(days+daysLater, 'f', -1, 64)
}

// recoverAs turns a library's panic over a damaged file into an error.
func recoverAs(err *error, damaged error) {
	if recover() != nil {
		*err = damaged
	}
}
