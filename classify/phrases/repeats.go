package phrases

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"xstudy/classify/keyword"
)

// maxRepeatUnits ends the search for longer repeats. What is repeated for that long is a copied sentence.
const maxRepeatUnits = 32

// A unit is a word, or one character of a script that is written without spaces. It holds offsets in a text.
type unit struct{ start, end int }

// A run is units that follow one another with no punctuation between.
type run struct {
	text  string
	units []unit
}

func (r run) slice(from, size int) string {
	return r.text[r.units[from].start:r.units[from+size-1].end]
}

func unspacedLetter(c rune) bool { return keyword.Unspaced(c) && unicode.In(c, unicode.L, unicode.M) }

func hasUnspaced(text string) bool { return strings.ContainsFunc(text, unspacedLetter) }

// needsRepeats reports whether a text has words that the English tagger cannot read.
func needsRepeats(text Text) bool { return !mayBeEnglish(text) || hasUnspaced(text.Body) }

// runsOf cuts a normalized text at punctuation, mentions and addresses, and at a space that is not between two words.
func runsOf(text string) []run {
	var runs []run
	var units []unit
	endRun := func() {
		if len(units) > 0 {
			runs = append(runs, run{text, units})
		}
		units = nil
	}
	for at := 0; at < len(text); {
		c, size := utf8.DecodeRuneInString(text[at:])
		word := text[at : at+wordLength(text[at:])]
		switch {
		case unspacedLetter(c):
			units = append(units, unit{at, at + size})
		case word != "" && isPlainWord(word):
			size = len(word)
			units = append(units, unit{at, at + size})
		case c != ' ' || !betweenWords(text, at):
			size = max(size, len(word))
			endRun()
		}
		at += size
	}
	endRun()
	return runs
}

func betweenWords(text string, space int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:space])
	return !unspacedLetter(before) && wordLength(text[space+1:]) > 0
}

// partsOf yields every shorter stretch of a phrase's units.
func partsOf(phrase string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, r := range runsOf(phrase) {
			for size := 1; size < len(r.units); size++ {
				for from := 0; from+size <= len(r.units); from++ {
					if !yield(r.slice(from, size)) {
						return
					}
				}
			}
		}
	}
}

// A place is where a possible repeat starts in an author's text.
type place struct {
	run    *run
	from   int
	author int
}

// nominateRepeats finds the stretches that several authors repeat and that are not mostly part of a longer one,
// in the texts that read accepts. cut turns each into the phrases to put forward.
func nominateRepeats(authors []author, read func(Text) bool, cut func(string) []string) []candidate {
	var places []place
	for at, a := range authors {
		for _, text := range a.texts {
			if !read(text) {
				continue
			}
			for _, r := range runsOf(text.Body) {
				for from := range r.units {
					places = append(places, place{&r, from, at})
				}
			}
		}
	}
	nominations := map[string]int{}
	counts := countRepeats(places, 1)
	for size := 1; size < maxRepeatUnits && len(counts) > 0; size++ {
		places = slices.DeleteFunc(places, func(p place) bool {
			return p.from+size >= len(p.run.units) || counts[p.run.slice(p.from, size)] == 0
		})
		longer := countRepeats(places, size+1)
		for _, p := range places {
			users := longer[p.run.slice(p.from, size+1)]
			for _, part := range [...]string{p.run.slice(p.from, size), p.run.slice(p.from+1, size)} {
				if users > 0 && mostly(users, counts[part]) {
					delete(counts, part)
				}
			}
		}
		for repeat, users := range counts {
			for _, phrase := range cut(repeat) {
				nominations[phrase] = max(nominations[phrase], users)
			}
		}
		counts = longer
	}
	return commonest(nominations, false)
}

// countRepeats counts the authors of each stretch of size units that enough of them use. Places are in order of author.
func countRepeats(places []place, size int) map[string]int {
	type tally struct{ authors, last int }
	tallies := map[string]tally{}
	for _, p := range places {
		stretch := p.run.slice(p.from, size)
		t := tallies[stretch]
		if t.authors == 0 || t.last != p.author {
			tallies[stretch] = tally{t.authors + 1, p.author}
		}
	}
	counts := map[string]int{}
	for stretch, t := range tallies {
		if t.authors >= minAuthors {
			counts[stretch] = t.authors
		}
	}
	return counts
}
