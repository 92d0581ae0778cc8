package names

import (
	"strings"
	"unicode/utf8"
)

// A filter finds the places in a text where a candidate may stand, several times as fast as its words can be read.
//
// It holds the two four-byte pieces of five bytes of each candidate. One of the two starts at an even offset of any
// text that has the candidate, so only those offsets are tried.
type filter [1 << filterBits]bool

const (
	filterBits = 15
	pieceSize  = 4
	// margin is how many bytes on either side of a piece are sure to hold the rest of a candidate.
	margin = 24
)

// slotOf ignores the letter case of ASCII.
func slotOf(piece string) uint32 {
	value := uint32(piece[0]) | uint32(piece[1])<<8 | uint32(piece[2])<<16 | uint32(piece[3])<<24
	return (value | 0x20202020) * 0x9e3779b1 >> (32 - filterBits)
}

func (f *filter) add(c Candidate) {
	// The end of a word is in lower case in any script, and that of an unusual word is rare.
	text := strings.Join(c.words, " ")
	if len(c.words[0]) > pieceSize && !isEnglish(c.words[0]) {
		text = c.words[0]
	}
	for start := max(0, len(text)-pieceSize-1); start+pieceSize <= len(text); start++ {
		f[slotOf(text[start:])] = true
	}
}

// find returns the first even offset at which a text has one of the pieces, or -1.
func (f *filter) find(text string) int {
	for rest := text; len(rest) >= pieceSize; rest = rest[2:] {
		if f[slotOf(rest)] {
			return len(text) - len(rest)
		}
	}
	return -1
}

// next returns the first part of a text that may hold a candidate, in whole words, and the text after it.
func (f *filter) next(text string) (part, rest string) {
	at := f.find(text)
	if at < 0 {
		return "", ""
	}
	start := max(0, at-margin)
	end := 0
	// The part goes on until no piece is near its end.
	for further := 0; further >= 0; further = f.find(text[at:min(len(text), end+margin)]) {
		at += further + 2
		end = min(len(text), at+margin)
		for end < len(text) && !isBreak(text[end]) {
			end++
		}
	}
	for start > 0 && !isBreak(text[start]) {
		start--
	}
	return text[start:end], text[end:]
}

// isBreak reports whether a byte is a space, or starts a character that is too wide to be of an alphabet.
func isBreak(b byte) bool { return b <= ' ' || b > 0xe1 && utf8.RuneStart(b) }
