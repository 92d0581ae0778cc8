package queries

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// The service answers any query and bills for it. These checks find the queries that it would read in another way
// than their writer meant.

// A correction mends one kind of slip, and leaves a query without that slip as it is.
type correction struct {
	// slip ends the sentence "the query has ...".
	slip  string
	apply func(query string) string
	// advice, if any, follows the corrected query.
	advice string
}

// operators are the names that X's search knows before a colon.
const operators = `from|to|lang|filter|include|exclude|url|list|near|within|geocode|place|source|card_name|` +
	`card_domain|card_url|min_faves|min_retweets|min_replies|conversation_id|quoted_tweet_id|quoted_user_id|` +
	`in_reply_to_tweet_id|retweets_of|` + timeOperators

const timeOperators = `since|until|since_time|until_time|within_time|since_id|max_id|until_id`

// corrections are applied in order, so each may rely on those before it.
var corrections = []correction{
	{slip: "an invisible character", apply: replacing(`[\x{200b}\x{200e}\x{200f}\x{2060}\x{feff}\x{ad}]`, "")},
	{slip: "curly or other typographic quotes", apply: replacing(`[“”„‟＂″]`, `"`)},
	{slip: "a full-width sign, which X does not read as an operator", apply: outsideQuotes(narrowSigns)},
	{
		slip:  "a phrase in quotes that X does not know",
		apply: outsideQuotes(replacing(`(^|[\s(-])['‘‚«‹「『] ?([^'‘’«»「」]+?) ?['’‘»›」』]($|[\s)])`, `$1"$2"$3`)),
	},
	{slip: "a typographic dash for a minus sign", apply: outsideQuotes(replacing(`(^|[\s(])[‐‑‒–—―−－﹣]`, "$1-"))},
	{
		slip:   "a minus sign that does not touch a word",
		apply:  outsideQuotes(replacing(`(^|[\s(])-(?:-+ ?| )`, "$1-")),
		advice: "; to search for the dash, put the phrase in double quotes",
	},
	{
		slip:  "an operator that is not one word like name:value",
		apply: outsideQuotes(replacing(`(?i)(^|[\s(-])(`+operators+`)(?: ?: | :| ?= ?)`, "$1$2:")),
	},
	{
		slip:   "a time operator, which would clash with the bounds that xstudy adds",
		apply:  eachTerm(withoutTimeOperator),
		advice: ", and give the search since = 2026-09-01 and until = 2026-10-01, or days = 28",
	},
	{slip: "an operator that X's search spells another way", apply: eachTerm(respelled)},
	{
		slip:   `an "or" that is not in capitals, which X takes for a word`,
		apply:  eachTerm(capitalOr),
		advice: "; to search for \"or\" itself, put it in double quotes",
	},
	{
		slip:   "a comma or a bar between words, which X does not read as OR",
		apply:  outsideQuotes(separatorsToOr),
		advice: "; for posts that have all the words, put only spaces between them",
	},
	{slip: "NOT, which X takes for a word", apply: outsideQuotes(replacing(`(^|[\s(])(?:AND )?NOT `, "$1-"))},
	{
		slip:   "a * after a word, which X does not read as any ending",
		apply:  outsideQuotes(replacing(`([\pL\pN])\*+($|[\s)])`, "$1$2")),
		advice: ", and add the word's other forms with OR",
	},
	{slip: "an OR, a minus sign or a pair of marks with nothing to apply to", apply: withoutDangling},
}

// meaning refuses a query that cannot mean what it says. The mend gives the query with every slip corrected.
func (r *reader) meaning(v *value, s Search) {
	if r.asWritten || r.err != nil {
		return
	}
	query, made := corrected(s.Query)
	var slips []string
	advice := ""
	for _, c := range made {
		slips = append(slips, c.slip)
		advice += c.advice
	}
	problem, mend := uncorrectable(splitQuery(query))
	switch {
	case problem != "":
		r.fail(v, "the query has "+problem, mend)
	case len(slips) > 0:
		r.fail(v, "the query has "+strings.Join(slips, "; and "), writeQuery(query)+advice)
	default:
		r.reach(v, s)
	}
}

// corrected returns the query without its slips, and the corrections that it took. One may uncover another.
func corrected(query string) (string, []*correction) {
	const passes = 4
	var made []*correction
	for range passes {
		start := query
		for i := range corrections {
			c := &corrections[i]
			before := query
			query = c.apply(query)
			if query != before && !slices.Contains(made, c) {
				made = append(made, c)
			}
		}
		if query == start {
			break
		}
	}
	return query, made
}

// writeQuery gives the line to put in the study file.
func writeQuery(query string) string {
	if strings.Contains(query, "'") {
		return fmt.Sprintf("write query = %q", query)
	}
	return "write query = '" + query + "'"
}

// replacing replaces a pattern until none is left, since two matches may share a space.
func replacing(pattern, with string) func(string) string {
	compiled := regexp.MustCompile(pattern)
	return func(text string) string {
		for compiled.MatchString(text) {
			text = compiled.ReplaceAllString(text, with)
		}
		return text
	}
}

// outsideQuotes applies a change to all of a query but its quoted phrases.
func outsideQuotes(change func(string) string) func(string) string {
	return func(query string) string {
		parts := strings.Split(query, `"`)
		for i := 0; i < len(parts); i += 2 {
			parts[i] = change(parts[i])
		}
		return strings.Join(parts, `"`)
	}
}

// eachTerm applies a change to each term of a query. A term that is changed to "" is removed.
func eachTerm(change func(term) term) func(string) string {
	return func(query string) string {
		terms := splitQuery(query)
		var changed []term
		for _, t := range terms {
			changed = append(changed, change(t))
		}
		if slices.Equal(terms, changed) {
			return query
		}
		return joinQuery(slices.DeleteFunc(changed, func(t term) bool { return t == "" }))
	}
}

var (
	wideSigns      = regexp.MustCompile(`[（）｜]|ＯＲ|(?i:` + operators + `)：`)
	timeOperator   = regexp.MustCompile(`^(?:` + timeOperators + `)$`)
	wordSeparators = regexp.MustCompile(`\d(?:,-?\d+)+|://\S+| ?(?:[,，、]|\|+) ?`)
)

func narrowSigns(text string) string {
	return wideSigns.ReplaceAllStringFunc(text, width.Narrow.String)
}

func withoutTimeOperator(t term) term {
	name, _ := t.operator()
	if timeOperator.MatchString(name) && !t.opensGroup() {
		return ""
	}
	return t
}

func capitalOr(t term) term {
	if strings.EqualFold(string(t), string(or)) {
		return or
	}
	return t
}

// separatorsToOr passes over the commas of a number or a link.
func separatorsToOr(text string) string {
	return wordSeparators.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == ':' || unicode.IsDigit(rune(found[0])) {
			return found
		}
		return " OR "
	})
}

// spellings gives the search box's form of the X API's operators, and of some common slips.
var spellings = map[string]string{
	"is:retweet": "filter:retweets", "is:reply": "filter:replies", "is:quote": "filter:quote",
	"is:verified": "filter:verified", "has:links": "filter:links", "has:media": "filter:media",
	"has:images": "filter:images", "has:videos": "filter:videos", "has:mentions": "filter:mentions",
	"has:hashtags": "filter:hashtags", "filter:retweet": "filter:retweets", "filter:reposts": "filter:retweets",
	"filter:reply": "filter:replies", "filter:link": "filter:links",
	"lang:jp": "lang:ja", "lang:cn": "lang:zh", "lang:kr": "lang:ko", "lang:english": "lang:en",
	"language:": "lang:", "min_likes:": "min_faves:", "min_reposts:": "min_retweets:", "filters:": "filter:",
}

func respelled(t term) term {
	name, value := t.operator()
	sign := ""
	if t.negated() {
		sign = "-"
	}
	whole := spellings[name+":"+strings.ToLower(value)]
	code, isLanguage := LanguageCode(value)
	switch {
	case name == "" || value == "":
		return t
	case whole != "":
		return term(sign + whole)
	case spellings[name+":"] != "":
		return term(sign + spellings[name+":"] + value)
	case name == "lang" && isLanguage && len(value) > 2 && !strings.HasPrefix(value, "zh-"):
		return term(sign + "lang:" + code)
	case strings.HasPrefix(name, "min_"):
		return term(strings.ReplaceAll(string(t), ",", ""))
	}
	return t
}

// withoutDangling removes each OR that lacks a side, each lone minus sign, and empty quotes and parentheses.
func withoutDangling(query string) string {
	terms := splitQuery(query)
	for i, t := range terms {
		first := i == 0 || terms[i-1].opensGroup() || terms[i-1] == or
		last := i == len(terms)-1 || terms[i+1] == closeGroup
		switch {
		case (t == or || t == "AND") && (first || last), strings.Trim(string(t), `-" `) == "" && t != `"`:
			return withoutDangling(joinQuery(slices.Delete(terms, i, i+1)))
		case t.opensGroup() && i+1 < len(terms) && last:
			return withoutDangling(joinQuery(slices.Delete(terms, i, i+2)))
		}
	}
	return query
}

var (
	knownOperator = regexp.MustCompile(`^(?:` + operators + `)$`)
	languageValue = regexp.MustCompile(`(?i)^(?:[a-z]{2,3}|zh-[a-z]{2}|\()$`)
	countValue    = regexp.MustCompile(`^\d+$`)
)

// uncorrectable finds the faults for which only the writer knows the mend.
func uncorrectable(terms []term) (problem, mend string) {
	const timeBounds = 2
	depth := 0
	used := timeBounds
	for i, t := range terms {
		name, value := t.operator()
		switch {
		case strings.Count(string(t), `"`) == 1:
			return "an unmatched double quote", "add its partner, or remove it"
		case knownOperator.MatchString(name) && value == "":
			return name + ": with nothing after it", "give it a value, or remove it"
		case name == "lang" && !languageValue.MatchString(value):
			return "a lang: that is not a language code", "write two letters, such as lang:en or lang:ja"
		case knownOperator.MatchString(name) && strings.HasPrefix(name, "min_") && !countValue.MatchString(value):
			return "a " + name + ": that is not a whole number", "write only digits, as in " + name + ":1000"
		case t.opensGroup():
			depth++
		case t == closeGroup:
			depth--
		}
		if depth < 0 {
			break
		}
		if name != "" || t.negated() || i > 0 && terms[i-1] == or {
			used++
		}
	}
	switch {
	case depth != 0:
		return "an unmatched parenthesis", "add its partner, or remove it"
	case !slices.ContainsFunc(terms, func(t term) bool { return !t.negated() && t != or }):
		return "nothing to search for, once what it leaves out is set aside", "add the words to search for"
	case used > MaxQueryOperators:
		return fmt.Sprintf("%d operators with its time bounds, and X takes about %d", used, MaxQueryOperators),
			fmt.Sprintf("remove %d of its ORs, minus signs or name:value terms, or split it into two searches",
				used-MaxQueryOperators)
	}
	return "", ""
}
