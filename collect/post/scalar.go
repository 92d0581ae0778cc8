package post

import (
	"bytes"
	"strconv"
	"strings"

	"xstudy/queries"
)

// The types in this file take a JSON value as a number or as a string. None of them fails:
// a value that makes no sense is unknown, and the rest of the post is still read.

// unquote returns a number's or a simple string's characters.
func unquote(value []byte) []byte {
	if len(value) >= 2 && value[0] == '"' {
		return bytes.TrimSpace(value[1 : len(value)-1])
	}
	return value
}

// whole parses a whole number.
func whole(digits []byte) (uint64, bool) {
	if len(digits) == 0 || digits[0] < '0' || digits[0] > '9' {
		return 0, false
	}
	n, err := strconv.ParseUint(string(digits), 10, 64)
	if err != nil {
		return 0, false
	}
	return n, true
}

// An identifier is the id of a post or an account. It is 0 unless every digit is known.
type identifier uint64

func (id *identifier) UnmarshalJSON(value []byte) error {
	n, _ := whole(unquote(value))
	*id = identifier(n)
	return nil
}

// A count is a number of likes, views, reposts or replies.
type count struct {
	value int64
	known bool
	// understood says that the key is there, and holds a number or null.
	understood bool
}

func (c *count) UnmarshalJSON(value []byte) error {
	n, ok := whole(unquote(value))
	*c = count{value: int64(n), known: ok && int64(n) >= 0}
	c.understood = c.known || string(value) == "null"
	return nil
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
