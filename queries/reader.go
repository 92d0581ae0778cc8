package queries

import (
	"bytes"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"xstudy/queries/usage"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A reader takes typed values from a study file. It keeps the first mistake and goes on with harmless values,
// so that its callers read as a list of rules.
type reader struct {
	file string
	text []byte
	err  *usage.Error
	// asWritten leaves out the checks of what a query or a keyword was meant to say.
	asWritten bool
	// keywordCount counts the keywords read so far, in all lists together.
	keywordCount int
}

func (r *reader) fail(at *value, problem, mend string) {
	if r.err != nil {
		return
	}
	r.err = &usage.Error{File: r.file, Problem: problem, Mend: mend}
	if at != nil && at.offset >= 0 {
		r.err.Line = 1 + bytes.Count(r.text[:at.offset], []byte("\n"))
	}
}

// only refuses any other key in the table.
func (r *reader) only(table *value, keys ...string) {
	for _, entry := range table.items {
		if slices.Contains(keys, entry.key) {
			continue
		}
		mend := suggest(entry.key, keys)
		if slices.Contains(studyKeys, entry.key) {
			mend = "move " + entry.key + " above the first [section], or add the section line that is missing above it"
		}
		if entry.key == "require" {
			mend = "move require into the [[search]] whose posts must have these words"
		}
		r.fail(entry, fmt.Sprintf("unknown key %.64q", entry.key), mend)
		return
	}
}

// need returns an entry that the table must have.
func (r *reader) need(table *value, key, example string) *value {
	entry := table.byKey[key]
	if entry == nil {
		r.fail(table, key+" is missing", fmt.Sprintf("add a line such as %s = %s", key, example))
		return &value{kind: unstable.String, key: key}
	}
	return entry
}

// table returns v if it is a table, and an empty one if it is absent.
func (r *reader) table(v *value, example string) *value {
	if v != nil && v.kind == unstable.Table {
		return v
	}
	if v != nil {
		r.fail(v, fmt.Sprintf("%.64q must be a section", v.key),
			"write "+example+" on a line of its own, with its keys below")
	}
	return &value{}
}

// tables returns the [[key]] sections of the file.
func (r *reader) tables(root *value, key string, limit int) []*value {
	v := root.byKey[key]
	if v == nil {
		return nil
	}
	notTable := func(item *value) bool { return item.kind != unstable.Table }
	if v.kind != unstable.Array || slices.ContainsFunc(v.items, notTable) {
		r.fail(v, key+" must be a section in double brackets", fmt.Sprintf("write [[%s]] above each one", key))
		return nil
	}
	return r.atMost(v.items, limit, "[["+key+"]] sections")
}

func (r *reader) list(v *value) []*value {
	if v == nil {
		return nil
	}
	if v.kind != unstable.Array {
		r.fail(v, v.key+" must be a list", fmt.Sprintf(`write %s = ["one", "two"]`, v.key))
		return nil
	}
	return v.items
}

func (r *reader) atMost(items []*value, limit int, what string) []*value {
	if len(items) > limit {
		r.fail(items[limit], fmt.Sprintf("more than %d %s", limit, what), "remove some, or split the study in two")
		return nil
	}
	return items
}

// string returns text without the space around it, and "" for an absent value.
func (r *reader) string(v *value) string {
	if v == nil {
		return ""
	}
	if v.kind != unstable.String {
		r.fail(v, v.key+" takes text", `write it in quotes, as in "text"`)
		return ""
	}
	return strings.TrimSpace(v.text)
}

// prose returns a question or a label.
func (r *reader) prose(v *value) string {
	text := r.string(v)
	if len(text) > MaxTextBytes {
		r.fail(v, fmt.Sprintf("%s is longer than %d bytes", v.key, MaxTextBytes), "shorten it")
	}
	return text
}

// label returns a short text on one line, which may not be empty.
func (r *reader) label(v *value) string {
	text := strings.Join(strings.Fields(r.string(v)), " ")
	if text == "" {
		r.fail(v, v.key+" has an empty text", "write a few words, or remove it")
	}
	if len(text) > MaxLabelBytes {
		r.fail(v, fmt.Sprintf("%s has a text longer than %d bytes", v.key, MaxLabelBytes), "shorten it")
	}
	return text
}

// number returns a number exactly as written, which a float would not.
func (r *reader) number(v *value, low, high int) *big.Rat {
	const longest = 40
	span := fmt.Sprintf("from %d to %d", low, high)
	if v.kind != unstable.Integer && v.kind != unstable.Float {
		r.fail(v, v.key+" takes a number", "write a number "+span+", without quotes or a unit")
		return big.NewRat(int64(low), 1)
	}
	if len(v.text) <= longest {
		n, ok := new(big.Rat).SetString(v.text)
		if ok && n.Cmp(big.NewRat(int64(low), 1)) >= 0 && n.Cmp(big.NewRat(int64(high), 1)) <= 0 {
			return n
		}
	}
	r.fail(v, fmt.Sprintf("%s = %.40s is out of range", v.key, v.text), "write a number "+span)
	return big.NewRat(int64(low), 1)
}

func (r *reader) integer(v *value, absent, low, high int) int {
	if v == nil {
		return absent
	}
	n := r.number(v, low, high)
	// 1.000 is a thousand to half the world.
	_, fraction, _ := strings.Cut(v.text, ".")
	if !n.IsInt() || len(fraction) == 3 {
		r.fail(v, fmt.Sprintf("%s = %s is not a whole number", v.key, v.text), "write it without a point or separators")
		return low
	}
	return int(n.Num().Int64())
}

func (r *reader) dollars(v *value, absent float64) float64 {
	if v == nil {
		return absent
	}
	usd, _ := r.number(v, 0, MaxUSD).Float64()
	return usd
}
