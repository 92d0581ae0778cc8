package record

import (
	"encoding/json/jsontext"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// pythonToken matches the parts of a printed Python value that JSON spells differently.
var pythonToken = regexp.MustCompile(`(?s)\b[ub]'(?:[^'\\]|\\.)*'|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|` +
	`\b(?:None|nan|True|False)\b|[\w.]+\((?:[^()]|\([^()]*\))*\)`)

// pythonToJSON respells a dict as pandas and str() print it. A call, such as datetime(...), becomes null.
func pythonToJSON(value string) string {
	return pythonToken.ReplaceAllStringFunc(value, func(token string) string {
		switch last := token[len(token)-1]; {
		case last == '\'' || last == '"':
			quoted, _ := jsontext.AppendQuote(nil, pythonString(token))
			return string(quoted)
		case token == "True" || token == "False":
			return strings.ToLower(token)
		}
		return "null"
	})
}

// isPythonBytes reports whether a text was saved as b'...', as scripts that call encode() do.
func isPythonBytes(value string) bool {
	if len(value) < len("b''") || value[0] != 'b' {
		return false
	}
	return (value[1] == '\'' || value[1] == '"') && value[len(value)-1] == value[1]
}

// pythonString reads a quoted literal, whose escapes are Go's.
func pythonString(literal string) string {
	isBytes := literal[0] == 'b'
	literal = strings.TrimLeft(literal, "ub")
	quote := literal[0]
	var text []byte
	for rest := literal[1 : len(literal)-1]; rest != ""; {
		r, multibyte, tail, err := strconv.UnquoteChar(rest, quote)
		switch {
		case err != nil:
			text = append(text, rest[0])
			tail = rest[1:]
		case isBytes && !multibyte:
			text = append(text, byte(r))
		default:
			text = utf8.AppendRune(text, r)
		}
		rest = tail
	}
	return strings.ToValidUTF8(string(text), "\ufffd")
}
