package jsonfile

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"errors"
	"io"
	"regexp"

	"xstudy/collect/importer/record"
)

const (
	causeBroken  = "the line is not valid JSON"
	causeCutOff  = "the JSON is cut off"
	causeUnread  = "a post that is damaged, or too large, or in a table of columns that is too large"
	causeFailure = "an error was saved in place of posts"
)

// damage is what a walker keeps in order to go on after broken JSON.
type damage struct {
	open opening
	// restarted says that the walk may have begun again inside an array, whose end is then no new problem.
	restarted bool
	// wasted counts the bytes searched in vain for the end of an object.
	wasted int64
}

// An opening describes the objects that the walker is inside: the line of the outermost,
// and the indentation of the outermost that has any, which its siblings share.
type opening struct{ line, indent int }

func (o *opening) enter(at place) {
	o.line = cmp.Or(o.line, at.line)
	o.indent = cmp.Or(o.indent, at.indent)
}

// walk goes through the whole text. After broken JSON it starts afresh at the next line that opens a record.
func (w *walker) walk() error {
	w.tokens = new(jsontext.Decoder)
	for w.src.ctx.Err() == nil {
		w.tokens.Reset(w.src, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		var err error
		for err == nil {
			err = w.value("", w.list)
		}
		syntax, broken := errors.AsType[*jsontext.SyntacticError](err)
		switch {
		case errors.Is(err, errLongToken):
			return pastLimit(w.lineAt(w.offset()), "one value is longer than %d MiB", MaxValueBytes>>20)
		case broken:
			w.mend(syntax)
		case errors.Is(err, io.EOF):
			return nil
		default:
			return err
		}
	}
	return w.src.ctx.Err()
}

// mend reports a syntax error, and moves the source to where the walk can go on.
func (w *walker) mend(syntax *jsontext.SyntacticError) {
	src := w.src
	// The library's offset leaves out the objects that were lifted out, but none of those is after the last token.
	at := min(max(w.offset()+syntax.ByteOffset-w.tokens.InputOffset(), src.mark), src.end())
	rest := bytes.TrimLeft(src.from(at), whitespace)
	cutOff := src.ended && len(rest) == 0

	if end := trailingComma.Find(rest); end != nil && w.tokens.StackDepth() == 1 {
		src.next = src.end() - int64(len(rest)-len(end))
		src.mark = src.next
		return
	}
	if w.tokens.StackDepth() == 0 && len(rest) > 0 {
		start := src.end() - int64(len(rest))
		if n := w.separator(start); n > 0 {
			src.next = start + n
			src.mark = src.next
			return
		}
		src.mark = at
		if w.restarted && (rest[0] == ']' || rest[0] == '}') {
			src.restart(w.open.indent)
			return
		}
	}

	problem := record.Problem{Line: w.lineAt(at), Cause: causeBroken}
	switch {
	case cutOff:
		last := src.base + int64(len(bytes.TrimRight(src.window, whitespace)))
		problem = record.Problem{Line: w.lineAt(last), Cause: causeCutOff}
	case w.open.line > 0 && at > src.base && bytes.HasPrefix(src.from(at-1), []byte("\n{")):
		// The next record is sound: the one before it never ended.
		problem = record.Problem{Line: w.open.line, Cause: causeCutOff}
	}
	w.restarted = true
	w.open.line = 0
	src.restart(w.open.indent)
	w.sink.problem(problem)
}

// trailingComma matches the end of an array that a script wrote with a comma after every item.
var trailingComma = regexp.MustCompile(`^,\s*\]`)

// separator returns the length of what people, scripts and shells leave between values, if that stands at offset.
func (w *walker) separator(offset int64) int64 {
	src := w.src
	if src.end()-offset < 3 {
		src.fill()
	}
	switch rest := src.from(offset); {
	case bytes.HasPrefix(rest, []byte("\ufeff")):
		return 3
	case rest[0] == '\x1e', rest[0] == '\x1a', rest[0] == ';':
		return 1
	case bytes.HasPrefix(rest, []byte("```")), bytes.HasPrefix(rest, []byte("//")):
		// A Markdown fence or a comment, unless JSON follows on its line.
		if line, _, _ := bytes.Cut(rest, []byte("\n")); !bytes.Contains(line, []byte("{")) {
			return int64(len(line))
		}
	case rest[0] == ',':
		before := bytes.TrimRight(src.window[:offset-src.base], whitespace)
		if bytes.HasSuffix(before, []byte("}")) || bytes.HasSuffix(before, []byte("]")) {
			return 1
		}
	}
	return 0
}

// nonNumber matches what Python writes for a missing or infinite number, although JSON has no such values.
var nonNumber = regexp.MustCompile(`": ?(?:NaN|-?Infinity)(\s*[,}])`)

// withoutNaN returns a copy of text with null for each such value, or nil if it has none.
func withoutNaN(text []byte) []byte {
	if !nonNumber.Match(text) {
		return nil
	}
	return nonNumber.ReplaceAll(text, []byte(`":null$1`))
}
