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
	file := parquet.NewGenericWriter[fileRow](io.MultiWriter(w, &body),
		parquet.DataPageStatistics(false),
		parquet.WriteBufferSize(0), // so that body has seen every row group before the footer is made
		parquet.DefaultEncodingFor(parquet.Int64, &parquet.DeltaBinaryPacked),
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
				encoders = append(encoders, &encoder{table: t, group: file.BeginGenericRowGroup()})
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
	table *Table
	group *parquet.GenericConcurrentRowGroupWriter[fileRow]
	batch [batchRows]fileRow
	media [batchRows]bool
}

func (e *encoder) encode(from, to int) error {
	for rows := range slices.Chunk(e.table.Rows[from:to], batchRows) {
		e.fill(rows, from)
		if _, err := e.group.Write(e.batch[:len(rows)]); err != nil {
			return err
		}
		from += len(rows)
	}
	// Commit would flush too, but for one group at a time.
	for _, writer := range e.group.ColumnWriters() {
		if err := writer.Flush(); err != nil {
			return err
		}
	}
	return nil
}

// fill puts rows into the batch. The first of them has the number first in the table.
func (e *encoder) fill(rows []Row, first int) {
	for i := range rows {
		row, out := &rows[i], &e.batch[i]
		out.Time, out.Fetched = row.Time*millisPerSecond, row.Fetched*millisPerSecond
		out.Author, out.Repost = int64(row.Author), row.Repost
		out.Likes, out.Views, out.Reposts, out.Replies = known(&row.Likes), known(&row.Views), known(&row.Reposts), known(&row.Replies)
		out.Language, out.Media = "", nil
		if row.Language != 0 {
			out.Language = e.table.Languages[row.Language]
		}
		if row.Media != post.MediaUnknown {
			e.media[i], out.Media = row.Media == post.HasMedia, &e.media[i]
		}
		out.Tags, out.Samples, out.Weights = out.Tags[:0], out.Samples[:0], out.Weights[:0]
		for tag := range row.Tags.All() {
			out.Tags = append(out.Tags, e.table.Tags[tag])
		}
	}
	for _, sample := range e.table.Samples {
		start := sort.Search(len(sample.Members), func(m int) bool { return int(sample.Members[m].Row) >= first })
		for _, member := range sample.Members[start:] {
			if int(member.Row) >= first+len(rows) {
				break
			}
			out := &e.batch[int(member.Row)-first]
			out.Samples, out.Weights = append(out.Samples, sample.Name), append(out.Weights, member.Weight)
		}
	}
}

func known(count *int64) *int64 {
	if *count == post.Unknown {
		return nil
	}
	return count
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
