package keyword

import (
	"cmp"
	"unicode/utf8"
)

// A symbol is the number of a token that some keyword holds, or of a stem: a word before a final *.
type symbol int32

const (
	unknown symbol = iota
	gap
	firstLearned
)

// A lexicon numbers the tokens of all keywords.
//
// The automaton reads a word as its spelling: each stem that begins it, shortest first, and then the word
// itself. Given cost* and costume, "costume" is spelled [cost*, costume] and "costly" [cost*]. So a keyword
// that ends in a stem is an ordinary pattern, one that stops before the word does.
type lexicon struct {
	// chars holds the symbols of tokens that are not words, by character. The last is unknown, and stands
	// for all later characters.
	chars []symbol
	// letters is a trie of the words' bytes, and entries are its nodes.
	letters edges
	entries []entry
	// spellings holds each spelling under its last symbol.
	spellings [][]symbol
}

// An entry holds the symbols of a word as a whole and as a stem.
type entry struct{ whole, stem symbol }

// newLexicon numbers the pieces of the rules.
func newLexicon(rules []rule) *lexicon {
	size := 0
	for _, r := range rules {
		size += len(r.core)
	}
	x := &lexicon{chars: []symbol{unknown}, letters: newEdges(size), entries: make([]entry, 1, size+1)}
	var distinct []piece
	for _, r := range rules {
		for _, p := range r.pieces {
			if place := x.placeOf(p); *place == unknown {
				*place = firstLearned + symbol(len(distinct))
				distinct = append(distinct, p)
			}
		}
	}
	x.spellings = [][]symbol{unknown: {unknown}, gap: {gap}}
	for _, p := range distinct {
		x.spellings = append(x.spellings, x.spell(p))
	}
	return x
}

// placeOf returns where a piece's symbol is kept, making room for it.
func (x *lexicon) placeOf(p piece) *symbol {
	switch p.kind {
	case gapPiece:
		return new(gap)
	case charPiece:
		r, _ := utf8.DecodeRuneInString(p.text)
		x.chars = append(x.chars, make([]symbol, max(0, int(r)+2-len(x.chars)))...)
		return &x.chars[r]
	}
	var at int32
	for _, b := range []byte(p.text) {
		e := x.letters.slot(at, int32(b))
		if e.to == 0 {
			*e = edge{at, int32(b), int32(len(x.entries))}
			x.entries = append(x.entries, entry{})
		}
		at = e.to
	}
	if p.kind == stemPiece {
		return &x.entries[at].stem
	}
	return &x.entries[at].whole
}

func (x *lexicon) char(r rune) symbol {
	return x.chars[min(int(r), len(x.chars)-1)]
}

// word returns the last symbol of a word's spelling.
func (x *lexicon) word(word []byte) symbol {
	last := unknown
	var at int32
	for _, b := range word {
		if at = x.letters.slot(at, int32(b)).to; at == 0 {
			return last
		}
		last = cmp.Or(x.entries[at].stem, last)
	}
	return cmp.Or(x.entries[at].whole, last)
}

// spell returns the spelling of one of the lexicon's own pieces.
func (x *lexicon) spell(p piece) []symbol {
	var spelling []symbol
	if p.kind == wordPiece || p.kind == stemPiece {
		var at int32
		for _, b := range []byte(p.text) {
			at = x.letters.slot(at, int32(b)).to
			if stem := x.entries[at].stem; stem != unknown {
				spelling = append(spelling, stem)
			}
		}
	}
	if p.kind == stemPiece {
		return spelling
	}
	return append(spelling, *x.placeOf(p))
}
