package post

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"

	"xstudy/queries"
)

// The types in this file take a JSON value in whichever spelling a tool gave it. None of them fails:
// a value that makes no sense is unknown, and the rest of the post is still read.

// unquote returns a number's or a simple string's characters.
func unquote(value []byte) []byte {
	if len(value) >= 2 && value[0] == '"' {
		return bytes.TrimSpace(value[1 : len(value)-1])
	}
	return value
}

// exactFloats is the bound below which a float holds every whole number.
const exactFloats = 1 << 53

// whole parses a whole number, also one written as a float that is small enough to have lost nothing.
func whole(digits []byte) (uint64, bool) {
	if len(digits) == 0 || digits[0] < '0' || digits[0] > '9' {
		return 0, false
	}
	if n, err := strconv.ParseUint(string(digits), 10, 64); err == nil {
		return n, true
	}
	f, err := strconv.ParseFloat(string(digits), 64)
	if err != nil || f >= exactFloats || f != math.Trunc(f) {
		return 0, false
	}
	return uint64(f), true
}

// An identifier is the id of a post or an account. Its value is 0 unless every digit is known.
type identifier struct {
	value uint64
	// blank marks the ids that scrapers give to filler rows.
	blank bool
	// mangled marks a number that is no exact id.
	mangled bool
}

func (id *identifier) UnmarshalJSON(value []byte) error {
	digits := unquote(value)
	n, exact := whole(digits)
	*id = identifier{value: n, blank: len(digits) == 0 || string(digits) == "-1"}
	id.mangled = !exact && len(digits) > 1 && digits[1] == '.'
	return nil
}

// A count is a number of likes, views, reposts or replies.
type count struct {
	value int64
	known bool
}

// thousands matches a number in groups of three digits. Points are left out: 1.234 could be a fraction.
var thousands = regexp.MustCompile(`^\d{1,3}([, \x{a0}\x{202f}]\d{3})+(\.0+)?$`)

// shortened matches a count as X shows it, such as 1.2K. Taking it for unknown would drop just the largest counts.
var shortened = regexp.MustCompile(`^(\d{1,3}(?:\.\d{1,2})?) ?([KMBkmb])$`)

func (c *count) UnmarshalJSON(value []byte) error {
	digits := unquote(value)
	n, ok := whole(digits)
	if !ok && value[0] == '"' {
		n, ok = grouped(value)
	}
	*c = count{int64(n), ok && n <= math.MaxInt64}
	return nil
}

func grouped(quoted []byte) (uint64, bool) {
	text, err := strconv.Unquote(string(quoted))
	if parts := shortened.FindStringSubmatch(text); parts != nil {
		n, _ := strconv.ParseFloat(parts[1], 64)
		return uint64(math.Round(n * math.Pow(1000, float64(strings.Index(" KMB", strings.ToUpper(parts[2])))))), true
	}
	if err != nil || !thousands.MatchString(text) {
		return 0, false
	}
	return whole(bytes.Map(func(r rune) rune {
		if strings.ContainsRune(", \u00a0\u202f", r) {
			return -1
		}
		return r
	}, []byte(text)))
}

func (c count) orUnknown() int64 {
	if !c.known {
		return Unknown
	}
	return c.value
}

// A flag is a boolean that may be missing.
type flag uint8

const (
	unset flag = iota
	no
	yes
)

func (f *flag) UnmarshalJSON(value []byte) error {
	switch string(unquote(value)) {
	case "true", "True", "TRUE", "1":
		*f = yes
	case "false", "False", "FALSE", "0":
		*f = no
	default:
		*f = unset
	}
	return nil
}

// present says whether a key holds something: not null, false, zero or empty.
type present bool

func (p *present) UnmarshalJSON(value []byte) error {
	*p = present(holds(string(value)))
	return nil
}

func holds(value string) bool {
	switch value {
	case "", "null", "false", "0", `""`, "{}", "[]":
		return false
	}
	return true
}

// language returns the code as Post.Language holds it. Only a real code passes, since the table keeps it.
func language(written string) string {
	if code, ok := queries.LanguageCode(written); ok {
		return code
	}
	if strings.TrimSpace(written) == "" {
		return ""
	}
	return "und"
}
