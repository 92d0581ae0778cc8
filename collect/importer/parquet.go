package importer

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"xstudy/collect/importer/record"
)

var errParquet = refusal("a damaged Parquet file", "copy or save it again")

func isParquet(start []byte) bool { return bytes.HasPrefix(start, []byte("PAR1")) }

// A parquetColumn is a leaf of the schema, with the way to write its values as text.
type parquetColumn struct {
	name string
	text func(parquet.Value) string
}

func readParquet(r *reader, f file, c *content) (err error) {
	whole, err := c.whole()
	if err != nil {
		return err
	}
	defer recoverAs(&err, errParquet)
	table, err := parquet.OpenFile(whole, whole.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return errParquet
	}
	var columns []parquetColumn
	for _, path := range table.Schema().Columns() {
		leaf, _ := table.Schema().Lookup(path...)
		steps := slices.DeleteFunc(slices.Clone(path), func(step string) bool {
			return len(path) > 1 && (step == "list" || step == "element" || step == "item")
		})
		columns = append(columns, parquetColumn{strings.Join(steps, "."), textOfParquet(leaf.Node.Type())})
	}
	r.table(f, func(add func(record.Entry) error) error {
		line := 0
		for _, group := range table.RowGroups() {
			err := readRowGroup(group, func(values parquet.Row) error {
				line++
				return add(record.Entry{Line: line, List: 1, Cells: parquetCells(columns, values)})
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	return nil
}

func readRowGroup(group parquet.RowGroup, visit func(parquet.Row) error) error {
	rows := group.Rows()
	defer rows.Close()
	buffer := make([]parquet.Row, 256)
	for {
		n, err := rows.ReadRows(buffer)
		for _, values := range buffer[:n] {
			if err := visit(values); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil || n == 0 {
			return errParquet
		}
	}
}

// parquetCells joins the values of a list with commas.
func parquetCells(columns []parquetColumn, row parquet.Row) []record.Cell {
	cells := make([]record.Cell, 0, len(columns))
	for index, values := range row.Range {
		var texts []string
		for _, value := range values {
			if !value.IsNull() {
				texts = append(texts, columns[index].text(value))
			}
		}
		cells = append(cells, record.Cell{Name: columns[index].name, Value: strings.Join(texts, ",")})
	}
	return cells
}

func textOfParquet(kind parquet.Type) func(parquet.Value) string {
	const daySeconds, julianEpoch = 86400, 2440588
	var logical format.LogicalTypeValue
	if kind.LogicalType() != nil {
		logical = kind.LogicalType().Value
	}
	timestamp, isTimestamp := logical.(*format.TimestampType)
	_, isDate := logical.(*format.DateType)
	switch {
	case isTimestamp:
		perSecond := int64(time.Second / timestamp.Unit.Value.Duration())
		layout := time.DateTime
		if timestamp.IsAdjustedToUTC {
			layout = time.RFC3339
		}
		return func(v parquet.Value) string { return time.Unix(v.Int64()/perSecond, 0).UTC().Format(layout) }
	case isDate:
		return func(v parquet.Value) string {
			return time.Unix(int64(v.Int32())*daySeconds, 0).UTC().Format(time.DateOnly)
		}
	case kind.Kind() == parquet.Int96:
		// Spark's timestamps: nanoseconds of the day, then the Julian day.
		return func(v parquet.Value) string {
			parts := v.Int96()
			return time.Unix((int64(parts[2])-julianEpoch)*daySeconds, parts.Int64()).UTC().Format(time.RFC3339)
		}
	case kind.Kind() == parquet.Double:
		return func(v parquet.Value) string { return strconv.FormatFloat(v.Double(), 'f', 1, 64) }
	}
	return parquet.Value.String
}
