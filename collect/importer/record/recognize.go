package record

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"xstudy/collect/post"
)

// maxColumns bounds the names that are remembered, since a JSON file may use data as keys.
const maxColumns = 1 << 14

// A Recognizer tells posts and headers from the other things in a file. It serves one goroutine.
type Recognizer struct {
	mapped map[Field]string
	roles  map[string][]role
}

// NewRecognizer returns a recognizer that also knows the columns that the user named.
func NewRecognizer(options Options) *Recognizer {
	return &Recognizer{mapped: options.Map, roles: map[string][]role{}}
}

func (r *Recognizer) rolesOf(name string) []role {
	roles, known := r.roles[name]
	if known {
		return roles
	}
	roles = rolesOf(name)
	for field, column := range r.mapped {
		if sameName(name, column) {
			roles = append(slices.Clip(roles), role{field: field})
		}
	}
	if len(r.roles) < maxColumns {
		r.roles[strings.Clone(name)] = roles
	}
	return roles
}

// sameName reports whether the user meant a column by a name.
func sameName(column, typed string) bool {
	return squash(typed) != "" && squash(column) == squash(typed)
}

// KnownNames counts the cells of a row that are the name of a field.
func (r *Recognizer) KnownNames(row []string) int {
	known := 0
	for _, name := range row {
		if len(r.rolesOf(name)) > 0 {
			known++
		}
	}
	return known
}

// HoldsData reports whether a row has a date, a post's id or a link to one, as no header has.
func HoldsData(row []string) bool {
	return slices.ContainsFunc(row, func(value string) bool {
		_, isDate := parseDate(value)
		linked, _ := parseLink(value)
		return isDate || linked != 0 || post.TimeOfID(parseID(value)) != 0
	})
}

// CouldBeNames reports whether a row of unknown words can be a header: nearly all filled, and with no number or prose.
func CouldBeNames(row []string) bool {
	return len(row) > 1 && !slices.ContainsFunc(row[1:], func(value string) bool {
		return isNull(value) || isNumber.MatchString(value) || value[0] == '@' || isProse(value)
	})
}

// signs are what an object's cells say about it.
type signs struct {
	text, weakText, time, id, postID, count, account bool
}

// IsPost tells a post from a wrapper, an account or a line of a log.
func (r *Recognizer) IsPost(cells []Cell) bool {
	s := r.signsOf(cells)
	if !s.isPost() {
		return false
	}
	// A wrapper may have a text and a date of its own.
	return s.postID || !slices.ContainsFunc(cells, func(c Cell) bool {
		return strings.HasPrefix(c.Value, "[") && r.signsOf(Flatten(nil, "", gjson.Get(c.Value, "0"))).isPost()
	})
}

func (s signs) isPost() bool {
	if s.text {
		return s.time || s.postID || s.count
	}
	return !s.account && (s.count && (s.time || s.id) || s.weakText && s.postID && s.time)
}

func (r *Recognizer) signsOf(cells []Cell) signs {
	var s signs
	for _, cell := range cells {
		for _, role := range r.rolesOf(cell.Name) {
			if !role.original {
				s.add(role, cell.Value)
			}
		}
	}
	return s
}

func (s *signs) add(r role, value string) {
	switch r.field {
	case Text:
		// Tools save whole responses under "text" and "content", and lists and counts under "tweets".
		isJSON := value != "" && strings.ContainsRune("{[", rune(value[0])) && gjson.Valid(value)
		if !isJSON && !isDigits(value) {
			s.text = s.text || r.rank <= wholeTextRank+1
			s.weakText = s.weakText || r.rank < descriptionRank
		}
	case Time:
		s.time = s.time || value != ""
	case ID:
		s.id = s.id || isDigits(value)
		s.postID = s.postID || post.TimeOfID(parseID(value)) != 0 || floatID.MatchString(value)
	case URL:
		id, _ := parseLink(value)
		s.postID = s.postID || id != 0
		s.id = s.id || id != 0
	case Likes, Reposts:
		_, isCount := parseCount(value)
		s.count = s.count || isCount && r.rank == 0
	case followers:
		s.account = true
	}
}

// NamesTime reports whether a column's name is one of a time.
func NamesTime(name string) bool {
	return hasRole(rolesOf(name), Time) || slices.ContainsFunc(wordsOf(name), stems[Time].MatchString)
}
