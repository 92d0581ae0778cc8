package erase

import (
	"regexp"
	"slices"
	"strings"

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

const unspaced = `\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー`

var (
	// nameWord is a word, or one character of a script that is written without spaces.
	nameWord     = regexp.MustCompile(`[` + unspaced + `]|[^\PL` + unspaced + `](?:[^\PL` + unspaced + `]|[\pM\pN])*|\pN+`)
	unspacedWord = regexp.MustCompile(`^[` + unspaced + `]`)
	// leadingName is a display name up to its first ornament, such as the bar in "Ada Lovelace | maths".
	leadingName = regexp.MustCompile(`[\pL\pN](?:[\pL\pM\pN.'’・]|-\pL| )*`)
)

// displayKeys gives the forms of a display name that are remembered: all of it, and its leading part.
func displayKeys(display string) []string {
	var keys []string
	for _, form := range []string{display, leadingName.FindString(display)} {
		words := nameWord.FindAllString(form, longestDisplayName)
		for i := range words {
			words[i] = foldWord(words[i])
		}
		if len(words) > 0 {
			keys = append(keys, displayKey(words))
		}
	}
	return keys
}

// displayKey starts with a space, so that it never equals a handle.
func displayKey(words []string) string { return " " + strings.Join(words, " ") }

func foldWord(word string) string { return strings.ToLower(norm.NFKC.String(word)) }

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
	spans := nameWord.FindAllStringIndex(text, -1)
	words := make([]string, len(spans))
	for i, span := range spans {
		words[i] = foldWord(text[span[0]:span[1]])
	}
	var found []Mention
	for i := range words {
		for n := min(longestDisplayName, len(words)-i); n > 0; n-- {
			if !l.has(displayKind, displayKey(words[i:i+n])) {
				continue
			}
			// Two characters make many an ordinary word.
			certain := n > 2 || n == 2 && !unspacedWord.MatchString(words[i])
			found = append(found, Mention{spans[i][0], spans[i+n-1][1], certain})
			break
		}
	}
	return found
}
