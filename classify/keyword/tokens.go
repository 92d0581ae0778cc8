package keyword

import (
	"slices"
	"unicode/utf8"
)

// A token is a word, a mention with its @, a gap (a run of white space and hyphens), or one other character.
type token struct {
	symbol symbol
	// start is an offset in the normalized text. The token ends where the next one starts.
	start int
}

const recentBits = 14

// A tokenizer cuts normalized text into the tokens of a lexicon.
type tokenizer struct {
	lexicon *lexicon
	tokens  []token
	// recent remembers short words, so that most cost one look-up whatever the lexicon's size.
	recent [1 << recentBits]recentPair
}

// A recentPair holds the last two words that had the same hash.
type recentPair struct {
	words   [2]lanes
	symbols [2]symbol
}

// tokenize cuts padded text. The last token is an empty one, there to end the one before it.
func (t *tokenizer) tokenize(text []byte) []token {
	t.tokens = slices.Grow(t.tokens[:0], len(text)+1)
	tokens, n := t.tokens[:len(text)+1], 0
	for at := 0; at < len(text); n++ {
		tokens[n].start = at
		l := load(text, at)
		if l.isThreeByteRune() && traitsOf(l.threeByteRune())&makesWords == 0 {
			tokens[n].symbol = t.lexicon.char(l.threeByteRune())
			at += 3
			continue
		}
		size := l.wordLength()
		if size == 0 || text[:at+size+1][at+size] != ' ' {
			tokens[n].symbol, at = t.next(text, at)
			continue
		}
		// Most of English is a short word and a space.
		tokens[n].symbol = t.shortWord(l.first(size), text[at:at+size])
		n++
		tokens[n] = token{gap, at + size}
		at = gapEnd(text, at+size+1)
	}
	tokens[n] = token{unknown, len(text)}
	return tokens[:n+1]
}

// next reads a token of any kind.
func (t *tokenizer) next(text []byte, at int) (s symbol, end int) {
	switch kind, end := cut(text, at); {
	case kind == gapPiece:
		return gap, end
	case kind == charPiece:
		r, _ := utf8.DecodeRune(text[at:])
		return t.lexicon.char(r), end
	case end-at <= laneCount:
		return t.shortWord(load(text, at).first(end-at), text[at:end]), end
	default:
		return t.lexicon.word(text[at:end]), end
	}
}

func (t *tokenizer) shortWord(key lanes, word []byte) symbol {
	pair := &t.recent[scatter(uint64(key))>>(64-recentBits)]
	switch key {
	case pair.words[0]:
		return pair.symbols[0]
	case pair.words[1]:
		return pair.symbols[1]
	}
	s := t.lexicon.word(word)
	*pair = recentPair{[2]lanes{key, pair.words[0]}, [2]symbol{s, pair.symbols[0]}}
	return s
}

// cut finds the kind and the end of the token that starts at text[at], in padded text.
func cut(text []byte, at int) (kind pieceKind, end int) {
	if end = gapEnd(text, at); end > at {
		return gapPiece, end
	}
	if startsMention(text, at) {
		return wordPiece, wordEnd(text, at+1)
	}
	if end = wordEnd(text, at); end > at {
		return wordPiece, end
	}
	_, size := utf8.DecodeRune(text[at:])
	return charPiece, at + size
}

func gapEnd(text []byte, at int) int {
	const gapBytes uint64 = 1<<' ' | 1<<'-' | 1<<'\t' | 1<<'\n' | 1<<'\v' | 1<<'\f' | 1<<'\r'
	for at < len(text) && gapBytes>>text[at]&1 != 0 {
		at++
	}
	return at
}

func wordEnd(text []byte, at int) int {
	for {
		size := load(text, at).wordLength()
		if at += size; size == laneCount {
			continue
		}
		if at == len(text) || text[at] < utf8.RuneSelf {
			return at
		}
		r, size := utf8.DecodeRune(text[at:])
		if traitsOf(r)&makesWords == 0 {
			return at
		}
		at += size
	}
}

// startsMention tells the @ of a handle from that of an e-mail address, which follows a word.
func startsMention(text []byte, at int) bool {
	if text[at] != '@' || load(text, at+1).wordLength() == 0 {
		return false
	}
	before, _ := utf8.DecodeLastRune(text[:at])
	return traitsOf(before)&makesWords == 0
}
