package keyword

import (
	"slices"
	"unicode/utf8"
)

// A token is a word, a mention with its @, a gap (a run of white space and hyphens), or one other character.
type token struct {
	symbol symbol
	// start is an offset in the normalized text. A token that is part of a match ends where the next one starts.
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
type recentPair [2]struct {
	word   lanes
	symbol symbol
}

// endTokens is how many empty tokens close a text, so that any real one has an end and two followers.
const endTokens = 2

// tokenize cuts padded text. Runs of the two commonest kinds of token have loops of their own, which leave out
// tokens that cannot matter.
func (t *tokenizer) tokenize(text []byte) []token {
	tokens := slices.Grow(t.tokens[:0], len(text)+endTokens)
	for at := 0; at < len(text); {
		if text[at] < utf8.RuneSelf {
			tokens, at = t.spacedWords(tokens, text, at)
		} else {
			tokens, at = t.unspacedChars(tokens, text, at)
		}
		if at < len(text) {
			s, end := t.next(text, at)
			tokens, at = append(tokens, token{s, at}), end
		}
	}
	tokens = append(tokens, token{unknown, len(text)}, token{unknown, len(text)})
	t.tokens = tokens
	return tokens
}

// spacedWords appends words of ASCII letters for as long as each is a recent one and has a space after it.
func (t *tokenizer) spacedWords(tokens []token, text []byte, at int) ([]token, int) {
	n, tokens, previous := len(tokens), tokens[:cap(tokens)], gap
	for at < len(text) {
		l := load(text, at)
		size := l.letterCount()
		after := load(text, at+size)
		if size == 0 || uint8(after) != ' ' || isGap(uint8(after>>8)) {
			break
		}
		s, known := t.recentWord(l.first(size))
		if !known {
			break
		}
		tokens[n], tokens[n+1] = token{s, at}, token{gap, at + size}
		n, at, previous = n+2*worthKeeping(previous, s), at+size+1, s
	}
	return tokens[:n], at
}

// unspacedChars appends a run of kana, Han and the like.
func (t *tokenizer) unspacedChars(tokens []token, text []byte, at int) ([]token, int) {
	n, tokens, previous := len(tokens), tokens[:cap(tokens)], gap
	for {
		l := load(text, at)
		if !l.isThreeByteRune() || mayHave(l.threeByteRune(), makesWords) {
			return tokens[:n], at
		}
		s := t.lexicon.char(l.threeByteRune())
		tokens[n] = token{s, at}
		n, at, previous = n+worthKeeping(previous, s), at+3, s
	}
}

// worthKeeping is 0 for an unknown token after another, since one is enough to end every rule, and otherwise 1.
// It is a number so that callers need no branch.
func worthKeeping(previous, s symbol) int {
	if previous|s == unknown {
		return 0
	}
	return 1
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
	s, known := t.recentWord(key)
	if !known {
		s = t.lexicon.word(word)
		pair := t.pairOf(key)
		*pair = recentPair{{key, s}, pair[0]}
	}
	return s
}

func (t *tokenizer) recentWord(key lanes) (s symbol, known bool) {
	pair := t.pairOf(key)
	word, s := pair[0].word, pair[0].symbol
	if older := pair[1]; older.word == key {
		word, s = key, older.symbol
	}
	return s, word == key
}

func (t *tokenizer) pairOf(key lanes) *recentPair {
	return &t.recent[scatter(uint64(key))>>(64-recentBits)]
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

func isGap(b byte) bool {
	const gapBytes uint64 = 1<<' ' | 1<<'-' | 1<<'\t' | 1<<'\n' | 1<<'\v' | 1<<'\f' | 1<<'\r'
	return gapBytes>>b&1 != 0
}

func gapEnd(text []byte, at int) int {
	for at < len(text) && isGap(text[at]) {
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
