package importer

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"xstudy/collect/importer/record"
	"xstudy/collect/post"
	"xstudy/queries/hint"
)

// maxLoadedBytes bounds what must be held in memory whole: a workbook, and a packed or piped Parquet or zip file.
const maxLoadedBytes = 256 << 20

var (
	// errFormat says that a file is of no kind that can hold posts.
	errFormat = errors.New("not a file of posts")
	// errCompanion says that a file belongs to a set of posts, and lists none of them.
	errCompanion = errors.New("it belongs beside a file of posts")
)

// A file is one on disk, or a member of a zip archive.
type file struct {
	folder fs.FS
	name   string
	// place is what the user knows it as.
	place string
	// expected says that it was named or looks like data, so that failing to read it is a loss.
	expected bool
	// named says that the user gave this very file, and packed that it lies in a zip archive.
	named, packed bool
}

var dataExtensions = []string{
	".json", ".jsonl", ".ndjson", ".gz", ".zip", ".csv", ".tsv", ".xlsx", ".xls", ".parquet", ".html",
}

func looksLikeData(name string) bool {
	return slices.Contains(dataExtensions, strings.ToLower(path.Ext(name)))
}

// An outcome is what came of one file, or of one sheet of a workbook.
type outcome struct {
	file
	record.Report
	emptyPages int
	// err ended the reading early.
	err error
}

// A reader reads files, and keeps their outcomes.
type reader struct {
	ctx      context.Context
	options  record.Options
	emit     func(post.Post)
	outcomes []outcome
	// lists counts those of the tables already read, since a zip archive or a workbook has several.
	lists uint64
}

// A container reads one kind of file, and adds an outcome for each of its tables. It returns an error only if it
// has added none. The content is unread, and start is its beginning.
type container struct {
	matches func(start []byte) bool
	read    func(r *reader, f file, content *content) error
}

func containers() []container {
	return []container{{isZip, readZip}, {isParquet, readParquet}, {func([]byte) bool { return true }, readText}}
}

// content is a file's bytes, unpacked if it was gzipped.
type content struct {
	*bufio.Reader
	// onDisk is the file itself, if it can be read at any offset.
	onDisk *io.SectionReader
}

func (r *reader) read(f file) {
	err := r.open(f)
	// Only one that was named alone is worth a word.
	if err != nil && (f.named || !errors.Is(err, errCompanion)) {
		f.expected = f.expected && !errors.Is(err, errCompanion)
		r.outcomes = append(r.outcomes, outcome{file: f, err: err})
	}
}

func (r *reader) open(f file) error {
	opened, err := f.folder.Open(f.name)
	if err != nil {
		return fmt.Errorf("cannot read it: %w", cmp.Or(errors.Unwrap(err), err))
	}
	defer opened.Close()
	c := &content{Reader: bufio.NewReader(opened)}
	info, err := opened.Stat()
	if at, ok := opened.(io.ReaderAt); ok && err == nil && info.Mode().IsRegular() {
		c.onDisk = io.NewSectionReader(at, 0, info.Size())
	}
	if bytes.HasPrefix(c.start(), []byte("\x1f\x8b")) {
		unpacked, err := gzip.NewReader(c.Reader)
		if err != nil {
			return refusal("a damaged gzip file", "copy or download it again")
		}
		c = &content{Reader: bufio.NewReader(gzipReader{unpacked})}
	}
	kinds := containers()
	at := slices.IndexFunc(kinds, func(kind container) bool { return kind.matches(c.start()) })
	return kinds[at].read(r, f, c)
}

// start returns the first bytes. An error comes again with the first read.
func (c *content) start() []byte {
	start, _ := c.Peek(512)
	return start
}

// whole returns the content for a container that is read from its end.
func (c *content) whole() (*io.SectionReader, error) {
	if c.onDisk != nil {
		return c.onDisk, nil
	}
	data, err := io.ReadAll(io.LimitReader(c, maxLoadedBytes+1))
	if len(data) > maxLoadedBytes {
		return nil, hint.With(fmt.Errorf("%w: it is larger than %d MiB", record.ErrLimit, maxLoadedBytes>>20),
			"unpack it, and import the file itself")
	}
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

// A gzipReader words the decompressor's errors, and repeats them.
type gzipReader struct{ io.Reader }

var errGzip = errors.New("the compressed data is cut off or damaged")

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if _, fromDisk := errors.AsType[*fs.PathError](err); err != nil && !errors.Is(err, io.EOF) && !fromDisk {
		return n, errGzip
	}
	return n, err
}

// table adds the outcome of one table, whose entries come from fill.
func (r *reader) table(f file, fill func(add func(record.Entry) error) error) *outcome {
	base := r.lists
	options := r.options
	options.AmongOthers = !f.named
	table := record.NewTable(options, func(p post.Post) error {
		p.List += base
		r.lists = max(r.lists, p.List)
		r.emit(p)
		return nil
	})
	err := fill(func(entry record.Entry) error {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		return table.Add(entry)
	})
	report, closeErr := table.Close()
	r.outcomes = append(r.outcomes, outcome{file: f, Report: report, err: cmp.Or(closeErr, err)})
	return &r.outcomes[len(r.outcomes)-1]
}

func refusal(looksLike, mend string) error {
	return hint.With(fmt.Errorf("%w: it looks like %s", errFormat, looksLike), "if it is %s, %s", looksLike, mend)
}
