package importer

import (
	"bufio"
	"bytes"
	"path"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"xstudy/collect/importer/jsonfile"
	"xstudy/collect/importer/record"
)

// headBytes is how much of a text is looked at to learn how it is laid out.
const headBytes = 256 << 10

var (
	jsonStart  = regexp.MustCompile(`^\s*(?:[{[]|"[{[])`)
	jsonLine   = regexp.MustCompile(`(?m)^\s*(?:\{|\[\s*[{\]])`)
	pythonDump = regexp.MustCompile(`^[\s[{]+'`)
)

// readText reads JSON or a delimited table, in UTF-8 or in UTF-16 with a byte order mark.
func readText(r *reader, f file, c *content) error {
	if err := refuseBinary(c.start()); err != nil {
		return err
	}
	text := c.Reader
	// A byte order mark is never ASCII, and the transform would make a text without one read in small pieces.
	if start := c.start(); len(start) > 0 && start[0] > '~' {
		text = bufio.NewReader(transform.NewReader(text, unicode.BOMOverride(transform.Nop)))
	}
	start, _ := text.Peek(text.Size())
	if jsonStart.Match(start) || assignment.Match(start) {
		return readJSON(r, f, text)
	}
	text = bufio.NewReaderSize(text, headBytes)
	head, _ := text.Peek(headBytes)
	firstLine, _, _ := bytes.Cut(head, []byte("\n"))
	switch trimmed := bytes.TrimSpace(head); {
	case len(trimmed) == 0:
		return refusal("an empty file", "save or copy it again")
	case bytes.IndexByte(firstLine[:min(len(firstLine), 64)], 0) >= 0:
		return refusal("a binary file, or UTF-16 without a byte order mark", "save it again as UTF-8")
	case trimmed[0] == '<' && !jsonLine.Match(head):
		return refusal("HTML or XML", "it may be a gateway's error page: fetch the posts again")
	}
	// A title, a comment or a gateway's page may stand above good JSON.
	layout := findDialect(head, record.NewRecognizer(r.options))
	if !layout.hasHeader && jsonLine.Match(head) {
		return readJSON(r, f, text)
	}
	return readDelimited(r, f, text, layout)
}

func refuseBinary(start []byte) error {
	has := func(prefix string) bool { return bytes.HasPrefix(start, []byte(prefix)) }
	const tarMagicAt = 257
	switch {
	case has("\xd0\xcf\x11\xe0"):
		return refusal("an old or locked Excel workbook", "save it as .xlsx without a password")
	case has("BZh9"), has("\xfd7zXZ"), has("\x28\xb5\x2f\xfd"), has("7z\xbc\xaf"), has("Rar!\x1a"),
		len(start) > tarMagicAt && bytes.HasPrefix(start[tarMagicAt:], []byte("ustar")):
		return refusal("an archive (tar, bzip2, xz, zstd, rar or 7z)", "unpack it and import what it holds")
	}
	return nil
}

func readJSON(r *reader, f file, text *bufio.Reader) error {
	start, _ := text.Peek(256)
	if pythonDump.Match(start) {
		return refusal("a printed Python object", "save it with json.dump")
	}
	if isIncludesFile.MatchString(path.Base(f.name)) {
		return errCompanion
	}
	var owner []record.Cell
	if script := assignment.FindSubmatch(start); script != nil {
		if !isArchivedPosts(string(script[1]) + string(script[2])) {
			return errCompanion
		}
		_, _ = text.Discard(len(script[0])) // The bytes are in the buffer.
		owner = archiveOwner(f)
	}
	source := jsonfile.File{Text: text, Options: r.options, Includes: includesBeside(f)}
	var emptyPages int
	read := r.table(f, func(add func(record.Entry) error) (err error) {
		emptyPages, err = source.Read(r.ctx, func(entry record.Entry) error {
			if entry.Cells != nil {
				entry.Cells = append(entry.Cells, owner...)
			}
			return add(entry)
		})
		return err
	})
	read.emptyPages = emptyPages
	return nil
}
