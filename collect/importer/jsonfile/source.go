package jsonfile

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"sync"
)

const (
	whitespace = " \t\r\n"
	// readBytes is the size of one read.
	readBytes = 512 << 10
)

var errLongToken = errors.New("token too long")

// A source is a sliding window on text. It ends with a newline, which is added to a file.
// Offsets count from the start of the text, not of the window.
type source struct {
	ctx    context.Context
	reader io.Reader
	// ended says that the window reaches the end of the text, and err why, if that is early.
	ended bool
	err   error

	window []byte
	base   int64
	// next is the first byte that the tokenizer has not been given, and allowance how many more it may have.
	next      int64
	allowance int
	// mark is where the search for a fresh start begins after damage. The window keeps it while it is near.
	mark int64

	// line is the number of the line that holds the offset counted.
	line    int
	counted int64
	// noRecordBefore saves searching the same bytes again for the start of a record.
	noRecordBefore int64
}

var windows = sync.Pool{New: func() any { return new([]byte) }}

func openSource(ctx context.Context, r io.Reader) *source {
	s := &source{ctx: ctx, reader: r, window: (*windows.Get().(*[]byte))[:0], line: 1}
	s.fill()
	return s
}

func (s *source) close() { windows.Put(new(s.window)) }

func (s *source) end() int64 { return s.base + int64(len(s.window)) }

func (s *source) from(offset int64) []byte { return s.window[offset-s.base:] }

// fill slides the window on, and reports whether there was more to read.
func (s *source) fill() bool {
	if s.ended {
		return false
	}
	if s.next-s.mark > 2*MaxValueBytes {
		s.mark = s.next - MaxValueBytes
	}
	if s.counted < s.mark {
		s.lineAt(s.mark)
	}
	if s.mark > s.base {
		s.window, s.base = s.window[:copy(s.window, s.from(s.mark))], s.mark
	}

	// Growing by half keeps repeated scans of one long value linear.
	size := len(s.window) + max(readBytes, len(s.window)/2)
	s.window = slices.Grow(s.window, size-len(s.window)+1)
	for len(s.window) < size && !s.ended {
		n, err := s.reader.Read(s.window[len(s.window):size])
		s.window = s.window[:len(s.window)+n]
		if err != nil {
			s.window, s.ended = append(s.window, '\n'), true
			if !errors.Is(err, io.EOF) {
				s.err = err
			}
		}
	}
	return true
}

// Read feeds the tokenizer. It stops after each opening brace, so that when the tokenizer reports one,
// it has seen nothing of that object, and the walker can lift the object out whole.
func (s *source) Read(p []byte) (int, error) {
	if s.allowance <= 0 {
		return 0, errLongToken
	}
	for s.next == s.end() {
		if !s.fill() {
			return 0, io.EOF
		}
	}
	ahead := s.from(s.next)
	ahead = ahead[:min(len(ahead), len(p), 4096)]
	if brace := bytes.IndexByte(ahead, '{'); brace >= 0 {
		ahead = ahead[:brace+1]
	}
	s.next += int64(len(ahead))
	s.allowance -= len(ahead)
	return copy(p, ahead), nil
}

// lineAt returns the line of an offset, or of the nearest one in the window.
func (s *source) lineAt(offset int64) int {
	offset = min(max(offset, s.base), s.end())
	if offset >= s.counted {
		s.line += bytes.Count(s.from(s.counted)[:offset-s.counted], []byte("\n"))
	} else {
		s.line -= bytes.Count(s.from(offset)[:s.counted-offset], []byte("\n"))
	}
	s.counted = offset
	return s.line
}

// indentAt returns how far the byte at offset is indented: 0 unless it is the first thing on its line.
func (s *source) indentAt(offset int64) int {
	before := s.window[:offset-s.base]
	line := bytes.TrimRight(before, " \t")
	if !bytes.HasSuffix(line, []byte("\n")) {
		return 0
	}
	return len(before) - len(line)
}

// record returns the window from start to the next line that begins with a brace, and whether it got that far
// or to the end of the text.
func (s *source) record(start int64) (text []byte, complete bool) {
	from := max(start, s.noRecordBefore)
	i := bytes.Index(s.from(from), []byte("\n{"))
	if i < 0 {
		s.noRecordBefore = s.end() - 1
		return s.from(start), s.ended
	}
	s.noRecordBefore = from + int64(i)
	return s.from(start)[:s.noRecordBefore+1-start], true
}

// restart moves to the first line after the mark that opens an object with at most indent blanks before it,
// or an array with none. Without such a line it moves to the end.
func (s *source) restart(indent int) {
	s.next = s.mark
	for s.ctx.Err() == nil {
		i := bytes.IndexByte(s.from(s.next), '\n')
		if i < 0 {
			s.next, s.mark = s.end(), s.end()
			if !s.fill() {
				return
			}
			continue
		}
		s.mark = s.next + int64(i)
		s.next = s.mark + 1
		for s.end()-s.next <= int64(indent) && !s.ended {
			s.fill()
		}
		line := s.from(s.next)
		opening := bytes.TrimLeft(line[:min(len(line), indent+1)], " \t")
		if bytes.HasPrefix(opening, []byte("{")) || bytes.HasPrefix(line, []byte("[")) {
			return
		}
	}
}
