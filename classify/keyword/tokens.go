package keyword

import (
	"unicode/utf8"
)

// A token is a word, a mention with its @, a gap (a run of white space and hyphens), or one other character.
type token struct {
	symbol symbol
	// start is an offset in the normalized text. A token that is part of a match ends where the next one starts.
	start int
}

// tokenize appends the tokens of a normalized text, and an empty one so that the last has an end. Of a run of unknown
// tokens it keeps only the first, which is enough to end every rule.
func (x *lexicon) tokenize(tokens []token, text []byte) []token {
	previous := unknown
	opening := -1
	for at := 0; at < len(text); {
		if previous == unknown && at > opening {
			opening = x.openings.next(text, at)
			at = tokenStart(text, at, opening)
		}
		kind, end := cut(text, at)
		s := gap
		switch kind {
		case wordPiece:
			s = x.word(text[at:end])
		case charPiece:
			r, _ := utf8.DecodeRune(text[at:])
			s = x.char(r)
		}
		if s >= firstLearned || previous != unknown {
			tokens = append(tokens, token{s, at})
			previous = s
		}
		at = end
	}
	return append(tokens, token{unknown, len(text)})
}

// cut finds the kind and the end of the token that starts at text[at], in a normalized text.
func cut(text []byte, at int) (kind pieceKind, end int) {
	r, size := utf8.DecodeRune(text[at:])
	switch {
	case isGap(r):
		for at < len(text) && isGap(rune(text[at])) {
			at++
		}
		return gapPiece, at
	case makesWord(r), r == '@' && startsMention(text, at):
		return wordPiece, wordEnd(text, at+size)
	}
	return charPiece, at + size
}

func isGap(c rune) bool { return c == ' ' || c == '-' || '\t' <= c && c <= '\r' }

func makesWord(c rune) bool { return traitsOf(c)&makesWords != 0 }

func wordEnd(text []byte, at int) int {
	for at < len(text) && asciiTraits[text[at]]&makesWords != 0 {
		at++
	}
	if at == len(text) || text[at] < utf8.RuneSelf {
		return at
	}
	for at < len(text) {
		c, size := utf8.DecodeRune(text[at:])
		if !makesWord(c) {
			break
		}
		at += size
	}
	return at
}

// startsMention tells the @ of a handle from that of an e-mail address, which follows a word.
func startsMention(text []byte, at int) bool {
	before, _ := utf8.DecodeLastRune(text[:at])
	after, _ := utf8.DecodeRune(text[at+1:])
	return !makesWord(before) && after < utf8.RuneSelf && makesWord(after)
}
