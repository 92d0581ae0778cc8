package queries

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Bounded returns the query limited to the Unix seconds from since up to, but not including, until. A 0 is no bound.
func Bounded(query string, since, until int64) string {
	if since == 0 && until == 0 {
		return query
	}
	// Otherwise the bounds would apply to the last alternative alone.
	if terms, _ := splitQuery(query); slices.Contains(terms, term{text: "OR"}) {
		query = "(" + query + ")"
	}
	if since != 0 {
		query += " since_time:" + strconv.FormatInt(since, 10)
	}
	if until != 0 {
		query += " until_time:" + strconv.FormatInt(until, 10)
	}
	return query
}

// A term is a word or an operator outside quotes, with the number of parentheses around it.
type term struct {
	text  string
	depth int
}

// splitQuery returns a query's terms, and the name of the mark that is unbalanced, if one is.
func splitQuery(query string) (terms []term, unbalanced string) {
	depth, start, quoted := 0, 0, false
	for i, c := range query + " " {
		if c != '"' && (quoted || c != ' ' && c != '(' && c != ')') {
			continue
		}
		if !quoted && i > start {
			terms = append(terms, term{query[start:i], depth})
		}
		start = i + 1
		switch c {
		case '"':
			quoted = !quoted
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				return terms, "parenthesis"
			}
		}
	}
	switch {
	case quoted:
		return terms, "double quote"
	case depth > 0:
		return terms, "parenthesis"
	}
	return terms, ""
}

// query refuses what the service would bill for and answer wrongly. Its messages leave out the text, which may name a person.
func (r *reader) query(v *value) string {
	const anyTime = 1_000_000_000
	query := strings.Join(strings.Fields(r.string(v)), " ")
	if over := len(Bounded(query, anyTime, anyTime)) - MaxQueryBytes; over > 0 {
		r.fail(v, fmt.Sprintf("the query is too long: with its time bounds it has %d bytes, and the service takes %d", MaxQueryBytes+over, MaxQueryBytes),
			fmt.Sprintf("shorten it by %d bytes, or split it into two searches", over))
		return ""
	}
	terms, unbalanced := splitQuery(query)
	switch {
	case query == "":
		r.fail(v, "the query is empty", "write the words to search for")
	case strings.ContainsFunc(query, unicode.IsControl):
		r.fail(v, "the query has a control character", "put the query in single quotes, where a backslash is only a backslash")
	case strings.ContainsAny(query, "“”„"):
		r.fail(v, "the query has curly quotes", `replace them with straight ones (")`)
	case unbalanced != "":
		r.fail(v, "the query has an unmatched "+unbalanced, "add its partner, or remove it")
	}
	for _, t := range terms {
		operator, operand, ok := strings.Cut(strings.ToLower(strings.TrimPrefix(t.text, "-")), ":")
		if !ok {
			continue
		}
		switch operator {
		case "since", "until", "since_time", "until_time", "within_time":
			r.fail(v, fmt.Sprintf("the query has the time operator %s:, which would clash with the bounds that xstudy adds", operator),
				"remove it, and give the search since = 2026-09-01 and until = 2026-10-01, or days = 28")
		case "from", "to":
			if operand == "" && strings.Contains(query+" ", t.text+" ") {
				r.fail(v, fmt.Sprintf("the query has a space after %s:", operator), fmt.Sprintf("write %s:HANDLE as one word", operator))
			}
		}
	}
	return query
}
