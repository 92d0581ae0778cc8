package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"

	"github.com/parquet-go/parquet-go"

	"xstudy/collect/parallel"
	"xstudy/queries/hint"
)

var errShape = errors.New("its columns do not match its metadata")

// Read loads a table that Write stored, in this format or an earlier one. A table with Keys comes back with its
// rows' Author and CopyGroup at 0, for Number to set.
func Read(path string) (*Table, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t, err := Decode(data)
	return t, damaged(path, err)
}

// Decode is Read for a file's bytes.
func Decode(data []byte) (*Table, error) {
	var t *Table
	err := guarded(func() error {
		file, meta, err := open(bytes.NewReader(data), int64(len(data)))
		if err == nil {
			t, err = readTable(file, meta)
		}
		return err
	})
	return t, err
}

// ReadOrigin returns a stored table's origin without reading its rows.
func ReadOrigin(path string) (Origin, error) {
	f, err := os.Open(path)
	if err != nil {
		return Origin{}, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return Origin{}, err
	}
	var origin Origin
	err = guarded(func() error {
		_, meta, err := open(f, info.Size())
		if err == nil {
			origin = meta.Origin
		}
		return err
	})
	return origin, damaged(path, err)
}

func open(r io.ReaderAt, size int64) (*parquet.File, *metadata, error) {
	file, err := parquet.OpenFile(r, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, nil, err
	}
	meta, err := readMetadata(file)
	return file, meta, err
}

func damaged(path string, err error) error {
	if err == nil {
		return nil
	}
	return hint.With(fmt.Errorf("%s is damaged: %w", path, err), "run xstudy classify on the run to write it again")
}

// guarded turns a panic into an error. The Parquet library trusts the lengths and types in a file, as the columns do.
func guarded(read func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = errShape
		}
	}()
	return read()
}

func readTable(file *parquet.File, meta *metadata) (*Table, error) {
	if err := check(file, meta); err != nil {
		return nil, err
	}
	t := &Table{Languages: meta.Languages, Tags: meta.Tags, Origin: meta.Origin}
	if meta.Rows > 0 {
		t.Rows = slices.Repeat([]Row{blankRow}, meta.Rows)
	}
	if meta.Keyed {
		t.Keys = make([]Key, meta.Rows)
	}
	for _, stored := range meta.Samples {
		stored.Members = slices.Grow(stored.Members, stored.Posts)
		t.Samples = append(t.Samples, stored.Sample)
	}
	blocks, err := t.readBlocks(file.RowGroups())
	if err != nil {
		return nil, err
	}
	for _, b := range blocks {
		for _, place := range b.places {
			sample := &t.Samples[place.sample]
			sample.Members = append(sample.Members, place.Member)
		}
	}
	for i, stored := range meta.Samples {
		if len(t.Samples[i].Members) != stored.Posts {
			return nil, errShape
		}
	}
	return t, nil
}

// check holds the file to its metadata. Columns are only ever added, so an older file has the first few.
func check(file *parquet.File, meta *metadata) error {
	var body digest
	if _, err := io.Copy(&body, io.NewSectionReader(file, 0, meta.Body.Bytes)); err != nil {
		return err
	}
	if body != meta.Body {
		return errors.New("its rows do not match their checksum")
	}
	const format1Columns = 13
	fields := file.Schema().Fields()
	if len(fields) < format1Columns {
		return errShape
	}
	for i, field := range fields[:min(len(fields), len(columns))] {
		if field.Name() != columns[i].name || !parquet.EqualNodes(field, columns[i].node) {
			return errShape
		}
	}
	return nil
}

func (t *Table) readBlocks(groups []parquet.RowGroup) ([]*block, error) {
	names := t.vocabulary()
	var blocks []*block
	rows := 0
	for _, group := range groups {
		size := int(group.NumRows())
		blocks = append(blocks, t.block(names, rows, rows+size))
		rows += size
	}
	if rows != len(t.Rows) {
		return nil, errShape
	}
	return blocks, parallel.Each(context.Background(), runtime.GOMAXPROCS(0), len(groups), func() func(int) error {
		return func(i int) error {
			return guarded(func() error { return blocks[i].read(groups[i]) })
		}
	})
}

func (b *block) read(group parquet.RowGroup) error {
	chunks := group.ColumnChunks()
	for i, chunk := range chunks[:min(len(chunks), len(columns))] {
		if err := b.readColumn(&columns[i], chunk); err != nil {
			return err
		}
	}
	return nil
}

func (b *block) readColumn(c *column, chunk parquet.ColumnChunk) error {
	reader := parquet.NewColumnChunkValueReader(chunk)
	defer reader.Close()
	values := make([]parquet.Value, batchValues)
	row, nth := -1, 0
	for {
		n, err := reader.ReadValues(values)
		for _, value := range values[:n] {
			nth++
			if value.RepetitionLevel() == 0 {
				row++
				nth = 0
			}
			if !value.IsNull() {
				c.set(b, row, nth, value)
			}
		}
		switch {
		case errors.Is(err, io.EOF) && row == len(b.rows)-1:
			return nil
		case err != nil:
			return err
		}
	}
}
