package queries

import (
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	// A name cannot start with "-", which would make it a flag on a command line and a formula in a spreadsheet.
	namePattern   = regexp.MustCompile(`^[\pL\p{Nd}_][\pL\pM\p{Nd}_-]*$`)
	windowsDevice = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// name checks a name that will become a file or folder on any system, and be published. It adds it to taken.
func (r *reader) name(s *Study, what, name string, at *value, taken map[string]bool) {
	folded := norm.NFC.String(strings.ToLower(name))
	switch {
	case len(name) > MaxNameBytes:
		r.fail(at, fmt.Sprintf("the %s name is longer than %d bytes", what, MaxNameBytes), "shorten it")
	case s.givesAway(folded):
		r.fail(at, fmt.Sprintf("the %s name contains an account that a query names, and names are published", what),
			"choose a name that does not point to a person, or list the account as an [[organization]] if it is one")
	case !namePattern.MatchString(name):
		r.fail(at, fmt.Sprintf("the %s name %q is not safe as a file or folder name", what, name),
			`use only letters, digits, - and _, and start with a letter, as in "agent-teams"`)
	case windowsDevice.MatchString(folded):
		r.fail(at, fmt.Sprintf("the %s name %q is reserved on Windows", what, name), "choose another name")
	case taken[folded]:
		r.fail(at, fmt.Sprintf("the %s name %q is used twice", what, name),
			"rename one: names must differ by more than upper and lower case")
	}
	taken[folded] = true
}

// givesAway reports whether a lower-case name holds a private account that a query names.
// A short handle has to stand alone, or @ai would rule out "email".
func (s *Study) givesAway(name string) bool {
	const short = 4
	parts := func(text string) []string {
		return strings.FieldsFunc(text, func(c rune) bool { return c == '-' || c == '_' })
	}
	joined := strings.Join(parts(name), "")
	spaced := " " + strings.Join(parts(name), " ") + " "
	for _, account := range s.named {
		words := parts(account)
		bare := strings.Join(words, "")
		held := len(bare) > short && strings.Contains(joined, bare) ||
			strings.Contains(spaced, " "+strings.Join(words, " ")+" ")
		if held && !listed(s.Organizations, account) {
			return true
		}
	}
	return false
}
