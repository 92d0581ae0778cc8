package queries

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A value is a TOML value that remembers its key and its place, so that any mistake can be given a line.
// Decoding into structs would lose the lines and the order of the tags.
type value struct {
	// kind is Table for every form of table, and Array for every form of array.
	kind   unstable.Kind
	key    string
	offset int
	// text is a string's content, or a number or date as written.
	text string
	// items are an array's elements or a table's entries, in the order of the file.
	items []*value
	byKey map[string]*value
	// opened marks a table that has had its header.
	opened bool
}

func (v *value) add(entry *value) {
	if v.byKey == nil {
		v.byKey = map[string]*value{}
	}
	v.byKey[entry.key] = entry
	v.items = append(v.items, entry)
}

// document parses the text into its top-level table.
func (r *reader) document() *value {
	root := &value{kind: unstable.Table, offset: -1}
	section := root
	var parser unstable.Parser
	for parser.Reset(r.text); r.err == nil && parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			r.assign(section, node)
		} else {
			section = r.open(root, node)
		}
	}
	err, invalid := errors.AsType[*unstable.ParserError](parser.Error())
	if invalid {
		offset := len(r.text)
		if len(err.Highlight) > 0 {
			offset = int(parser.Range(err.Highlight).Offset)
		}
		r.fail(&value{offset: offset}, "not valid TOML: "+err.Message, syntaxMend(r.text, offset))
	}
	return root
}

// descend follows a dotted key. It returns the table that holds the last part, and an empty table of that name.
func (r *reader) descend(table *value, node *unstable.Node) (parent, entry *value) {
	for parts := node.Key(); parts.Next(); {
		entry = &value{kind: unstable.Table, key: string(parts.Node().Data), offset: int(parts.Node().Raw.Offset)}
		if parts.IsLast() {
			break
		}
		next := table.byKey[entry.key]
		if next == nil {
			table.add(entry)
			next = entry
		}
		if next.kind == unstable.Array && len(next.items) > 0 {
			next = next.items[len(next.items)-1]
		}
		if next.kind != unstable.Table {
			r.repeated(entry)
		}
		table = next
	}
	return table, entry
}

// open returns the table that a [header] or [[header]] starts.
func (r *reader) open(root *value, header *unstable.Node) *value {
	parent, table := r.descend(root, header)
	earlier := parent.byKey[table.key]
	many := header.Kind == unstable.ArrayTable
	switch {
	case earlier == nil && many:
		parent.add(&value{kind: unstable.Array, key: table.key, offset: table.offset, items: []*value{table}})
	case earlier == nil:
		parent.add(table)
	case many && earlier.kind == unstable.Array:
		earlier.items = append(earlier.items, table)
	case !many && earlier.kind == unstable.Table && !earlier.opened:
		table = earlier
	case slices.Contains([]string{"search", "organization", "ratio", "event"}, table.key):
		r.fail(table, fmt.Sprintf("[%s] needs double brackets", table.key),
			fmt.Sprintf("write [[%s]] above each one", table.key))
	default:
		r.repeated(table)
	}
	table.opened = true
	return table
}

func (r *reader) assign(table *value, pair *unstable.Node) {
	parent, entry := r.descend(table, pair)
	if parent.byKey[entry.key] != nil {
		r.repeated(entry)
	}
	parent.add(entry)
	r.fill(entry, pair.Value())
}

func (r *reader) fill(v *value, node *unstable.Node) {
	v.kind = node.Kind
	v.text = string(node.Data)
	for children := node.Children(); r.err == nil && children.Next(); {
		child := children.Node()
		if node.Kind == unstable.InlineTable {
			r.assign(v, child)
			continue
		}
		item := &value{key: v.key, offset: max(v.offset, int(child.Raw.Offset))}
		r.fill(item, child)
		v.items = append(v.items, item)
	}
	if node.Kind == unstable.InlineTable {
		v.kind = unstable.Table
		v.opened = true
	}
}

func (r *reader) repeated(v *value) {
	r.fail(v, fmt.Sprintf("%.64q is given twice", v.key),
		"remove or rename one, or add the [section] line that is missing between them")
}

// syntaxMend guesses, from the line that holds the offset, which common slip broke the file.
func syntaxMend(text []byte, offset int) string {
	line, _, _ := strings.Cut(string(text[bytes.LastIndexByte(text[:offset], '\n')+1:]), "\n")
	if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
		return "save the file as plain text in UTF-8"
	}
	for _, slip := range [...]struct{ pattern, mend string }{
		{`^\{\\rtf`, "save the file as plain text, not rich text"},
		{"^```", "remove the lines of ``` that were copied with the text"},
		{`[“”„‘’]`, `replace the curly quotes with straight ones (" or '), and use a plain text editor`},
		{`^\s*query\s*=`, `put the whole query in single quotes, as in query = '"agent teams" claude', ` +
			`or in ''' if it has an apostrophe`},
		{`^\s*\w+_usd\s*=`, "write dollars as a bare number with a point, as in 0.50"},
		{`^\s*(since|until|date)\s*=`, dateMend},
		{`^\s*\w+\s*=\s*\d+[,. ]\d`, "write the number without separators, as in 10000"},
		{`^\s*\[`, "write a section as [[search]] or [tags.NAME], with only letters, digits, - and _ in the name"},
		{`^\s*[\w-]+\s*:`, "write key = value, with = rather than a colon"},
		{`\\`, `put text that has a backslash in single quotes`},
		{`\x{a0}`, "replace the no-break spaces with plain ones"},
	} {
		if regexp.MustCompile(slip.pattern).MatchString(line) {
			return slip.mend
		}
	}
	return `write key = "text", key = 20 or key = ["one", "two"], ` +
		`and look just above for a missing quote, comma or bracket`
}
