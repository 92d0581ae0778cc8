package verify

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"xstudy/classify/keyword"
)

// A token is a word, a character of a script without spaces, a mention or a link, in the keywords' normal form.
type token struct {
	text string
	key  key
	kind markKind
	// inLink is set for a link's own words, and numeric for a word with a digit.
	inLink, numeric, unspaced bool
}

// prose reports whether the token counts toward a phrase. Numbers do not, so a year of reports has few phrases.
func (t *token) prose() bool { return t.kind == wordMark && !t.inLink && !t.numeric }

// inName reports whether the token may be a word of a display name: any but a plain number.
func (t *token) inName() bool {
	return t.kind == wordMark && !t.inLink && (!t.numeric || !onlyDigits(t.text))
}

func onlyDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

func appendTokens(tokens []token, text string) []token {
	// The normal form would drop a whole link, so its scheme goes first.
	for _, scheme := range [...]string{"https://", "http://", "://"} {
		text = strings.ReplaceAll(text, scheme, " ")
	}
	text = keyword.Normalize(text)
	linkEnd := 0
	for at := 0; at < len(text); {
		if text[at] == ' ' {
			at++
			continue
		}
		t := token{inLink: at < linkEnd}
		size := t.read(text[at:])
		if t.text == "" {
			at += size
			continue
		}
		if !t.inLink && strings.HasPrefix(text[at+size:], ".") {
			if link := linkAt(text[at:]); link != "" {
				t.inLink, linkEnd = true, at+len(link)
				link = strings.TrimPrefix(link, "www.")
				tokens = append(tokens, token{text: link, key: keyOf(linkMark, link), kind: linkMark})
			}
		}
		if startsHandle(text[:at]) && !t.unspaced {
			t.kind = mentionMark
		}
		t.key = keyOf(t.kind, t.text)
		tokens, at = append(tokens, t), at+size
	}
	return tokens
}

// read takes the word that starts text, if one does, and returns how far to move on.
func (t *token) read(text string) int {
	end := 0
	for end < len(text) {
		r, size := rune(text[end]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[end:])
		}
		switch {
		case 'a' <= r && r <= 'z' || r == '_':
		case '0' <= r && r <= '9':
			t.numeric = true
		case r < utf8.RuneSelf || !unicode.IsLetter(r) && (end == 0 || !unicode.IsMark(r)):
			t.text = text[:end]
			return cmp.Or(end, size)
		case isUnspaced(r):
			if end == 0 {
				end, t.unspaced = size, true
			}
			t.text = text[:end]
			return end
		}
		end += size
	}
	t.text = text
	return end
}

func isUnspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Han, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func isAlphanumeric(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9'
}

// startsHandle reports whether a word after this text is an account's: after an at sign that is no mail address's,
// or first in the path of a link to X.
func startsHandle(before string) bool {
	if before == "" || before[len(before)-1] != '@' && before[len(before)-1] != '/' {
		return false
	}
	return slices.ContainsFunc([]string{"@", "x.com/", "twitter.com/"}, func(prefix string) bool {
		rest, found := strings.CutSuffix(before, prefix)
		return found && (rest == "" || !isAlphanumeric(rest[len(rest)-1]))
	})
}

// linkAt returns the host and path that start text, or "".
func linkAt(text string) string {
	const longestHost = 100
	host := 0
	for host < min(len(text), longestHost) && (isAlphanumeric(text[host]) || text[host] == '.' || text[host] == '-') {
		host++
	}
	if host < 3 || !strings.HasPrefix(text[host:], "/") || text[host-1] < 'a' {
		return ""
	}
	if end := strings.IndexFunc(text, func(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf || strings.ContainsRune("<>()[]\"'`|,", r) }); end >= 0 {
		text = text[:end]
	}
	return strings.TrimRight(text, "./:;!?_")
}
