package classify

import (
	"hash/crc32"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A text is too short to be a copy unless it has this many words, or characters of a script without spaces.
const (
	fewestWords    = 5
	fewestUnspaced = 12
)

// A textHasher finds copies of a text, reusing its buffer.
type textHasher struct {
	letters []byte
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// hash stands for the letters of a normalized text, outside its mentions. It is 0 for a short text.
func (h *textHasher) hash(text []byte) uint64 {
	if isShort(text) {
		return 0
	}
	if len(h.letters) < len(text) {
		h.letters = make([]byte, 2*len(text))
	}
	letters := h.letters[:copyLetters(h.letters, text, letterKinds())]
	// Two checksums with different polynomials make one of 64 bits, and processors have instructions for both.
	return uint64(crc32.ChecksumIEEE(letters))<<32 | uint64(crc32.Checksum(letters, castagnoli))
}

// isShort reads a text only as far as it must.
func isShort(text []byte) bool {
	kinds := letterKinds()
	words, unspaced := 0, 0
	newWord := true
	for len(text) > 0 && words < fewestWords && unspaced < fewestUnspaced {
		r, size := utf8.DecodeRune(text)
		kind := kinds[min(r, lastKind)]
		switch {
		case r == '@':
			size += handleLength(text[1:])
		case unicode.IsSpace(r):
			newWord = true
		case kind == unspacedLetter:
			unspaced++
		case kind == spacedLetter && newWord:
			words++
			newWord = false
		}
		text = text[size:]
	}
	return words < fewestWords && unspaced < fewestUnspaced
}

// copyLetters returns how many bytes it kept. It copies every character and moves past only the letters, because a
// test for each would be mispredicted at the end of every word, and take a fifth of all the time spent on a page.
func copyLetters(dst, text []byte, kinds *[lastKind + 1]letterKind) int {
	kept := 0
	for at := 0; at < len(text); {
		c := text[at]
		switch {
		case c == '@':
			at += 1 + handleLength(text[at+1:])
		case c < utf8.RuneSelf:
			dst[kept] = c
			kept += kinds[c].count()
			at++
		case c>>4 == 0b1110 && at+2 < len(text): // three bytes, as in Chinese and Japanese
			r := rune(c&0x0f)<<12 | rune(text[at+1]&0x3f)<<6 | rune(text[at+2]&0x3f)
			*(*[3]byte)(dst[kept:]) = [3]byte(text[at:])
			kept += 3 * kinds[r].count()
			at += 3
		default:
			r, size := utf8.DecodeRune(text[at:])
			kept += copy(dst[kept:], text[at:at+size]) * kinds[min(r, lastKind)].count()
			at += size
		}
	}
	return kept
}

func handleLength(text []byte) int {
	for i, c := range text {
		if c != '_' && (c < 'a' || c > 'z') && (c < '0' || c > '9') {
			return i
		}
	}
	return len(text)
}

type letterKind uint8

const (
	notLetter      letterKind = 0b00
	spacedLetter   letterKind = 0b01
	unspacedLetter letterKind = 0b11
)

// count is 1 for a letter, and otherwise 0.
func (k letterKind) count() int { return int(k & 1) }

// lastKind ends the basic plane, which holds every script in daily use. It is no letter, and stands for all beyond it.
const lastKind = 0xffff

var letterKinds = sync.OnceValue(func() *[lastKind + 1]letterKind {
	var kinds [lastKind + 1]letterKind
	mark := func(kind letterKind, over letterKind, tables ...*unicode.RangeTable) {
		for _, table := range tables {
			for _, span := range table.R16 {
				for r := int(span.Lo); r <= int(span.Hi); r += int(span.Stride) {
					if kinds[r] == over {
						kinds[r] = kind
					}
				}
			}
		}
	}
	mark(spacedLetter, notLetter, unicode.Letter)
	mark(unspacedLetter, spacedLetter, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
	return &kinds
})
