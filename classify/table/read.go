package table

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/parquet-go/parquet-go"
	"golang.org/x/sync/errgroup"

	"xstudy/queries/hint"
)

var errShape = errors.New("its columns do not match its metadata")

// Read loads a table that Write stored.
func Read(path string) (*Table, error) {
	var t *Table
	err := open(path, func(file *parquet.File, meta metadata) (err error) {
		t, err = readTable(file, meta)
		return err
	})
	return t, err
}

// ReadOrigin returns a stored table's origin without reading its rows.
func ReadOrigin(path string) (Origin, error) {
	var origin Origin
	err := open(path, func(_ *parquet.File, meta metadata) error {
		origin = meta.Origin
		return nil
	})
	return origin, err
}

func open(path string, use func(*parquet.File, metadata) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	err = guarded(func() error {
		file, err := parquet.OpenFile(f, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		if err != nil {
			return err
		}
		meta, err := readMetadata(file)
		if err != nil {
			return err
		}
		return use(file, meta)
	})()
	if err != nil {
		return hint.With(fmt.Errorf("%s is damaged: %w", path, err), "run xstudy classify on the run to write it again")
	}
	return nil
}

// guarded turns a panic into an error. The Parquet library trusts the lengths and types in a file, and so does the decoder.
func guarded(read func() error) func() error {
	return func() (err error) {
		defer func() {
			if recover() != nil {
				err = errShape
			}
		}()
		return read()
	}
}

func readTable(file *parquet.File, meta metadata) (*Table, error) {
	var body digest
	if _, err := io.Copy(&body, io.NewSectionReader(file, 0, meta.Body.Bytes)); err != nil {
		return nil, err
	}
	if body != meta.Body {
		return nil, errors.New("its rows do not match their checksum")
	}
	if file.NumRows() != int64(meta.Rows) || !parquet.EqualNodes(file.Schema(), parquet.SchemaOf(fileRow{})) {
		return nil, errShape
	}
	t := &Table{Languages: meta.Languages, Tags: meta.Tags, Origin: meta.Origin}
	if meta.Rows > 0 {
		t.Rows = make([]Row, meta.Rows)
	}
	var tasks errgroup.Group
	tasks.SetLimit(runtime.GOMAXPROCS(0))
	tasks.Go(guarded(func() (err error) {
		t.Samples, err = readSamples(file, meta)
		return err
	}))
	rest := t.Rows
	for _, group := range file.RowGroups() {
		n := group.NumRows()
		if n < 0 || n > int64(len(rest)) {
			break
		}
		rows := rest[:n]
		rest = rest[n:]
		tasks.Go(guarded(func() error { return readRows(rows, group, meta) }))
	}
	if err := tasks.Wait(); err != nil {
		return nil, err
	}
	if len(rest) > 0 {
		return nil, errShape
	}
	return t, nil
}
