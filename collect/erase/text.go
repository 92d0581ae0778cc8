package erase

import (
	"regexp"
	"strings"
)

const (
	digits = "0123456789"
	// blank stands where a name was.
	blank = "_"
	// longestName is in bytes, for handles and ids alike.
	longestName = 20
	// longID is how many digits make an id unlike any other number in a text.
	longID = 9
	// longHandle is how many characters make a handle with a digit in it unlike a word such as web3.
	longHandle = 8
	// lookBack is how much of the text before a word says what the word is.
	lookBack = 32
)

var (
	beforeHandle = regexp.MustCompile(
		`(?i)(?:(?:^|\W)[@＠]|\b(?:x|\w*twitter|fixupx)\.com/(?:#!/|@)?|\b(?:from|to):|screen_name=)$`)
	beforeAuthor = regexp.MustCompile(`(?i)(?:/i/user/|user_id=|/profile_banners/)$`)
	beforePost   = regexp.MustCompile(`(?i)(?:/status(?:es)?/|tweet_id=)$`)
	// ownStatus is the rest of a link to a post, after its author's handle.
	ownStatus = regexp.MustCompile(`^/status(?:es)?/\d+`)
)

var inWord = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" + digits {
		table[c] = true
	}
	return table
}()

// nextName finds the first word from an offset that is on the list, as whatever kind. Both results are len(text) if
// there is none. It steps over JSON's escapes, so that a body can be searched without being parsed.
func (l *List) nextName(text string, from int) (start, end int) {
	for at := from; at < len(text); {
		start = at
		for at < len(text) && inWord[text[at]] {
			at++
		}
		switch word := text[start:at]; {
		case word != "":
			if l.has(wordKind, word) {
				return start, at
			}
			// Links and keys join an id to a prefix.
			if len(word) > longID && word[len(word)-1] <= '9' {
				prefix := len(strings.TrimRight(word, digits))
				if prefix > 0 && len(word)-prefix >= longID && l.has(wordKind, word[prefix:]) {
					return start + prefix, at
				}
			}
		case text[at] != '\\':
			at++
		case strings.HasPrefix(text[at:], `\u`):
			at += len(`\u0000`)
		default:
			at += len(`\n`)
		}
	}
	return len(text), len(text)
}

// mayName reports whether a text or a body holds a word that is on the list, perhaps by chance.
func (l *List) mayName(text string) bool {
	start, _ := l.nextName(text, 0)
	return start < len(text)
}

// Mask blanks the mentions, links and ids in a text that point at something forgotten. A handle that could be an
// ordinary word, or an id that could be another number, goes only where it is marked as a handle or an id.
func (l *List) Mask(text string) string {
	var out strings.Builder
	kept := 0
	for start, end := l.nextName(text, 0); start < len(text); start, end = l.nextName(text, end) {
		if !l.pointsAt(text, start, end) {
			continue
		}
		if l.has(handleKind, text[start:end]) {
			end += len(ownStatus.FindString(text[end:]))
		}
		out.WriteString(text[kept:start] + blank)
		kept = end
	}
	if kept == 0 {
		return text
	}
	return out.String() + text[kept:]
}

// pointsAt reports whether a word of a text, which is on the list, is there as a handle or an id.
func (l *List) pointsAt(text string, start, end int) bool {
	word := text[start:end]
	before := text[max(0, start-lookBack):start]
	long := len(word) >= longID
	return l.has(handleKind, word) && (distinctive(word) || beforeHandle.MatchString(before)) ||
		l.has(authorKind, word) && (long || beforeAuthor.MatchString(before)) ||
		l.has(postKind, word) && (long || beforePost.MatchString(before))
}

func distinctive(handle string) bool {
	return strings.Contains(handle, "_") || len(handle) >= longHandle && strings.ContainsAny(handle, digits)
}
