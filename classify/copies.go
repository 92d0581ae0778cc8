package classify

import (
	"hash/crc32"
	"slices"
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
	kinds := letterKinds()
	letters := slices.Grow(h.letters[:0], len(text))
	words, unspaced := 0, 0
	newWord := true
	for at := 0; at < len(text); {
		r, size := rune(text[at]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRune(text[at:])
		}
		kind := notLetter
		if int(r) < len(kinds) {
			kind = kinds[r]
		}
		switch {
		case r == '@':
			size += handleLength(text[at+1:])
		case r == ' ' || r == '\n':
			newWord = true
		case kind == unspacedLetter:
			unspaced++
		case kind == spacedLetter && newWord:
			words++
			newWord = false
		}
		if kind != notLetter {
			letters = append(letters, text[at:at+size]...)
		}
		at += size
	}
	h.letters = letters
	if words < fewestWords && unspaced < fewestUnspaced {
		return 0
	}
	// Two checksums with different polynomials make one of 64 bits, and processors have instructions for both.
	return uint64(crc32.ChecksumIEEE(letters))<<32 | uint64(crc32.Checksum(letters, castagnoli))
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
	notLetter letterKind = iota
	spacedLetter
	unspacedLetter
)

// letterKinds covers the basic plane, which holds every script in daily use.
var letterKinds = sync.OnceValue(func() *[1 << 16]letterKind {
	var kinds [1 << 16]letterKind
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
