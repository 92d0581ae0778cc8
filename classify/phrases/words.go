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
				words[word] = true
				words[word+"s"] = true
				words[strings.TrimSuffix(word, "s")] = true
			}
		}
	}
	return words
}

// hasPartOf reports whether the set holds any of a phrase's words. Where words have no spaces between them, it is
// enough that either holds the other.
func (s wordSet) hasPartOf(phrase string) bool {
	if hasUnspaced(phrase) {
		for word := range s {
			if hasUnspaced(word) && strings.Contains(phrase, word) {
				return true
			}
		}
	}
	return slices.ContainsFunc(parts(phrase), s.covers)
}

// hasAllOf reports whether a phrase says nothing that the set does not.
func (s wordSet) hasAllOf(phrase string) bool {
	return !slices.ContainsFunc(parts(phrase), func(word string) bool { return !s.covers(word) })
}

func (s wordSet) covers(word string) bool {
	if hasUnspaced(word) {
		for longer := range s {
			if strings.Contains(longer, word) {
				return true
			}
		}
	}
	return s[word]
}

// parts returns a text's words. Characters that are written without spaces make one word, apart from any other script.
func parts(text string) []string {
	var words []string
	start := 0
	previous := ' '
	for at, c := range text + " " {
		if inWord(c) != inWord(previous) || keyword.Unspaced(c) != keyword.Unspaced(previous) {
			if inWord(previous) {
				words = append(words, text[start:at])
			}
			start = at
		}
		previous = c
	}
	return words
}

func inWord(c rune) bool { return c == '_' || unicode.In(c, unicode.L, unicode.Nd, unicode.M) }

func listed(words string) func() wordSet {
	return sync.OnceValue(func() wordSet {
		set := wordSet{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
}

// functionWords hold an English, Chinese or Thai sentence together.
var functionWords = listed(`
	a an the and or but so if as than then because of to in on at by for from with without about into over
	i me my we us our you your he him his she her it its they them their this that these those there here
	is are was were be been am do does did has have had will would can could should may might must
	not no just very really also too still even only more most all each any some what which who how why when where
	一个 一些 一下 可以 就是 不是 还是 但是 只是 没有 什么 怎么 自己 因为 所以 如果 已经 现在 今天 真的 觉得 非常 大家 时候
	一個 還是 沒有 什麼 已經 現在 覺得 今日 自分 本当 感じ
	ครับ ค่ะ แล้ว เป็น ความ ไม่ได้ วันนี้`)

// stopWords pass for nouns or adjectives but name no topic.
var stopWords = listed(`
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
	ca wo im ive dont doesnt didnt cant wont isnt thats youre gonna wanna gotta kinda`)
