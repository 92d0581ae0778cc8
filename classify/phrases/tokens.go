package phrases

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"xstudy/classify/keyword"
)

const (
	maxTextBytes = 1000
	maxWordBytes = 40
	// standIn replaces a mention, an address or a foreign word, keeping the sentence's shape. It is a stop word.
	standIn = "something"
)

// taggerTokens returns the first tokens of a normalized text, as far as the allowance of tagging work goes. They are
// safe to give to prose, whose tokenizer panics on some capitals and is quadratic in runs of punctuation: each is a
// short word in Latin script, a full stop or a comma.
func taggerTokens(text string, allowance int) []string {
	var tokens []string
	for text != "" && allowance > 0 {
		var token string
		token, text = cutToken(text)
		afterWord := len(tokens) > 0 && !isStop(tokens[len(tokens)-1])
		if token != "" && (afterWord || !isStop(token)) {
			tokens = append(tokens, token)
			allowance -= work(token)
		}
	}
	return tokens
}

// work is about how long a token takes to tag, in units of an ordinary word. A contraction becomes two tokens,
// and prose runs regular expressions over every byte.
func work(token string) int { return 1 + strings.Count(token, "'") + len(token)/12 }

// opening cuts a long text between words.
func opening(text string) string {
	if len(text) <= maxTextBytes {
		return text
	}
	end := strings.LastIndexFunc(text[:maxTextBytes], func(c rune) bool { return c == ' ' || unspacedLetter(c) })
	return text[:max(0, end)]
}

func isStop(token string) bool { return token == "." || token == "," }

// cutToken takes a word or one other character off the text. Spaces and # give no token.
func cutToken(text string) (token, rest string) {
	length := wordLength(text)
	if length > 0 {
		return safeWord(text[:length]), text[length:]
	}
	r, size := utf8.DecodeRuneInString(text)
	switch r {
	case ' ', '#':
		return "", text[size:]
	case '.', '!', '?', '\n':
		return ".", text[size:]
	}
	return ",", text[size:]
}

// wordLength measures a word with what holds it together, as in don't, gpt-5.1, c++, @name or a.com/path.
func wordLength(text string) (end int) {
	for i, r := range text {
		switch {
		case keyword.Unspaced(r):
			return end
		case r == '_' || unicode.In(r, unicode.L, unicode.Nd, unicode.M):
			end = i + utf8.RuneLen(r)
		case r == '@' && i == end:
		case end == 0 || i != end:
			return end
		case strings.HasPrefix(text[i:], "++"):
			return i + len("++")
		case r == '#' && i == 1:
			return i + len("#")
		case !strings.ContainsRune("-.'", r) && (r != '/' || !isSite(text[:min(i, maxWordBytes)])):
			return end
		}
	}
	return end
}

// isSite recognizes the commonest links that are written without a scheme.
func isSite(word string) bool {
	host, _, _ := strings.Cut(word, "/")
	switch host[max(0, strings.LastIndexByte(host, '.')):] {
	case ".com", ".org", ".net", ".io", ".ai", ".co", ".dev", ".app", ".me", ".ly", ".gg":
		return true
	}
	return strings.HasPrefix(host, "www.")
}

// isPlainWord rules out mentions, addresses and what is too long to be a word.
func isPlainWord(word string) bool {
	return len(word) <= maxWordBytes && !strings.Contains(word, "@") && !isSite(word)
}

func safeWord(word string) string {
	foreign := func(r rune) bool { return r >= utf8.RuneSelf && !unicode.Is(unicode.Latin, r) }
	switch {
	case !isPlainWord(word) || strings.ContainsFunc(word, foreign) || strings.Count(word, "'") > 1:
		return standIn
	case word == "i" || strings.HasPrefix(word, "i'"):
		return "I" + word[1:] // The tagger knows the pronoun only as a capital.
	}
	return word
}
