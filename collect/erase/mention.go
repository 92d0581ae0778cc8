package erase

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Mention is a place in a text that names a forgotten person or post.
type Mention struct {
	// Start and End are byte offsets.
	Start, End int
	// Certain is false for what may be an ordinary word: a plain handle without its @, or a display name of one word.
	Certain bool
}

// longestDisplayName is how many words of a display name are remembered.
const longestDisplayName = 8

// leadingName is a display name up to its first ornament, such as the bar in "Ada Lovelace | maths".
var leadingName = regexp.MustCompile(`[\pL\pN](?:[\pL\pM\pN.'’・]|-\pL| )*`)

var unspacedScripts = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai}

// A word is a run of letters and digits, or one character of a script that is written without spaces.
type word struct {
	// start and end are offsets in the text, and from and to in its key.
	start, end, from, to int
	unspaced             bool
}

// splitWords returns a text's words, and its key: each word in lower case, after a space. The key of a display name
// thus never equals a handle.
func splitWords(text string) (words []word, key string) {
	for at, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) {
			continue
		}
		end := at + utf8.RuneLen(r)
		unspaced := unicode.In(r, unspacedScripts...)
		last := len(words) - 1
		if last >= 0 && words[last].end == at && (unicode.IsMark(r) || !unspaced && !words[last].unspaced) {
			words[last].end = end
		} else if !unicode.IsMark(r) {
			words = append(words, word{start: at, end: end, unspaced: unspaced})
		}
	}
	var folded strings.Builder
	for i := range words {
		words[i].from = folded.Len()
		folded.WriteByte(' ')
		folded.WriteString(strings.ToLower(norm.NFKC.String(text[words[i].start:words[i].end])))
		words[i].to = folded.Len()
	}
	return words, folded.String()
}

// displayKeys gives the forms of a display name that are remembered: all of it, and its leading part.
func displayKeys(display string) []string {
	var keys []string
	for _, form := range []string{display, leadingName.FindString(display)} {
		words, key := splitWords(form)
		if len(words) > 0 {
			keys = append(keys, key[:words[min(len(words), longestDisplayName)-1].to])
		}
	}
	return keys
}

// Mentions finds, in order of their start, the handles, display names and ids of the forgotten in a plain text.
// A nil List finds none.
func (l *List) Mentions(text string) []Mention {
	if l == nil {
		return nil
	}
	var found []Mention
	for start, end := l.nextName(text, 0); start < len(text); start, end = l.nextName(text, end) {
		certain := l.pointsAt(text, start, end)
		if certain || l.has(handleKind, text[start:end]) {
			found = append(found, Mention{start, end, certain})
		}
	}
	found = append(found, l.displayNames(text)...)
	slices.SortStableFunc(found, func(a, b Mention) int { return a.Start - b.Start })
	return found
}

// Names reports whether a plain text certainly names someone or something forgotten.
func (l *List) Names(text string) bool {
	return slices.ContainsFunc(l.Mentions(text), func(m Mention) bool { return m.Certain })
}

// displayNames finds the longest display name that starts at each word.
func (l *List) displayNames(text string) []Mention {
	words, key := splitWords(text)
	var found []Mention
	for i, first := range words {
		for n := min(longestDisplayName, len(words)-i); n > 0; n-- {
			last := words[i+n-1]
			if !l.has(displayKind, key[first.from:last.to]) {
				continue
			}
			// Two characters make many an ordinary word.
			certain := n > 2 || n == 2 && !first.unspaced
			found = append(found, Mention{first.start, last.end, certain})
			break
		}
	}
	return found
}
