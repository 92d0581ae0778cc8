package queries

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A term is one part of a query: a word, a quoted phrase, an operator with its value, OR, or a parenthesis.
// A minus sign belongs to the term that it negates, and so does an operator to its opening parenthesis.
type term string

const (
	or         term = "OR"
	closeGroup term = ")"
)

var (
	termPattern     = regexp.MustCompile(`-?(?:\w+:)?\(|\)|[^\s()"]*"[^"]*"?|[^\s()"]+`)
	operatorPattern = regexp.MustCompile(`^-?([A-Za-z_]+):(.*)$`)
)

func splitQuery(query string) []term {
	var terms []term
	for _, text := range termPattern.FindAllString(query, -1) {
		terms = append(terms, term(text))
	}
	return terms
}

func joinQuery(terms []term) string {
	var query strings.Builder
	for i, t := range terms {
		if i > 0 && !terms[i-1].opensGroup() && t != closeGroup {
			query.WriteByte(' ')
		}
		query.WriteString(string(t))
	}
	return query.String()
}

func (t term) opensGroup() bool { return strings.HasSuffix(string(t), "(") && !t.quoted() }
func (t term) quoted() bool     { return strings.Contains(string(t), `"`) }
func (t term) negated() bool    { return strings.HasPrefix(string(t), "-") }

// operator returns the lower-case name and the value of a term such as lang:en. The name is "" for any other term.
func (t term) operator() (name, value string) {
	found := operatorPattern.FindStringSubmatch(string(t))
	if found == nil {
		return "", ""
	}
	return strings.ToLower(found[1]), found[2]
}

// alternatives cuts terms at each OR that is outside parentheses. Each alternative is a list of items that must all
// hold, and an item is one term or a whole group with its parentheses.
func alternatives(terms []term) [][][]term {
	var all [][][]term
	var items [][]term
	start := 0
	depth := 0
	for i, t := range terms {
		if t.opensGroup() {
			depth++
		} else if t == closeGroup {
			depth--
		}
		if depth > 0 {
			continue
		}
		if t == or {
			all = append(all, items)
			items = nil
		} else {
			items = append(items, terms[start:i+1])
		}
		start = i + 1
	}
	return append(all, items)
}

// Words returns keywords for the query's own words, phrases, #tags and @names: a post with none of them was found
// by something other than its text. Operators and negated terms give none. Words is nil for a query that asks for
// some posts whatever they say, such as "cats OR from:someone".
func Words(query string) []string {
	keywords := wordsOf(splitQuery(query))
	slices.Sort(keywords)
	return slices.Compact(keywords)
}

func wordsOf(terms []term) []string {
	var keywords []string
	for _, items := range alternatives(terms) {
		before := len(keywords)
		for _, item := range items {
			name, _ := item[0].operator()
			switch {
			case item[0].negated() || name != "" || item[0] == "AND":
			case len(item) > 1:
				keywords = append(keywords, wordsOf(item[1:len(item)-1])...)
			default:
				keywords = append(keywords, item[0].keywords()...)
			}
		}
		if len(keywords) == before {
			return nil
		}
	}
	return keywords
}

// keywords returns the ways in which a text may hold a word or a phrase. All but a short word may have any ending,
// as in "Seedance2", and may begin a mention.
func (t term) keywords() []string {
	const short = 3
	var keywords []string
	// In a phrase, * stands for any word.
	for text := range strings.SplitSeq(strings.ToLower(string(t)), "*") {
		text = strings.TrimLeft(strings.Trim(text, `" ,`), "#＃$+")
		problem, _ := unmatchableKeyword(text)
		if problem != "" || text == string(closeGroup) {
			continue
		}
		if strings.HasPrefix(text, "@") {
			keywords = append(keywords, text)
			continue
		}
		if utf8.RuneCountInString(text) > short {
			text += "*"
		}
		joined := strings.ReplaceAll(text, " ", "")
		keywords = append(keywords, text, joined, "@"+joined)
	}
	return keywords
}
