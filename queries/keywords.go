package queries

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"
)

// keywords reads a list of keywords, except phrases or required words. It refuses those that could never match.
func (r *reader) keywords(v *value) []string {
	items := r.list(v)
	r.keywordCount += len(items)
	if r.keywordCount > MaxKeywords {
		r.fail(v, fmt.Sprintf("more than %d keywords", MaxKeywords),
			"shorten the lists: a final * stands for every ending of a word")
	}
	var keywords []string
	for i, item := range items {
		if r.err != nil {
			return nil
		}
		keyword, literal := r.keyword(item)
		problem, mend := "", ""
		if !literal && !r.asWritten {
			problem, mend = misleadingKeyword(keyword)
		}
		if problem == "" {
			problem, mend = unmatchableKeyword(keyword)
		}
		if problem != "" {
			r.fail(item, fmt.Sprintf("entry %d of %s %s", i+1, v.key, problem), mend)
		}
		keywords = append(keywords, keyword)
	}
	return keywords
}

// keyword reads "text", or {literal = "text"}.
func (r *reader) keyword(item *value) (keyword string, literal bool) {
	if item.kind != unstable.Table {
		return r.string(item), false
	}
	r.only(item, "literal")
	return r.string(r.need(item, "literal", `"yes, please"`)), true
}

func unmatchableKeyword(keyword string) (problem, mend string) {
	stem := strings.TrimSuffix(keyword, "*")
	switch {
	case len(keyword) > MaxKeywordBytes:
		return fmt.Sprintf("is longer than %d bytes", MaxKeywordBytes), "give each word or short phrase its own quotes"
	case strings.Contains(stem, "*"):
		return "has a * before its end",
			`use * only as the last character, as in "token*", and list other forms one by one`
	case !strings.ContainsFunc(stem, matchable):
		return "is empty", "remove it, or write a word"
	case strings.Contains(stem, "http://") || strings.Contains(stem, "https://"):
		return "is a link, and links are dropped before matching", "use words from the posts' text"
	}
	return "", ""
}

func matchable(c rune) bool {
	return c != '-' && !unicode.IsSpace(c) &&
		!unicode.In(c, unicode.Hyphen, unicode.Cf, unicode.Cc, unicode.Variation_Selector)
}

var (
	// listSeparator finds what people put between the words of a list. Its first choice passes over a number.
	listSeparator = regexp.MustCompile(`\d(?:,\d{2,3})+\b|([,;|，、；｜\n\t]+|\s(?:OR|/)\s)`)
	// enclosed finds a keyword in a second pair of quotes, or between the \b marks of a regular expression.
	enclosed = regexp.MustCompile(`^(?:["“”„«「]|\\b)(.+?)(?:["“”»」]|\\b)(\*?)$|^['‘](.+)['’](\*?)$`)
	// bracketed finds a whole list in brackets, as a query or a regular expression would have it.
	bracketed = regexp.MustCompile(`^(?:\\b)?[(\[](?:\?:)?([^()]*)[)\]](?:\\b)?$`)
)

// misleadingKeyword finds a keyword that is written as a list or a query, and so would match next to nothing.
func misleadingKeyword(keyword string) (problem, mend string) {
	if len(keyword) > MaxTextBytes {
		return "", ""
	}
	literally := fmt.Sprintf("; to look for exactly this text, write {literal = %q}", keyword)
	if strings.Contains(keyword, " AND ") || strings.Contains(keyword, " NOT ") {
		return "is written as a query, but a keyword is one word or phrase",
			"list the words apart, since any one of them counts, and put what should not count under except" + literally
	}
	parts := splitList(keyword)
	if len(parts) == 0 || parts[0] == keyword {
		return "", ""
	}
	if len(parts) == 1 {
		return "has marks around it that a post would have to have too", "write " + QuoteList(parts) + literally
	}
	return "is a list in one pair of quotes, which matches only a post with that very text",
		"write " + QuoteList(parts) + literally
}

// splitList returns the keywords that a text lists, each without quotes of its own.
func splitList(text string) []string {
	inner := bracketed.ReplaceAllString(text, "$1")
	var pieces []string
	start := 0
	for _, found := range listSeparator.FindAllStringSubmatchIndex(inner, -1) {
		if found[2] >= 0 {
			pieces = append(pieces, inner[start:found[2]])
			start = found[3]
		}
	}
	pieces = append(pieces, inner[start:])
	if len(pieces) == 1 {
		pieces[0] = text
	}
	var parts []string
	for _, piece := range pieces {
		part := enclosed.ReplaceAllString(strings.TrimSpace(piece), "$1$2$3$4")
		if part != "" {
			parts = append(parts, part)
		}
	}
	// Without a letter or a digit it is a face or a sign, such as ;) or ||.
	if len(parts) == 1 && !strings.ContainsFunc(parts[0], letterOrDigit) {
		return nil
	}
	return parts
}

func letterOrDigit(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// QuoteList writes keywords as a study file lists them: ["one", "two"].
func QuoteList(keywords []string) string {
	quoted := make([]string, len(keywords))
	for i, keyword := range keywords {
		quoted[i] = strconv.Quote(keyword)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
