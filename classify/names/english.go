package names

import (
	_ "embed"
	"strings"
	"sync"
)

// englishWords are everyday words, most in their base form. It leaves out those that are chiefly people's names.
//
//go:embed english.txt
var englishWords string

var english = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(englishWords) {
		words[word] = true
	}
	return words
})

// endings pairs a regular ending with what the base form has in its place.
var endings = [][2]string{
	{"s", ""}, {"es", ""}, {"ies", "y"}, {"ed", ""}, {"ed", "e"}, {"ied", "y"}, {"ing", ""}, {"ing", "e"},
	{"ings", ""}, {"ly", ""}, {"ily", "y"}, {"est", ""}, {"ness", ""}, {"ful", ""}, {"able", ""}, {"ment", ""},
}

// isEnglish reports whether a folded word is an everyday one, or one of its regular forms.
func isEnglish(word string) bool {
	const shortestStem = 3
	words := english()
	if words[word] {
		return true
	}
	for _, ending := range endings {
		stem, found := strings.CutSuffix(word, ending[0])
		if !found || len(stem)+len(ending[1]) < shortestStem {
			continue
		}
		last := len(stem) - 1
		doubled := stem[last] == stem[last-1]
		if words[stem+ending[1]] || doubled && words[stem[:last]] {
			return true
		}
	}
	return false
}
