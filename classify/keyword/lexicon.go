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
	// words is the root of a trie of the words' bytes.
	words node
	// spellings holds each spelling under its last symbol.
	spellings [][]symbol
	openings  *openings
}

// A node holds the symbols of a word as a whole and as a stem.
type node struct {
	whole, stem symbol
	// letters has the byte that leads to each of next.
	letters []byte
	next    []*node
}

// child returns nil where no word goes on with the byte.
func (n *node) child(b byte) *node {
	for i, letter := range n.letters {
		if letter == b {
			return n.next[i]
		}
	}
	return nil
}

// newLexicon numbers the pieces of the rules.
func newLexicon(rules []rule) *lexicon {
	x := &lexicon{chars: []symbol{unknown}, openings: newOpenings(rules)}
	var distinct []piece
	for _, r := range rules {
		for _, p := range r.pieces {
			place := x.placeOf(p)
			if *place == unknown {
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
	at := &x.words
	for _, b := range []byte(p.text) {
		if at.child(b) == nil {
			at.letters = append(at.letters, b)
			at.next = append(at.next, &node{})
		}
		at = at.child(b)
	}
	if p.kind == stemPiece {
		return &at.stem
	}
	return &at.whole
}

func (x *lexicon) char(r rune) symbol {
	return x.chars[min(int(r), len(x.chars)-1)]
}

// word returns the last symbol of a word's spelling.
func (x *lexicon) word(word []byte) symbol {
	last := unknown
	at := &x.words
	for _, b := range word {
		at = at.child(b)
		if at == nil {
			return last
		}
		last = cmp.Or(at.stem, last)
	}
	return cmp.Or(at.whole, last)
}

// spell returns the spelling of one of the lexicon's own pieces.
func (x *lexicon) spell(p piece) []symbol {
	var spelling []symbol
	if p.kind == wordPiece || p.kind == stemPiece {
		at := &x.words
		for _, b := range []byte(p.text) {
			at = at.child(b)
			if at.stem != unknown {
				spelling = append(spelling, at.stem)
			}
		}
	}
	if p.kind == stemPiece {
		return spelling
	}
	return append(spelling, *x.placeOf(p))
}
