package keyword

import (
	"math/rand/v2"
	"strings"
	"testing"

	"xstudy/queries"
)

// madeUpWords returns 4,000 words whose letters are among the 26 from first.
func madeUpWords(rng *rand.Rand, first rune, shortest, longest int) []string {
	words := make([]string, 4000)
	for i := range words {
		for range shortest + rng.IntN(longest-shortest+1) {
			words[i] += string(first + rng.Int32N(26))
		}
	}
	return words
}

func madeUpTags(rng *rand.Rand, words []string, tagCount, keywordCount int) []queries.Tag {
	tags := make([]queries.Tag, tagCount)
	for i := range keywordCount {
		ending := []string{"", "", "", "*", " " + words[rng.IntN(len(words))]}[i%5]
		tag := &tags[rng.IntN(tagCount)]
		tag.Keywords = append(tag.Keywords, words[rng.IntN(len(words))]+ending)
	}
	return tags
}

func benchmarkMatch(b *testing.B, name string, tags []queries.Tag, texts ...string) {
	b.Run(name, func(b *testing.B) {
		s := scannerFor(b, tags...)
		b.SetBytes(int64(len(strings.Join(texts, ""))))
		for b.Loop() {
			for _, text := range texts {
				s.Match(text)
			}
		}
	})
}

func BenchmarkMatch(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, script := range []struct {
		name, joint string
		words       []string
	}{{"latin", " ", madeUpWords(rng, 'a', 2, 9)}, {"kana", "", madeUpWords(rng, 'あ', 2, 4)}} {
		texts := make([]string, 2000)
		for i := range texts {
			for range 80 {
				texts[i] += script.words[rng.IntN(len(script.words))] + script.joint
			}
		}
		benchmarkMatch(b, script.name+"/40 keywords", madeUpTags(rng, script.words, 8, 40), texts...)
		benchmarkMatch(b, script.name+"/5000 keywords", madeUpTags(rng, script.words, 100, 5000), texts...)
	}
}

// BenchmarkAwkward repeats text at which every keyword and except phrase matches, or which is slow to normalize.
func BenchmarkAwkward(b *testing.B) {
	var nested queries.Tag
	for n := range 100 {
		nested.Keywords = append(nested.Keywords, strings.Repeat("a ", n)+"a*", strings.Repeat("a", n+1)+"*")
		nested.Except = append(nested.Except, strings.Repeat("a ", n+1))
	}
	for name, unit := range map[string]string{
		"words": "a ", "one word": "a", "marks": "\u0301", "invisible": "\u200b\u0301", "links": "http://\u0e38", "expanding": "ﷺ",
	} {
		benchmarkMatch(b, name, []queries.Tag{nested}, strings.Repeat(unit, 1<<20/len(unit)))
	}
}

func BenchmarkCompile(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	tags := madeUpTags(rng, madeUpWords(rng, 'a', 2, 9), 100, 5000)
	for b.Loop() {
		if _, err := Compile(tags); err != nil {
			b.Fatal(err)
		}
	}
}
