package table

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"sort"

	"github.com/parquet-go/parquet-go"
	"golang.org/x/sync/errgroup"

	"xstudy/collect/post"
)

const (
	// groupRows is fixed so that the bytes do not depend on how many row groups are encoded at once.
	groupRows = 1 << 14
	// batchRows keeps the rows in the processor's cache while every column passes over them.
	batchRows  = 256
	maxWorkers = 4
)

// Write stores the table as Parquet. The same table always gives the same bytes.
func (t *Table) Write(w io.Writer) error {
	if err := t.checkMembers(); err != nil {
		return err
	}
	var body digest
	file := parquet.NewWriter(io.MultiWriter(w, &body), parquet.SchemaOf(fileRow{}),
		parquet.WriteBufferSize(0),
		parquet.CreatedBy("xstudy", "1", "parquet-go"),
		parquet.SkipPageBounds("language"),
		parquet.SkipPageBounds("tags", "list", "element"),
		parquet.SkipPageBounds("samples", "list", "element"),
		parquet.SkipPageBounds("weights", "list", "element"),
	)
	var encoders []*encoder
	for first := 0; first < len(t.Rows); {
		var round errgroup.Group
		busy := 0
		for ; busy < min(runtime.GOMAXPROCS(0), maxWorkers) && first < len(t.Rows); busy++ {
			if busy == len(encoders) {
				encoders = append(encoders, newEncoder(t, file.BeginRowGroup()))
			}
			e, from, to := encoders[busy], first, min(first+groupRows, len(t.Rows))
			round.Go(func() error { return e.encode(from, to) })
			first = to
		}
		if err := round.Wait(); err != nil {
			return err
		}
		for _, e := range encoders[:busy] {
			if _, err := e.group.Commit(); err != nil {
				return err
			}
		}
	}
	if err := t.writeMetadata(file, body); err != nil {
		return err
	}
	return file.Close()
}

// An encoder turns one row group at a time into pages.
type encoder struct {
	table                    *Table
	group                    *parquet.ConcurrentRowGroupWriter
	languages, tags, samples []parquet.Value
	values                   []parquet.Value
	// memberships holds the samples of each row in the batch.
	memberships [batchRows][]membership
}

type membership struct {
	sample int
	weight float64
}

func newEncoder(t *Table, group *parquet.ConcurrentRowGroupWriter) *encoder {
	e := &encoder{table: t, group: group}
	for _, code := range t.Languages {
		e.languages = append(e.languages, parquet.ByteArrayValue([]byte(code)).Level(0, 1, languageColumn))
	}
	for _, name := range t.Tags {
		e.tags = append(e.tags, parquet.ByteArrayValue([]byte(name)))
	}
	for _, sample := range t.Samples {
		e.samples = append(e.samples, parquet.ByteArrayValue([]byte(sample.Name)))
	}
	return e
}

func (e *encoder) encode(from, to int) error {
	for batch := range slices.Chunk(e.table.Rows[from:to], batchRows) {
		e.gather(from, from+len(batch))
		for column, writer := range e.group.ColumnWriters() {
			e.values = e.appendColumn(e.values[:0], column, batch)
			if _, err := writer.WriteRowValues(e.values); err != nil {
				return err
			}
		}
		from += len(batch)
	}
	for _, writer := range e.group.ColumnWriters() {
		if err := writer.Flush(); err != nil {
			return err
		}
	}
	return nil
}

// gather turns each sample's list of rows into each row's list of samples.
func (e *encoder) gather(from, to int) {
	for i := range e.memberships {
		e.memberships[i] = e.memberships[i][:0]
	}
	for i, sample := range e.table.Samples {
		first := sort.Search(len(sample.Members), func(m int) bool { return int(sample.Members[m].Row) >= from })
		for _, member := range sample.Members[first:] {
			if int(member.Row) >= to {
				break
			}
			at := int(member.Row) - from
			e.memberships[at] = append(e.memberships[at], membership{i, member.Weight})
		}
	}
}

func (e *encoder) appendColumn(values []parquet.Value, column int, rows []Row) []parquet.Value {
	null := parquet.NullValue().Level(0, 0, column)
	for i := range rows {
		row, start := &rows[i], len(values)
		switch column {
		case languageColumn:
			if row.Language != 0 {
				values = append(values, e.languages[row.Language])
			}
		case repostColumn:
			values = append(values, parquet.BooleanValue(row.Repost).Level(0, 0, column))
		case mediaColumn:
			if row.Media != post.MediaUnknown {
				values = append(values, parquet.BooleanValue(row.Media == post.HasMedia).Level(0, 1, column))
			}
		case tagsColumn:
			for tag := range row.Tags.All() {
				values = append(values, e.tags[tag].Level(min(len(values)-start, 1), 1, column))
			}
		case samplesColumn:
			for n, m := range e.memberships[i] {
				values = append(values, e.samples[m.sample].Level(min(n, 1), 1, column))
			}
		case weightsColumn:
			for n, m := range e.memberships[i] {
				values = append(values, parquet.DoubleValue(m.weight).Level(min(n, 1), 1, column))
			}
		default:
			if n, known := row.integer(column); known {
				values = append(values, parquet.Int64Value(n).Level(0, 1, column))
			}
		}
		// A value that is not defined is a null, or an empty list.
		if len(values) == start {
			values = append(values, null)
		}
	}
	return values
}

func (r *Row) integer(column int) (n int64, known bool) {
	switch column {
	case timeColumn:
		return r.Time * millisPerSecond, r.Time != 0
	case fetchedColumn:
		return r.Fetched * millisPerSecond, r.Fetched != 0
	case authorColumn:
		return int64(r.Author), r.Author != 0
	case likesColumn:
		n = r.Likes
	case viewsColumn:
		n = r.Views
	case repostsColumn:
		n = r.Reposts
	case repliesColumn:
		n = r.Replies
	}
	return n, n != post.Unknown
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
