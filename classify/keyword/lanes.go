package keyword

import (
	"encoding/binary"
	"math/bits"
)

// lanes are eight bytes of text, the first lowest, tested all at once. A test marks a byte by its high bit.
type lanes uint64

const (
	laneCount       = 8
	lowBits   lanes = 0x0101010101010101
	highBits  lanes = 0x8080808080808080
)

// padded returns text with room behind it for a load at its last byte. The room holds zeros.
func padded(text []byte) []byte {
	return append(text, make([]byte, laneCount)...)[:len(text)]
}

// load reads from padded text.
func load(text []byte, at int) lanes {
	return lanes(binary.LittleEndian.Uint64(text[at : at+laneCount]))
}

// between marks the bytes from lo to hi, which are ASCII.
func (l lanes) between(lo, hi lanes) lanes {
	ascii := l &^ highBits
	return (ascii + (0x80-lo)*lowBits) &^ (ascii + (0x7F-hi)*lowBits) &^ l & highBits
}

// lower turns ASCII capitals into small letters.
func (l lanes) lower() lanes { return l | l.between('A', 'Z')>>2 }

// firstMarked is the index of the first marked byte, or laneCount.
func (l lanes) firstMarked() int { return bits.TrailingZeros64(uint64(l&highBits)) / 8 }

// wordLength counts the leading bytes that are small ASCII letters, digits or underscores.
func (l lanes) wordLength() int {
	return (^(l.between('a', 'z') | l.between('0', '9') | l.between('_', '_'))).firstMarked()
}

// letterCount counts the leading bytes that are small ASCII letters.
func (l lanes) letterCount() int { return (^l.between('a', 'z')).firstMarked() }

// first keeps n bytes, from 1 to laneCount, and zeroes the rest.
func (l lanes) first(n int) lanes { return l & (^lanes(0) >> (uint(64-8*n) % 64)) }

// isThreeByteRune reports whether the bytes start with a character from U+1000 to U+CFFF, where kana and Han
// are. Those need none of a full decoder's checks.
func (l lanes) isThreeByteRune() bool { return l&0xC0C000 == 0x808000 && uint8(l)-0xE1 <= 0xEC-0xE1 }

func (l lanes) isTwoByteRune() bool { return l&0xC0E0 == 0x80C0 && uint8(l) >= 0xC2 }

func (l lanes) twoByteRune() rune { return rune(l&0x1F<<6 | l>>8&0x3F) }

func (l lanes) threeByteRune() rune { return rune(l&0x0F<<12 | l>>2&0xFC0 | l>>16&0x3F) }
