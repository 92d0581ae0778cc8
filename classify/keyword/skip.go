package keyword

import "unicode/utf8"

// openings marks each pair of bytes with which a rule can start. Most of a text is far from any, and need not be cut
// into tokens.
type openings [1 << 16]bool

func newOpenings(rules []rule) *openings {
	var o openings
	for _, r := range rules {
		first := r.pieces[0].text
		for second := range 256 {
			if len(first) == 1 || first[1] == byte(second) {
				o[int(first[0])<<8|second] = true
			}
		}
	}
	return &o
}

// next returns the first place from at on where a rule may start, or the last byte's place.
func (o *openings) next(text []byte, at int) int {
	for ; at < len(text)-1; at++ {
		if o[uint16(text[at])<<8|uint16(text[at+1])] && !insideWord(text, at) {
			break
		}
	}
	return at
}

func insideWord(text []byte, at int) bool {
	if at == 0 || text[at-1] >= utf8.RuneSelf || text[at] >= utf8.RuneSelf {
		return false
	}
	return asciiTraits[text[at-1]]&asciiTraits[text[at]]&makesWords != 0
}

// tokenStart goes back from at to a place where a token surely starts, but no further than from, where one does.
func tokenStart(text []byte, from, at int) int {
	for at > from && !utf8.RuneStart(text[at]) {
		at--
	}
	for at > from {
		before, size := utf8.DecodeLastRune(text[:at])
		if before != '@' && !makesWord(before) {
			break
		}
		at -= size
	}
	return at
}
