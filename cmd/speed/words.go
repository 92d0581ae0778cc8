package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

const seed = 8

// A language is as the service names it.
type language string

const (
	english  language = "en"
	japanese language = "ja"
)

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

// coin makes up count words of shortest to longest letters.
func coin(rng *rand.Rand, count, shortest, longest int, letters []rune) []string {
	words := make([]string, count)
	for i := range words {
		for range shortest + rng.IntN(longest-shortest+1) {
			words[i] += string(pick(rng, letters))
		}
	}
	return words
}

const latinLetters = "abcdefghiklmnoprstuvwy"

// latinWords are the made-up words of English posts.
func latinWords() []string {
	return coin(rand.New(rand.NewPCG(seed, 1)), 4000, 2, 9, []rune(latinLetters))
}

// A vocabulary lists each language's words, a common one many times. They are written as inside a JSON string.
type vocabulary map[language][]string

// newVocabulary includes what makes matching hard: capitals, emoji, entities, and characters that NFKC changes.
func newVocabulary(rng *rand.Rand) vocabulary {
	latin := latinWords()
	var capitalized []string
	for _, word := range latin[:500] {
		capitalized = append(capitalized, strings.ToUpper(word[:1])+word[1:])
	}
	var kana []rune
	for offset := range rune(80) {
		kana = append(kana, 'あ'+offset, 'ア'+offset, '一'+offset, '亀'+offset, '仮'+offset)
	}
	topics := slices.Repeat(strings.Fields("Claude Code costs tokens usage reviewer debugging tests parallel orchestrator subagents setup flag MCP Opus tmux"), 2)
	return vocabulary{
		english: slices.Concat(latin, capitalized, topics, slices.Repeat([]string{"🚀", "don’t", "–", "&amp;", `\n\n`, "done."}, 30)),
		japanese: slices.Concat(coin(rng, 4000, 1, 4, kana), latin[:300], topics,
			slices.Repeat([]string{"。", "、", "？", "（ＰＲ）", "🚀", `\n`, "②", "…"}, 60)),
	}
}

// text is whole words, to about size bytes.
func (v vocabulary) text(rng *rand.Rand, lang language, size int) string {
	var text strings.Builder
	for text.Len() < size {
		if lang == english && text.Len() > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(pick(rng, v[lang]))
	}
	return text.String()
}

func logNormal(rng *rand.Rand, median, spread float64) int {
	return int(median * math.Exp(spread*rng.NormFloat64()))
}
