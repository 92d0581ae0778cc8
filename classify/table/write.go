package table

import (
	"context"
	"fmt"
	"io"
	"runtime"

	"github.com/parquet-go/parquet-go"

	"xstudy/collect/parallel"
)

const (
	groupRows = 1 << 14
	// batchValues keeps values in the processor's cache on their way to or from the library.
	batchValues = 512
)

// Write stores the table as Parquet. The same table always gives the same bytes.
func (t *Table) Write(w io.Writer) error {
	if err := t.checkMembers(); err != nil {
		return err
	}
	var body digest
	layout := schema()
	options := []parquet.WriterOption{
		layout,
		parquet.DataPageStatistics(false),
		parquet.WriteBufferSize(0), // so that body has seen every row group before the footer is made
		parquet.DefaultEncodingFor(parquet.Int64, &parquet.DeltaBinaryPacked),
		parquet.CreatedBy("xstudy", "2", "parquet-go"),
	}
	for _, path := range layout.Columns()[1:] { // Only the time's bounds help a reader to skip rows.
		options = append(options, parquet.SkipPageBounds(path...))
	}
	file := parquet.NewGenericWriter[any](io.MultiWriter(w, &body), options...)
	names := t.vocabulary()
	for from := 0; from < len(t.Rows); from += groupRows {
		b := t.block(names, from, min(from+groupRows, len(t.Rows)))
		b.gather(t.Samples)
		if err := b.write(file); err != nil {
			return err
		}
	}
	if err := t.writeMetadata(file, body); err != nil {
		return err
	}
	return file.Close()
}

// write makes the block a row group, encoding its columns side by side.
func (b *block) write(file *parquet.GenericWriter[any]) error {
	err := parallel.Each(context.Background(), runtime.GOMAXPROCS(0), len(columns), func() func(int) error {
		return func(i int) error { return b.writeColumn(file.ColumnWriters()[i], i) }
	})
	if err != nil {
		return err
	}
	return file.Flush()
}

func (b *block) writeColumn(w *parquet.ColumnWriter, index int) error {
	c := &columns[index]
	// Parquet marks a value that could have been absent with a definition level of 1.
	present := 0
	if c.node.Optional() || !c.node.Leaf() {
		present = 1
	}
	values := make([]parquet.Value, 0, 2*batchValues)
	for row := range b.rows {
		start := len(values)
		values = c.get(b, row, values)
		for i := start; i < len(values); i++ {
			values[i] = values[i].Level(min(i-start, 1), present, index)
		}
		if len(values) == start {
			values = append(values, parquet.NullValue().Level(0, 0, index))
		}
		if len(values) >= batchValues || row == len(b.rows)-1 {
			if _, err := w.WriteRowValues(values); err != nil {
				return err
			}
			values = values[:0]
		}
	}
	return w.Flush()
}

// checkMembers refuses a sample that the file could not give back as it is.
func (t *Table) checkMembers() error {
	for _, sample := range t.Samples {
		next := int32(0)
		for _, member := range sample.Members {
			if member.Row < next || int(member.Row) >= len(t.Rows) {
				return fmt.Errorf("the members of sample %s are not in row order", sample.Name)
			}
			next = member.Row + 1
		}
	}
	return nil
}
