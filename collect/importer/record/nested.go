package record

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// maxNesting is the depth of the deepest field: the long text of a repost's original, in GraphQL.
const maxNesting = 10

// Flatten appends the values of a JSON object, each named by its path after the prefix.
// An array is one value, and a quoted post is left out.
func Flatten(cells []Cell, prefix string, object gjson.Result) []Cell {
	object.ForEach(func(key, value gjson.Result) bool {
		cells = appendValue(cells, prefix, key.Str, value)
		return true
	})
	return cells
}

// AppendValue appends a JSON value under a name, or an object's values under their paths.
func AppendValue(cells []Cell, name string, value gjson.Result) []Cell {
	return appendValue(cells, "", name, value)
}

func appendValue(cells []Cell, prefix, key string, value gjson.Result) []Cell {
	switch {
	case isDigits(key):
		// An object with numbers for keys is a list.
		return cells
	case value.Type == gjson.String:
		return append(cells, Cell{prefix + key, value.Str})
	case value.Type == gjson.Null:
		return append(cells, Cell{Name: prefix + key})
	case value.IsArray() && strings.HasPrefix(key, "referenced_"):
		return appendReferences(cells, prefix+key, value)
	case !value.IsObject():
		return append(cells, Cell{prefix + key, compactEmpty(value.Raw)})
	case strings.HasPrefix(key, "quote") || strings.Count(prefix, ".") >= maxNesting:
		return cells
	case compactEmpty(value.Raw) == "{}":
		return append(cells, Cell{Name: prefix + key})
	}
	return Flatten(cells, prefix+key+".", value)
}

// compactEmpty drops the blanks in an empty array or object.
func compactEmpty(raw string) string {
	if len(raw) > 2 && (raw[0] == '[' || raw[0] == '{') && strings.TrimSpace(raw[1:len(raw)-1]) == "" {
		return raw[:1] + raw[len(raw)-1:]
	}
	return raw
}

// appendReferences names the posts that a post of X API v2 refers to by their type, as twarc's CSV does.
func appendReferences(cells []Cell, name string, references gjson.Result) []Cell {
	cells = append(cells, Cell{Name: name + ".replied_to.id"})
	for _, reference := range references.Array() {
		cells = appendValue(cells, name+".", reference.Get("type").Str, reference)
	}
	return cells
}

// unpack replaces the cells that hold a whole object, as JSON or as Python prints it, with that object's values.
func unpack(cells []Cell) []Cell {
	packed := func(c Cell) bool {
		isObject := strings.HasPrefix(c.Value, "{'") || strings.HasPrefix(c.Value, "{u'") ||
			strings.HasPrefix(c.Value, `{"`)
		if isObject {
			// A post's text may be an object too.
			isWholePost := strings.Contains(c.Value, "created_at")
			return strings.HasSuffix(c.Value, "}") && (isWholePost || !hasRole(rolesOf(c.Name), Text))
		}
		return strings.HasPrefix(c.Name, "referenced_") && strings.HasPrefix(c.Value, "[{")
	}
	if !slices.ContainsFunc(cells, packed) {
		return cells
	}
	var unpacked []Cell
	for _, cell := range cells {
		if !packed(cell) {
			unpacked = append(unpacked, cell)
			continue
		}
		value := cell.Value
		if !gjson.Valid(value) {
			value = pythonToJSON(value)
		}
		unpacked = AppendValue(unpacked, cell.Name, gjson.Parse(value))
	}
	return unpacked
}

func hasRole(roles []role, field Field) bool {
	return slices.ContainsFunc(roles, func(r role) bool { return r.field == field && !r.original })
}
