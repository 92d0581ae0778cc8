package record

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"xstudy/collect/post"
)

// A column is a name and a sample of the values under it.
type column struct {
	name  string
	roles []role
	// sample holds the values that are not null, by the number of their record.
	sample map[int]string
	// late says that the column first came after the sample.
	late bool
	// orders are those in which all its dates so far can be read, and twoWays says that it matters.
	orders  order
	twoWays bool
	// decimals is what every count of the column ends in.
	decimals string
	// value is that of the record being read.
	value string
}

func newColumn(name string) *column {
	return &column{name: name, roles: rolesOf(name), sample: map[int]string{}, orders: anyOrder}
}

func (c *column) remember(record int, value string) {
	value = strings.TrimSpace(value)
	if !isNull(value) {
		c.sample[record] = value
	}
}

// share returns the part of the sample that passes a test. An empty sample passes.
func (c *column) share(test func(value string) bool) float64 {
	if len(c.sample) == 0 {
		return 1
	}
	passed := 0
	for _, value := range c.sample {
		if test(value) {
			passed++
		}
	}
	return float64(passed) / float64(len(c.sample))
}

func (c *column) mostly(test func(value string) bool) bool { return c.share(test) >= 0.5 }

// misfit says why the column's values cannot be a field's, or returns "".
func (c *column) misfit(field Field) string {
	switch field {
	case ID, authorID:
		return c.misfitID(field)
	case URL:
		return unless(c.mostly(isLink), "it holds no links to posts")
	case Time:
		return unless(c.mostly(isDate), "it holds no whole dates")
	case timeOfDay:
		return unless(c.mostly(new(date).addClock), "it holds no times of day")
	case Text:
		return unless(c.share(isText) >= 0.2, "it holds no text")
	case handle:
		return unless(c.share(isHandle) >= 0.9, "it holds no handles")
	case displayName:
		return unless(c.mostly(isName), "it holds no names")
	case Language:
		return unless(c.mostly(isLanguage), "it holds no language codes")
	case Likes, Views, Reposts, Replies:
		return unless(c.mostly(isCount) && !c.isYesOrNo(), "it holds no counts")
	case isRepost, isReply:
		// "retweet" and "reply" are also names of counts.
		isAlsoCount := hasRole(c.roles, Reposts) || hasRole(c.roles, Replies)
		return unless(!isAlsoCount || c.isYesOrNo(), "it is no yes or no")
	}
	return ""
}

func unless(fits bool, reason string) string {
	if fits {
		return ""
	}
	return reason
}

func (c *column) misfitID(field Field) string {
	isLong := func(value string) bool { return len(value) >= 16 || isRounded(value) }
	switch {
	case len(c.sample) == 0, field == ID && c.mostly(isExactID):
		return ""
	case c.share(isRounded) > c.share(isLong)/2:
		return "its ids have lost digits, as when a spreadsheet saves them"
	case c.mostly(func(value string) bool { return parseID(value) != 0 }):
		return ""
	case field == ID || c.mostly(func(value string) bool { return value == "0" }):
		return "it holds no ids"
	}
	// Under a name that may as well be a handle's, only a hash is an id.
	return unless(!hasRole(c.roles, handle) || c.mostly(hashPattern.MatchString), "it holds no ids")
}

var (
	hashPattern = regexp.MustCompile(`^[\w+/=-]{21,}$`)
	yesOrNo     = regexp.MustCompile(`(?i)^(true|false|yes|no|0|1)$`)
)

// isYesOrNo is asked only of names that may be a flag's, since a count too may be all 0 and 1.
func (c *column) isYesOrNo() bool {
	return (hasRole(c.roles, isRepost) || hasRole(c.roles, isReply)) && c.share(yesOrNo.MatchString) == 1
}

func isLink(value string) bool {
	id, _ := parseLink(value)
	return id != 0
}

func isDate(value string) bool {
	_, ok := parseDate(value)
	return ok
}

func isCount(value string) bool {
	_, ok := parseCount(value)
	return ok
}

func isLanguage(value string) bool {
	_, ok := parseLanguage(value)
	return ok
}

func isHandle(value string) bool { return parseHandle(value) != "" && !isDigits(value) }

func isExactID(value string) bool { return parseID(value) != 0 && !isRounded(value) }

func isPostID(value string) bool { return post.TimeOfID(parseID(value)) != 0 }

func isText(value string) bool {
	return !isDigits(value) && !floatID.MatchString(value) && !isLink(value) && !strings.HasPrefix(value, "[{")
}

func isName(value string) bool {
	const longest = 60
	return isText(value) && utf8.RuneCountInString(value) <= longest
}

// isProse is stricter than isText, for a column whose name says nothing.
func isProse(value string) bool {
	isWords := strings.Count(value, " ") >= 3 || len(value)-utf8.RuneCountInString(value) >= 16
	return isWords && !strings.ContainsAny(value[:1], "<[{") && !isDate(value)
}

// distinct returns the share of the sample's values that are no repeats.
func (c *column) distinct() float64 {
	seen := map[string]bool{}
	for _, value := range c.sample {
		seen[value] = true
	}
	return float64(len(seen)) / float64(max(len(c.sample), 1))
}

// agrees reports whether two columns say the same in nine of ten records that have both.
func (c *column) agrees(other *column, same func(a, b string) bool) bool {
	both, differing := 0, 0
	for record, a := range c.sample {
		b, found := other.sample[record]
		if !found {
			continue
		}
		both++
		if !same(a, b) {
			differing++
		}
	}
	return 10*differing <= both
}

// suggests reports whether a word of the column's name is typical of a field.
func (c *column) suggests(field Field) bool {
	return slices.ContainsFunc(wordsOf(c.name), stems[field].MatchString)
}

// isUnnamed reports whether the table of names lacks a column of the sample, which may then be taken on its values.
func (c *column) isUnnamed() bool {
	return len(c.roles) == 0 && len(c.sample) > 0 && !c.late && isTopLevel(c.name)
}

// hasThreeDecimals tells counts written as 12.000 from counts in thousands, which do not all end so.
func (c *column) hasThreeDecimals() bool {
	const enough = 3
	return len(c.sample) >= enough && c.share(func(value string) bool { return strings.HasSuffix(value, ".000") }) == 1
}

// narrowOrder rules out the orders of day and month in which a value is no date.
func (c *column) narrowOrder(value string) {
	d, ok := parseDate(value)
	if !ok || d.orders == yearFirst {
		return
	}
	c.orders &= d.orders
	c.twoWays = c.twoWays || d.numbers[0] != d.numbers[1] || d.orders&yearFirst != 0
}

// isUndecided reports whether the column's dates so far leave more than one order, or none.
func (c *column) isUndecided() bool {
	return c.twoWays && !slices.Contains([]order{dayFirst, monthFirst, yearFirst}, c.orders)
}

func (c *column) orderQuestion() *Question {
	problem := "the dates in column %q could have day and month either way round"
	if c.orders == 0 {
		problem = "the dates in column %q have day and month both ways round"
	}
	return &Question{
		Problem: fmt.Sprintf(problem, c.name),
		Mend:    "save that column as YYYY-MM-DD, or keep the posts' ids or links in the file, which give their times",
	}
}
