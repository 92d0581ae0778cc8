package queries

import (
	"fmt"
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
	if strings.Contains(query, string(or)) && len(alternatives(splitQuery(query))) > 1 {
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

// query reads a query, and refuses one that cannot be sent at all.
func (r *reader) query(v *value) string {
	const anyTime = 1_000_000_000
	query := strings.Join(strings.Fields(r.string(v)), " ")
	size := len(Bounded(query, anyTime, anyTime))
	switch {
	case size > MaxQueryBytes:
		r.fail(v, fmt.Sprintf("the query is too long: with its time bounds it has %d bytes, and the service takes %d",
			size, MaxQueryBytes),
			fmt.Sprintf("shorten it by %d bytes, or split it into two searches", size-MaxQueryBytes))
		return ""
	case query == "":
		r.fail(v, "the query is empty", "write the words to search for")
	case strings.ContainsFunc(query, unicode.IsControl):
		r.fail(v, "the query has a control character",
			"put the query in single quotes, where a backslash is only a backslash")
	}
	return query
}
