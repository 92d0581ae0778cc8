package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Key stands for a text, whatever its letter case. It is the same on every machine.
type Key uint64

// Keys are FNV-1a hashes, worked out while a word is read.
const (
	emptyKey Key = 14695981039346656037
	keyPrime Key = 1099511628211
)

// KeyOf returns the key of a word, a handle or a link.
func KeyOf(text string) Key {
	key := emptyKey
	for i := range len(text) {
		b := text[i]
		if b >= utf8.RuneSelf {
			return keyOfFolded(Fold(text))
		}
		if 'A' <= b && b <= 'Z' {
			b += 'a' - 'A'
		}
		key = (key ^ Key(b)) * keyPrime
	}
	return key
}

func keyOfFolded(text string) Key {
	key := emptyKey
	for i := range len(text) {
		key = (key ^ Key(text[i])) * keyPrime
	}
	return key
}

// Then returns the key of one text followed by another.
func (k Key) Then(next Key) Key { return k*keyPrime ^ next }

// Fold gives a word in lower case and in its plain form, without characters that cannot be seen.
func Fold(word string) string {
	return strings.Map(func(r rune) rune {
		if isInvisible(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(word))
}

func isInvisible(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r) }

// A Kind is a sort of token.
type Kind uint8

// The kinds of token.
const (
	Word Kind = iota
	Number
	// A Character is of a script that does not part its words with spaces.
	Character
	// A Mention is a handle after an at sign, or first in the path of a link to X.
	Mention
	// A Link is a host and a path. Its own words follow it, with InLink set.
	Link
)

// A Token is a stretch of a text, in bytes.
type Token struct {
	Key        Key
	Start, End int
	Kind       Kind
	InLink     bool
}

// In returns the token's part of the text that it was read from.
func (t Token) In(text string) string { return text[t.Start:t.End] }

// wordBytes gives the ASCII characters of a word in lower case, and 0 for any other byte.
var wordBytes = func() (table [256]byte) {
	for _, b := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") {
		table[b] = byte(unicode.ToLower(rune(b)))
	}
	return table
}()

// AppendTokens appends a text's tokens.
func AppendTokens(tokens []Token, text string) []Token {
	linkEnd := 0
	for at := 0; at < len(text); {
		if text[at] < utf8.RuneSelf && wordBytes[text[at]] == 0 {
			at++
			continue
		}
		start := at
		if text[at] >= utf8.RuneSelf {
			r, size := utf8.DecodeRuneInString(text[at:])
			if isUnspaced(r) {
				at += size
				tokens = append(tokens, Token{Key: keyOfFolded(text[start:at]), Start: start, End: at, Kind: Character})
				continue
			}
			if !startsWord(r) {
				at += size
				continue
			}
		}
		key := emptyKey
		for ; at < len(text) && wordBytes[text[at]] != 0; at++ {
			key = (key ^ Key(wordBytes[text[at]])) * keyPrime
		}
		kind := Word
		if at < len(text) && text[at] != ' ' {
			rest := text[at:]
			switch {
			case rest[0] >= utf8.RuneSelf:
				more := wordLength(rest)
				if more > 0 {
					at += more
					key = KeyOf(text[start:at])
				}
			case strings.HasPrefix(rest, "://"), rest[0] == ';' && strings.HasSuffix(text[:start], "&"):
				// A link's scheme and an entity such as &amp; are no words.
				continue
			case rest[0] == '.' && start >= linkEnd:
				link := linkAt(text[start:])
				if link != "" {
					linkEnd = start + len(link)
					linkKey := KeyOf(strings.TrimPrefix(link, "www."))
					tokens = append(tokens, Token{Key: linkKey, Start: start, End: linkEnd, Kind: Link})
				}
			}
		}
		switch {
		case start > 0 && text[start-1] != ' ' && startsHandle(text[:start]):
			kind = Mention
		case text[start] <= '9' && strings.Trim(text[start:at], digits) == "":
			kind = Number
		}
		tokens = append(tokens, Token{Key: key, Start: start, End: at, Kind: kind, InLink: start < linkEnd})
	}
	return tokens
}

const digits = "0123456789"

func startsWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// wordLength gives how much of a text goes on with a word in any alphabet.
func wordLength(text string) int {
	for at, r := range text {
		if isUnspaced(r) || !startsWord(r) && !unicode.IsMark(r) && !isInvisible(r) {
			return at
		}
	}
	return len(text)
}

func isUnspaced(r rune) bool {
	switch {
	case r < 'ก', '\u2000' <= r && r <= '。':
		return false
	case 'ぁ' <= r && r <= 'ゖ', 'ァ' <= r && r <= 'ヺ', r == 'ー', '一' <= r && r <= '鿿':
		return true
	}
	return unicode.In(r, unicode.Katakana, unicode.Han, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer,
		unicode.Myanmar)
}

// startsHandle reports whether a word after this text is an account's. An at sign in a mail address starts none.
func startsHandle(before string) bool {
	for _, prefix := range [...]string{"@", "＠", "x.com/", "twitter.com/"} {
		start := len(before) - len(prefix)
		if start >= 0 && before[len(before)-1] == prefix[len(prefix)-1] && strings.EqualFold(before[start:], prefix) {
			return start == 0 || wordBytes[before[start-1]] == 0 || before[start-1] == '_'
		}
	}
	return false
}

// linkAt returns the host and path that start a text, or "".
func linkAt(text string) string {
	const longestHost = 100
	host := 0
	for host < min(len(text), longestHost) && (wordBytes[text[host]] != 0 || text[host] == '.' || text[host] == '-') {
		host++
	}
	if !strings.HasPrefix(text[host:], "/") || wordBytes[text[host-1]] < 'a' {
		return ""
	}
	end := strings.IndexFunc(text, func(r rune) bool {
		return r <= ' ' || r >= utf8.RuneSelf || strings.ContainsRune("<>()[]\"'`|,", r)
	})
	if end >= 0 {
		text = text[:end]
	}
	return strings.TrimRight(text, "./:;!?_")
}
