package simulator

import "strings"

const (
	// proseTexts is how many different texts a language has.
	proseTexts = 10_000
	// medianProseBytes and proseSpread give the lengths a long tail. With the rest of a post they come to the mean of
	// real ones, 555 bytes.
	medianProseBytes = 255
	proseSpread      = 1.08
)

// Prose gives themes that add made-up words to every post, so that its text is as long as a real one and as hard to
// match: with capitals, emoji, entities and characters that normalizing changes. The given words occur now and then
// in every language. Spanish borrows the words of English, and Chinese those of Japanese.
func Prose(words ...string) []Theme {
	d := seed(0).named("prose").dice()
	latin := coinWords(&d, 2, 9, []rune("abcdefghiklmnoprstuvwy"))
	var signs []rune
	for offset := range rune(80) {
		signs = append(signs, 'あ'+offset, 'ア'+offset, '一'+offset, '亀'+offset, '仮'+offset)
	}
	japanese := append(coinWords(&d, 1, 4, signs), latin[:300]...)
	english := latin
	for _, word := range latin[:500] {
		english = append(english, strings.ToUpper(word[:1])+word[1:])
	}
	for range 2 {
		english = append(english, words...)
		japanese = append(japanese, words...)
	}
	for range 30 {
		english = append(english, "🚀", "don’t", "–", "&", "\n\n", "done.")
	}
	for range 60 {
		japanese = append(japanese, "。", "、", "？", "（ＰＲ）", "🚀", "\n", "②", "…")
	}
	spaced := writeProse(&d, english, " ")
	unspaced := writeProse(&d, japanese, "")
	return []Theme{
		{Name: "English prose", Share: 1, Language: "en", Wordings: spaced},
		{Name: "Spanish prose", Share: 1, Language: "es", Wordings: spaced},
		{Name: "Japanese prose", Share: 1, Language: "ja", Wordings: unspaced},
		{Name: "Chinese prose", Share: 1, Language: "zh", Wordings: unspaced},
	}
}

func coinWords(d *dice, shortest, longest int, letters []rune) []string {
	words := make([]string, 4000)
	for i := range words {
		for range shortest + d.below(longest-shortest+1) {
			words[i] += string(letters[d.below(len(letters))])
		}
	}
	return words
}

func writeProse(d *dice, words []string, space string) []string {
	texts := make([]string, proseTexts)
	for i := range texts {
		size := int(medianProseBytes * exp(float64(proseSpread*d.normal())))
		var text strings.Builder
		text.WriteString(d.pick(words))
		for text.Len() < size {
			text.WriteString(space)
			text.WriteString(d.pick(words))
		}
		texts[i] = text.String()
	}
	return texts
}
