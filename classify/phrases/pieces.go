package phrases

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A repeat is any stretch that people share, so it may be a whole clause or begin in the middle of a word. These rules
// cut it down to what could name a topic. They know a few function words of each language, and need no dictionary.

const (
	maxPieceWords = 4
	maxPieceChars = 20
	// maxClauseChars is the longest Japanese repeat that keeps the particles inside it.
	maxClauseChars = 8
	minThaiChars   = 4
)

const notHiragana = `[^\p{Hiragana}]`

var (
	// innerParticle finds a Japanese particle between two words.
	innerParticle = regexp.MustCompile(`(` + notHiragana + `)(?:[はがをにでとも]|から|まで|より|[にで]は)(` +
		notHiragana + `)|を`)
	// looseStart and looseEnd find what belongs to the word before or after, in Japanese, Chinese and Thai.
	looseStart = regexp.MustCompile(`^(?:[\p{Mn}ーっゃゅょんッャュョン々的ะาำ]+|[のはがをにでともへや](` +
		notHiragana + `))`)
	looseEnd = regexp.MustCompile(`[っ的了吗吧呢啊เแโใไั]+$|(` + notHiragana + `)(?:[のはがをにでともへや]|です)$`)
	// inflection finds the hiragana around a Japanese noun, but for one that ends it, as in 値上げ.
	inflection = regexp.MustCompile(`^\p{Hiragana}+|(\p{Han}[いきぎちびみりえけげせめれ])$|\p{Hiragana}+$`)
)

// pieces returns the phrases that a repeat holds.
func pieces(repeat string) []string {
	if !hasUnspaced(repeat) {
		return contentRuns(repeat)
	}
	parts := []string{repeat}
	if utf8.RuneCountInString(repeat) > maxClauseChars {
		parts = strings.Split(innerParticle.ReplaceAllString(repeat, "$1\n$2"), "\n")
	}
	for i, part := range parts {
		parts[i] = looseEnd.ReplaceAllString(looseStart.ReplaceAllString(part, "$1"), "$1")
	}
	return slices.DeleteFunc(parts, func(part string) bool { return !namesTopic(part) })
}

// nounLikePieces is stricter than pieces, for a list that no earlier period clears of everyday words.
func nounLikePieces(repeat string) []string {
	parts := pieces(repeat)
	for i, part := range parts {
		parts[i] = inflection.ReplaceAllString(part, "$1")
	}
	return slices.DeleteFunc(parts, func(part string) bool {
		return !namesTopic(part) || isShortWord(part) || utf8.RuneCountInString(innerHiragana(part)) > 2 ||
			strings.ContainsAny(part, "はがをに我你他她这這那") || isOneKanji(part)
	})
}

// isShortWord finds what in most languages is an article or a preposition.
func isShortWord(phrase string) bool {
	const short = 3
	words := strings.Fields(phrase)
	return !hasUnspaced(phrase) && (utf8.RuneCountInString(words[0]) <= short ||
		utf8.RuneCountInString(words[len(words)-1]) <= short && !isVersion(words[len(words)-1]))
}

// isOneKanji finds the stem of a verb or an adjective, such as 使い.
func isOneKanji(phrase string) bool {
	return utf8.RuneCountInString(phrase)-utf8.RuneCountInString(innerHiragana(phrase)) < 2
}

func innerHiragana(phrase string) string {
	return strings.Map(func(c rune) rune {
		if unicode.Is(unicode.Hiragana, c) {
			return c
		}
		return -1
	}, phrase)
}

func namesTopic(phrase string) bool {
	if !hasUnspaced(phrase) {
		return isContent(phrase) || isVersion(phrase)
	}
	first, _ := utf8.DecodeRuneInString(phrase)
	least := 2
	if unicode.Is(unicode.Thai, first) {
		least = minThaiChars
	}
	size := utf8.RuneCountInString(phrase)
	return size >= least && size <= maxPieceChars && !stopWords()[phrase] && !functionWords()[phrase]
}

// contentRuns cuts spaced words at English function words, and keeps the short runs that are left.
func contentRuns(repeat string) []string {
	var phrases, words []string
	for word := range strings.FieldsSeq(repeat + " the") {
		if !functionWords()[word] && !stopWords()[word] && !strings.Contains(word, "'") {
			words = append(words, word)
			continue
		}
		phrase := strings.Join(words, " ")
		if len(words) <= maxPieceWords && namesTopic(phrase) {
			phrases = append(phrases, phrase)
		}
		words = nil
	}
	return phrases
}
