package saved

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"xstudy/queries/hint"
)

// decoded returns a file's content as UTF-8.
func decoded(file io.Reader) (io.Reader, error) {
	r := bufio.NewReaderSize(file, 16)
	// An error of Peek comes again with the first read.
	if magic, _ := r.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(r)
		if damagedGzip(err) {
			return nil, look{name: "a damaged gzip file", mend: "copy or download it again"}.refusal()
		} else if err != nil {
			return nil, err
		}
		r = bufio.NewReaderSize(unzipped, 16)
	}
	// A byte order mark is never ASCII, and the transform would cost a file without one two more copies.
	if first, _ := r.Peek(1); len(first) == 1 && first[0] > '~' {
		return transform.NewReader(r, unicode.BOMOverride(transform.Nop)), nil
	}
	return r, nil
}

// damagedGzip tells the decompressor's errors from those of the disk.
func damagedGzip(err error) bool {
	_, fromDisk := errors.AsType[*fs.PathError](err)
	return err != nil && !fromDisk
}

// A look is what the start of a file suggests. Its name is empty for JSON.
type look struct {
	name, mend string
	// binary files are refused unread, and empty ones although nothing in them is broken.
	binary, empty bool
}

const saveAsJSON = "import the JSON or JSON Lines that the posts were first saved as"

func lookAt(start []byte) look {
	start = bytes.TrimLeft(start, whitespace)
	start = start[:min(len(start), 1024)]
	has := func(prefix string) bool { return bytes.HasPrefix(start, []byte(prefix)) }
	firstLine, _, _ := bytes.Cut(start, []byte("\n"))
	switch {
	case len(start) == 0:
		return look{name: "an empty file", mend: "save or copy it again", empty: true}
	case has("PK\x03\x04") && (bytes.Contains(start, []byte("[Content_Types]")) || bytes.Contains(start, []byte("xl/"))),
		has("\xd0\xcf\x11\xe0"):
		return look{name: "an Excel workbook (xlsx or xls)", mend: saveAsJSON, binary: true}
	case has("PK\x03\x04"):
		return look{name: "a zip archive or an xlsx workbook", mend: "unpack an archive and import its folder", binary: true}
	case has("BZh9"), has("\xfd7zXZ"), has("\x28\xb5\x2f\xfd"), has("7z\xbc\xaf"),
		len(start) > 257 && bytes.HasPrefix(start[257:], []byte("ustar")):
		return look{name: "an archive (tar, bzip2, xz, zstd or 7z)", mend: "unpack it and import what it holds", binary: true}
	case has("PAR1"):
		return look{name: "a Parquet table", mend: saveAsJSON, binary: true}
	case bytes.IndexByte(firstLine, 0) >= 0:
		return look{name: "a binary file, or UTF-16 without a byte order mark", mend: "save it as JSON in UTF-8"}
	case has("<"):
		return look{name: "HTML or XML", mend: "it may be a gateway's error page: fetch the posts again"}
	case has("{"), has("["):
		if bytes.HasPrefix(bytes.TrimLeft(start, "[{"+whitespace), []byte("'")) {
			return look{name: "a printed Python object", mend: "save it with json.dump"}
		}
		return look{}
	case bytes.ContainsAny(firstLine, ",;\t"):
		return look{name: "a CSV table", mend: saveAsJSON}
	}
	return look{name: "plain text", mend: saveAsJSON}
}

func (l look) refusal() error {
	return hint.With(fmt.Errorf("%w: it looks like %s", ErrFormat, l.name), "if it is %s, %s", l.name, l.mend)
}

// pastLimit is the refusal of what stands at line.
func pastLimit(line int, format string, args ...any) error {
	return hint.With(fmt.Errorf("%w at line %d: %s", ErrLimit, line, fmt.Sprintf(format, args...)),
		"no saved page or post comes near this limit: check that the file is the one you meant")
}
