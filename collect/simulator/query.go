package simulator

import (
	"strconv"
	"strings"
	"time"
)

// maxQueryBytes is the longest query that finds anything.
const maxQueryBytes = 512

// search is a query taken apart.
type search struct {
	// terms is the query without its bounds, in the form that names a stream.
	terms string
	// since and until are ids, 0 when the query has no such bound.
	since, until uint64
	// mixed means that it has bounds in both seconds and dates.
	mixed bool
}

func parseSearch(query string) search {
	var (
		s              search
		terms          []string
		seconds, dates bool
	)
	for word := range strings.FieldsSeq(query) {
		operator, value, _ := strings.Cut(word, ":")
		name, inSeconds := strings.CutSuffix(operator, "_time")
		id, valid := parseBound(value, inSeconds)
		switch {
		case valid && name == "since":
			s.since = max(s.since, id)
		case valid && name == "until":
			if s.until == 0 || id < s.until {
				s.until = id
			}
		default:
			terms = append(terms, word)
			continue
		}
		seconds = seconds || inSeconds
		dates = dates || !inSeconds
	}
	s.mixed = seconds && dates
	s.terms = strings.Join(terms, " ")
	if strings.Contains(outsideGroups(s.terms), " OR ") {
		// The bounds bind to one alternative, and the others bring posts of any time.
		s.since, s.until = 0, 0
	}
	for strings.HasPrefix(s.terms, "(") && strings.HasSuffix(s.terms, ")") && outsideGroups(s.terms) == "" {
		s.terms = strings.TrimSpace(s.terms[1 : len(s.terms)-1])
	}
	s.terms = strings.ToLower(s.terms)
	return s
}

// parseBound reads Unix seconds, or a date, which the service cuts at 04:00 UTC.
func parseBound(value string, inSeconds bool) (id uint64, valid bool) {
	if inSeconds {
		second, err := strconv.ParseInt(value, 10, 64)
		return idAtSecond(second), err == nil
	}
	date, err := time.Parse(time.DateOnly, value)
	return idFrom(date.Add(4 * time.Hour)), err == nil
}

// outsideGroups is what stands outside quotation marks and parentheses.
func outsideGroups(terms string) string {
	var outside strings.Builder
	depth := 0
	quoted := false
	for _, r := range terms {
		switch {
		case r == '"':
			quoted = !quoted
		case quoted:
		case r == '(':
			depth++
		case r == ')':
			depth--
		case depth == 0:
			outside.WriteRune(r)
		}
	}
	return outside.String()
}
