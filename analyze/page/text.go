// Package page turns a report's words and tables into Markdown, HTML, CSV and Slack messages.
//
// Labels, questions and queries come from users, and each of these formats has characters that would make
// them markup, a link or a formula. This package is the one place that knows which: users' text stays text.
package page

import (
	"regexp"
	"strings"
	"unicode"
)

// Text returns s as one line of Markdown that shows s and does nothing, in prose, a heading, a link's or an
// image's text, or a table cell. It escapes no more than it must, since people read the Markdown file too.
func Text(s string) string {
	s = OneLine(s)
	var out strings.Builder
	for i, r := range s {
		before := s[:i]
		after := s[i:]
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '@' && domain.MatchString(after):
			// GitHub finds mail addresses after it has undone escapes, so only an invisible character stops it.
			out.WriteString("@&NoBreak;")
		case isMarkup(r, before, after):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

var (
	domain       = regexp.MustCompile(`^@[\w-]*\.[\w.-]`)
	entity       = regexp.MustCompile(`^&#?\w+;`)
	listNumber   = regexp.MustCompile(`^\d{1,9}$`)
	alphanumeric = regexp.MustCompile(`^[[:alnum:]]+$`)
	backticks    = regexp.MustCompile("`+")
)

// isMarkup reports whether r, which starts after, could be read as Markdown in its place.
func isMarkup(r rune, before, after string) bool {
	next := after[1:]
	endsNumber := func() bool { return (next == "" || next[0] == ' ') && listNumber.MatchString(before) }
	switch r {
	case '\\', '`', '*', '~', '[', ']', '|', '$':
		return true
	case '_':
		return before == "" || next == "" || !alphanumeric.MatchString(before[len(before)-1:]+next[:1])
	case '&':
		return entity.MatchString(after)
	case '#':
		return before == "" || strings.HasSuffix(before, " ")
	case '-', '+', '=':
		return before == ""
	case '!':
		return next == "" // a link may follow
	case ':':
		return before == "" || strings.HasPrefix(next, "//")
	case '.':
		return endsNumber() || strings.EqualFold(before[max(0, len(before)-3):], "www")
	case ')':
		return endsNumber()
	}
	return false
}

// Code returns s as one line of inline code, for prose or a table cell. It returns "" for blank text.
func Code(s string) string {
	// An escaped bar inside a span keeps its backslash everywhere but in a table, so bars stand between spans.
	parts := strings.Split(OneLine(s), "|")
	for i, part := range parts {
		if strings.TrimSpace(part) == "" {
			continue
		}
		longest := 0
		for _, run := range backticks.FindAllString(part, -1) {
			longest = max(longest, len(run))
		}
		if strings.Trim(part, "` ") != part {
			part = " " + part + " "
		}
		fence := strings.Repeat("`", longest+1)
		parts[i] = fence + part + fence
	}
	return strings.Join(parts, `\|`)
}

// OneLine makes each run of white space and control characters one space, and drops the characters that
// XML forbids or that would turn the text around it right to left.
func OneLine(s string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r):
			return ' '
		case unicode.In(r, unicode.Bidi_Control, unicode.Noncharacter_Code_Point):
			return -1
		}
		return r
	}, s)), " ")
}
