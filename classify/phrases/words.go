package phrases

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"xstudy/classify/keyword"
)

type wordSet map[string]bool

// searchWords collects the words that queries ask for, in the singular and the plural. Operators such as
// lang:en ask for none.
func searchWords(searches []string) wordSet {
	words := wordSet{}
	for _, search := range searches {
		for term := range strings.FieldsSeq(keyword.Normalize(search)) {
			if strings.Contains(strings.TrimRight(term, `:"`), ":") {
				continue
			}
			for _, word := range parts(term) {
				words[word], words[word+"s"], words[strings.TrimSuffix(word, "s")] = true, true, true
			}
		}
	}
	return words
}

// hasPartOf reports whether the set holds any of the words that hyphens or dots join.
func (s wordSet) hasPartOf(compound string) bool {
	return slices.ContainsFunc(parts(compound), func(word string) bool { return s[word] })
}

func parts(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.In(r, unicode.L, unicode.Nd) })
}

// stopWords pass for nouns or adjectives but name no topic.
var stopWords = sync.OnceValue(func() wordSet {
	words := wordSet{}
	for word := range strings.FieldsSeq(`
		anybody anyone anything everybody everyone everything nobody none nothing somebody someone something
		one ones other others thing things stuff way ways lot lots bit kind kinds sort part couple bunch ton tons
		people person folks guy guys dude bro man yours mine myself yourself itself
		today tonight tomorrow yesterday morning night time times day days week weeks month months year years
		hour hours minute minutes moment
		able actual amazing awesome bad big cool crazy different entire few first good great huge insane
		interesting last little many much new next nice own real same several such sure true whole wild
		feel feels look looks seem seems sucks being doing getting going having using
		btw fyi haha hello hey hi idk imo lmao lol ngl oh ok okay omg please pls rt tbh thank thanks via vs
		wow wtf yeah yep yes etc e.g i.e
		ca wo im ive dont doesnt didnt cant wont isnt thats youre gonna wanna gotta kinda`) {
		words[word] = true
	}
	return words
})
