package names

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// A word of fewer letters than shortestWord is never taken for a name, and no name is longer than longestWord.
	shortestWord = 5
	longestWord  = 30
	// A name in a script without spaces is known by shortestRun to longestRun characters.
	shortestRun = 3
	longestRun  = 8
)

// A Candidate is a stretch of a text that would name a person, if an account bore it: a word, two words in a row, or
// some characters of a script without spaces. Everyday English is never one.
type Candidate struct {
	Key        Key
	Start, End int
	// words holds the one or two words, folded. A run of characters is one word.
	words []string
}

// Candidates lists a text's candidates.
func Candidates(text string) []Candidate {
	found := appendCandidates(nil, text)
	if !strings.Contains(text, "_") {
		return found
	}
	// An underscore at a word's edge may be a handle's own, or Markdown's emphasis.
	bare := edgeUnderscores.ReplaceAllStringFunc(text, func(run string) string { return strings.Repeat(" ", len(run)) })
	if bare == text {
		return found
	}
	return appendCandidates(found, bare)
}

var edgeUnderscores = regexp.MustCompile(`\b_+|_+\b`)

func appendCandidates(found []Candidate, text string) []Candidate {
	tokens := AppendTokens(nil, text)
	for i, first := range tokens {
		eachStretch(text, tokens[i:], func(key Key, last Token) bool {
			c := Candidate{Key: key, Start: first.Start, End: last.End}
			switch {
			case first.Kind == Character:
				c.words = []string{strings.Join(strings.Fields(text[c.Start:c.End]), "")}
			case first == last:
				c.words = []string{Fold(first.In(text))}
			default:
				c.words = []string{Fold(first.In(text)), Fold(last.In(text))}
			}
			if first.Kind == Character || c.couldName() {
				found = append(found, c)
			}
			return true
		})
	}
	return found
}

// joiningWords are in many a display name, and are no part of what a person is called.
var joiningWords = strings.Fields("a an and at by for from in is my of on or s the to with")

func (c Candidate) couldName() bool {
	if !slices.ContainsFunc(c.words, func(word string) bool { return !isEnglish(word) }) {
		return false
	}
	if len(c.words) > 1 {
		return !slices.Contains(joiningWords, c.words[0]) && !slices.Contains(joiningWords, c.words[1])
	}
	length := utf8.RuneCountInString(c.words[0])
	return shortestWord <= length && length <= longestWord
}

// eachStretch visits the stretches that start at the first token and have the form of a name, shortest first. A run
// of characters is followed no further once visit returns false.
func eachStretch(text string, tokens []Token, visit func(key Key, last Token) bool) {
	first := tokens[0]
	switch first.Kind {
	case Word:
		visit(first.Key, first)
		if len(tokens) > 1 && adjoin(text, first, tokens[1]) {
			visit(first.Key.Then(tokens[1].Key), tokens[1])
		}
	case Character:
		key := first.Key
		for n := 1; n < min(len(tokens), longestRun) && adjoin(text, tokens[n-1], tokens[n]); n++ {
			key = key.Then(tokens[n].Key)
			if n+1 >= shortestRun && !visit(key, tokens[n]) {
				return
			}
		}
	case Number, Mention, Link:
	}
}

// adjoin reports whether two tokens are of one kind, with only what may stand within a name between them.
func adjoin(text string, a, b Token) bool {
	if a.Kind != b.Kind || a.InLink || b.InLink {
		return false
	}
	gap := text[a.End:b.Start]
	return gap == "" || gap == " " || strings.Trim(gap, " -.'’・\u00a0\u3000") == ""
}

// eachNameOf visits the keys by which a display name is known: two words in a row among its first four, a first
// word that stands alone, and its first run of characters.
func eachNameOf(display string, visit func(Key)) {
	const leadingWords = 4
	var buffer [16]Token
	tokens := AppendTokens(buffer[:0], display)
	for i, token := range tokens[:min(len(tokens), leadingWords-1)] {
		var longest Key
		eachStretch(display, tokens[i:], func(key Key, _ Token) bool {
			longest = key
			return true
		})
		if longest != 0 && (i == 0 || longest != token.Key) {
			visit(longest)
		}
		if token.Kind == Character {
			return
		}
	}
}
