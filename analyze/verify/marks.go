package verify

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"xstudy/classify/keyword"
)

// A markKind is a way in which text can point to a person.
type markKind uint8

const (
	// A word may be a bare handle, and a name two or three words of a display name.
	wordMark markKind = iota
	nameMark
	mentionMark
	idMark
	linkMark
	// A phrase is phraseWords words in a row.
	phraseMark
)

const (
	phraseWords = 5
	// shortestID keeps counts from passing for ids. A shorter number is one only after the word "id" or "status".
	shortestID = 8
	// shortestHandle is the length of the shortest bare word that can be taken for a handle.
	shortestHandle = 5
)

// A key stands for a mark in an index.
type key uint64

var seed = maphash.MakeSeed()

func keyOf(kind markKind, text string) key { return key(maphash.String(seed, text)) + key(kind) }

// keyOfAll stands for some tokens in their order.
func keyOfAll(kind markKind, tokens []token) key {
	k := key(kind)
	for i := range tokens {
		k = (k ^ tokens[i].key) * 0x9e3779b97f4a7c15
	}
	return k
}

// A token is a word, a character of a script without spaces, a mention or a link, in the keywords' normal form.
type token struct {
	text string
	key  key
	kind markKind
	// inLink is set for a link's own words, and numeric for a word with a digit.
	inLink, numeric, unspaced bool
}

// prose reports whether the token counts toward a phrase. Numbers do not, so a year of reports has few phrases.
func (t *token) prose() bool { return t.kind == wordMark && !t.inLink && !t.numeric }

// schemes go first, since the normal form would drop a whole link.
var schemes = strings.NewReplacer("https://", " ", "http://", " ", "://", " ")

func appendTokens(tokens []token, text string) []token {
	if strings.Contains(text, "://") {
		text = schemes.Replace(text)
	}
	text = keyword.Normalize(text)
	linkEnd := 0
	for at := 0; at < len(text); {
		t := token{inLink: at < linkEnd}
		size := t.read(text[at:])
		if t.text == "" {
			at += size
			continue
		}
		if !t.inLink && strings.HasPrefix(text[at+size:], ".") {
			if link := linkAt(text[at:]); link != "" {
				t.inLink, linkEnd = true, at+len(link)
				link = strings.TrimPrefix(link, "www.")
				tokens = append(tokens, token{text: link, key: keyOf(linkMark, link), kind: linkMark})
			}
		}
		if startsHandle(text[:at]) && !t.unspaced {
			t.kind = mentionMark
		}
		t.key = keyOf(t.kind, t.text)
		tokens, at = append(tokens, t), at+size
	}
	return tokens
}

// read takes the word that starts text, if one does, and returns how far to move on.
func (t *token) read(text string) int {
	end := 0
	for end < len(text) {
		r, size := rune(text[end]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[end:])
		}
		switch {
		case 'a' <= r && r <= 'z' || r == '_':
		case '0' <= r && r <= '9':
			t.numeric = true
		case r < utf8.RuneSelf || !unicode.IsLetter(r) && (end == 0 || !unicode.IsMark(r)):
			t.text = text[:end]
			return cmp.Or(end, size)
		case isUnspaced(r):
			if end == 0 {
				end, t.unspaced = size, true
			}
			t.text = text[:end]
			return end
		}
		end += size
	}
	t.text = text
	return end
}

func isUnspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Han, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func isAlphanumeric(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9'
}

// startsHandle reports whether a word after this text is an account's: after an at sign that is no mail address's,
// or first in the path of a link to X.
func startsHandle(before string) bool {
	if before == "" || before[len(before)-1] == ' ' {
		return false
	}
	return slices.ContainsFunc([]string{"@", "x.com/", "twitter.com/"}, func(prefix string) bool {
		rest, found := strings.CutSuffix(before, prefix)
		return found && (rest == "" || !isAlphanumeric(rest[len(rest)-1]))
	})
}

// linkAt returns the host and path that start text, or "".
func linkAt(text string) string {
	const longestHost = 100
	host := 0
	for host < min(len(text), longestHost) && (isAlphanumeric(text[host]) || text[host] == '.' || text[host] == '-') {
		host++
	}
	if host < 3 || !strings.HasPrefix(text[host:], "/") || text[host-1] < 'a' {
		return ""
	}
	if end := strings.IndexFunc(text, func(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf || strings.ContainsRune("<>()[]\"'`|,", r) }); end >= 0 {
		text = text[:end]
	}
	return strings.TrimRight(text, "./:;!?_")
}

// A mark is something in a checked file that may have come from a page.
type mark struct {
	key  key
	kind markKind
	line int
	// tokens are valid only during the visit.
	tokens []token
}

// eachMark visits a file's marks. Phrases run on across lines, since a pasted post may be wrapped.
func eachMark(text string, visit func(mark)) {
	var tokens, phrase []token
	var lines []int
	number := 0
	for line := range strings.Lines(text) {
		number++
		tokens = appendTokens(tokens[:0], asRead(line))
		for i := range tokens {
			t := tokens[i]
			marksAt(tokens, i, func(kind markKind, k key, of []token) { visit(mark{k, kind, number, of}) })
			// Markdown's other emphasis clings to a word.
			if bare := strings.Trim(t.text, "_"); bare != t.text && t.kind != linkMark {
				t.text, t.key = bare, keyOf(t.kind, bare)
				marksAt([]token{t}, 0, func(kind markKind, k key, of []token) { visit(mark{k, kind, number, of}) })
			}
			if !t.prose() || t.text == "" {
				continue
			}
			if phrase, lines = append(phrase, t), append(lines, number); len(phrase) == phraseWords {
				visit(mark{keyOfAll(phraseMark, phrase), phraseMark, lines[0], phrase})
				phrase, lines = slices.Delete(phrase, 0, 1), slices.Delete(lines, 0, 1)
			}
		}
	}
}

// marksAt visits the marks, other than phrases, that start at a token.
func marksAt(tokens []token, at int, visit func(markKind, key, []token)) {
	t, self := &tokens[at], tokens[at:at+1]
	if t.kind != wordMark {
		visit(t.kind, t.key, self)
	}
	digits := ""
	if t.numeric {
		digits = strings.TrimLeft(t.text, "abcdefghijklmnopqrstuvwxyz_")
	}
	if digits != "" && strings.Trim(digits, "0123456789") == "" {
		announced := at > 0 && (tokens[at-1].text == "id" || tokens[at-1].text == "status" || strings.HasSuffix(tokens[at-1].text, "_id"))
		if len(digits) >= shortestID || announced && len(digits) >= shortestHandle {
			visit(idMark, keyOf(idMark, digits), self)
		}
	}
	if t.kind != wordMark || digits == t.text || t.unspaced {
		return
	}
	visit(wordMark, t.key, self)
	if at+1 < len(tokens) && t.prose() && tokens[at+1].prose() {
		for end := at + 2; end <= min(len(tokens), at+3); end++ {
			visit(nameMark, keyOfAll(nameMark, tokens[at:end]), tokens[at:end])
		}
	}
}
