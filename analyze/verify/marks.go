package verify

import (
	"hash/maphash"
	"slices"
	"strings"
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
	number, previous := 0, ""
	for line := range strings.Lines(text) {
		// An export is mostly rows that repeat the one before.
		if number++; line == previous {
			continue
		}
		previous = line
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
	if digits != "" && onlyDigits(digits) {
		announced := at > 0 && (tokens[at-1].text == "id" || tokens[at-1].text == "status" || strings.HasSuffix(tokens[at-1].text, "_id"))
		if len(digits) >= shortestID || announced && len(digits) >= shortestHandle {
			visit(idMark, keyOf(idMark, digits), self)
		}
	}
	if t.kind != wordMark || digits == t.text || t.unspaced {
		return
	}
	visit(wordMark, t.key, self)
	if at+1 < len(tokens) && t.inName() && tokens[at+1].inName() {
		for end := at + 2; end <= min(len(tokens), at+3); end++ {
			visit(nameMark, keyOfAll(nameMark, tokens[at:end]), tokens[at:end])
		}
	}
}
