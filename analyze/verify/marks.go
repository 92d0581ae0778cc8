package verify

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"xstudy/analyze/verify/claims"
	"xstudy/classify/names"
	"xstudy/queries/hint"
)

// A markKind is a way in which text can point to a person.
type markKind uint8

const (
	// A nameMark may be a bare handle or a display name.
	nameMark markKind = iota
	mentionMark
	idMark
	linkMark
	// A phraseMark is phraseWords words in a row.
	phraseMark
)

const (
	phraseWords = 5
	// shortestID keeps counts from passing for ids. After the word "id" or "status", shortestAnnouncedID will do.
	shortestID          = 8
	shortestAnnouncedID = 5
)

// A markKey stands for a mark wherever it is written.
type markKey struct {
	kind markKind
	key  names.Key
}

// A mark is something in a checked file that may have come from a page.
type mark struct {
	markKey
	// line is 0 for the file's name. text is that line, and the mark is the span of it. A phrase has neither.
	line int
	text string
	names.Span
	candidate names.Candidate
	// words are a phrase's.
	words []names.Key
}

// A file is one to search. Its name is searched too.
type file struct{ dir, name string }

func (f file) path() string { return filepath.Join(f.dir, filepath.FromSlash(f.name)) }

func (f file) eachMark(visit func(*mark)) error {
	text, err := readText(f.path())
	eachMark(f.name, text, visit)
	return err
}

// largestFile bounds the memory that one checked file takes.
const largestFile = 256 << 20

func readText(path string) (string, error) {
	opened, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err == nil && info.Size() > largestFile {
		tooLarge := fmt.Errorf("%s is over %d MiB, too large to check", path, largestFile>>20)
		return "", hint.With(tooLarge, "move it out of the reports")
	}
	text, err := io.ReadAll(transform.NewReader(opened, unicode.BOMOverride(transform.Nop)))
	return string(text), err
}

// pathData is the outline of a shape in a chart, whose letters and numbers would pass for words.
var pathData = regexp.MustCompile(` d="M-?\d[-\d., MLHVZCAmlhvzca]*"`)

// eachMark visits the marks of a file's name and text. A mark is valid only during its visit.
func eachMark(name, text string, visit func(*mark)) {
	r := markReader{visit: visit}
	r.readLine(name, 0)
	r = markReader{visit: visit}
	number := 0
	previous := ""
	for line := range strings.Lines(pathData.ReplaceAllString(text, "")) {
		number++
		// An export is mostly rows that repeat the one before.
		if line != previous {
			r.readLine(claims.AsRead(line), number)
		}
		previous = line
	}
}

// A markReader keeps the last few words, since a pasted post may be wrapped over several lines.
type markReader struct {
	visit  func(*mark)
	tokens []names.Token
	words  []names.Key
	lines  []int
}

func (r *markReader) readLine(text string, line int) {
	m := new(mark)
	for _, candidate := range names.Candidates(text) {
		span := names.Span{Start: candidate.Start, End: candidate.End}
		*m = mark{markKey: markKey{nameMark, candidate.Key}, line: line, text: text, Span: span, candidate: candidate}
		r.visit(m)
	}
	r.tokens = names.AppendTokens(r.tokens[:0], text)
	for i, token := range r.tokens {
		*m = mark{line: line, text: text, Span: names.Span{Start: token.Start, End: token.End}}
		visitAs := func(kind markKind, key names.Key) {
			m.markKey = markKey{kind, key}
			r.visit(m)
		}
		word := token.In(text)
		switch token.Kind {
		case names.Link:
			visitAs(linkMark, token.Key)
			continue
		case names.Mention:
			// Markdown's emphasis can cling to a handle.
			emphasized := strings.HasSuffix(text[:token.Start], "_@")
			if emphasized {
				word = strings.TrimRight(word, "_")
			}
			visitAs(mentionMark, names.KeyOf(word))
		default:
		}
		id := strings.TrimRight(strings.TrimLeftFunc(word, func(r rune) bool { return r > '9' }), "_")
		announced := i > 0 && announcesID(r.tokens[i-1].In(text))
		long := len(id) >= shortestID || announced && len(id) >= shortestAnnouncedID
		if long && strings.Trim(id, "0123456789") == "" {
			visitAs(idMark, names.KeyOf(id))
		}
		if inPhrase(token) {
			r.addWord(names.KeyOf(strings.Trim(word, "_")), line)
		}
	}
}

func announcesID(word string) bool {
	return strings.EqualFold(word, "id") || strings.EqualFold(word, "status") || strings.HasSuffix(word, "_id")
}

// inPhrase leaves numbers out, so that a year of reports has few phrases.
func inPhrase(t names.Token) bool {
	return (t.Kind == names.Word || t.Kind == names.Character) && !t.InLink
}

func (r *markReader) addWord(word names.Key, line int) {
	r.words = append(r.words, word)
	r.lines = append(r.lines, line)
	if len(r.words) < phraseWords {
		return
	}
	var key names.Key
	for _, word := range r.words {
		key = key.Then(word)
	}
	r.visit(&mark{markKey: markKey{phraseMark, key}, line: r.lines[0], words: r.words})
	r.words = slices.Delete(r.words, 0, 1)
	r.lines = slices.Delete(r.lines, 0, 1)
}
