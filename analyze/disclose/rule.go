package disclose

import (
	"iter"
	"regexp"
	"slices"
	"strconv"

	"xstudy/classify/table"
	"xstudy/queries/calendar"
)

// A Rule says when a sample's posts come from too few people to describe. The zero Rule lets anything through,
// as suits a listed organization.
type Rule struct {
	// MinAuthors is the fewest authors that a figure may describe.
	MinAuthors int
	// nameless lists the months whose posts name no author at all. There, each post stands in for one.
	nameless []calendar.Window
}

var fromOperator = regexp.MustCompile(`(?i)(^|[\s(])from:`)

// NewRule makes the rule for the posts that a query found.
func NewRule(minAuthors int, query string, rows []table.Row, members []table.Member) Rule {
	rule := Rule{MinAuthors: minAuthors}
	// Posts cannot stand in for authors where the query itself says that they are a few people's.
	if fromOperator.MatchString(query) {
		return rule
	}
	for next := 0; next < len(members); {
		month := calendar.Month.Period(calendar.DayOf(rows[members[next].Row].Time))
		named := false
		for ; next < len(members) && month.Contains(calendar.DayOf(rows[members[next].Row].Time)); next++ {
			named = named || rows[members[next].Row].Author != 0
		}
		if !named {
			rule.nameless = append(rule.nameless, month)
		}
	}
	return rule
}

// A person is an author's number, or for a post that stands in for its author, a negative number. 0 is nobody known.
type person int32

func (r Rule) person(rows []table.Row, member table.Member) person {
	row := &rows[member.Row]
	if row.Author != 0 {
		return person(row.Author)
	}
	day := calendar.DayOf(row.Time)
	if slices.ContainsFunc(r.nameless, func(month calendar.Window) bool { return month.Contains(day) }) {
		return person(-member.Row - 1)
	}
	return 0
}

// A crowd is the people behind some posts, counted only as far as the rule needs.
type crowd struct {
	hasPosts bool
	// people are sorted.
	people []person
}

func (c *crowd) add(who person) {
	c.hasPosts = true
	at, known := slices.BinarySearch(c.people, who)
	if who != 0 && !known {
		c.people = slices.Insert(c.people, at, who)
	}
}

// with returns the people of both crowds.
func (c crowd) with(other crowd) crowd {
	both := crowd{hasPosts: c.hasPosts || other.hasPosts, people: slices.Clone(c.people)}
	for _, who := range other.people {
		both.add(who)
	}
	return both
}

// within reports whether everyone in the crowd is in another.
func (c crowd) within(other crowd) bool {
	return len(c.with(other).people) == len(other.people)
}

// few is false for no posts at all: zero may be shown.
func (r Rule) few(c crowd) bool { return c.hasPosts && len(c.people) < r.MinAuthors }

func (r Rule) crowd(rows []table.Row, members iter.Seq[table.Member]) crowd {
	var c crowd
	for member := range members {
		c.add(r.person(rows, member))
		if !r.few(c) {
			break
		}
	}
	return c
}

// Few reports whether there are some posts, and they come from too few people to describe.
func (r Rule) Few(rows []table.Row, members []table.Member) bool {
	return r.few(r.crowd(rows, slices.Values(members)))
}

// Blur keeps two significant digits of a rate or span of a few people's posts, from which the posts' times would follow.
func Blur(x float64) float64 {
	blurred, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 2, 64), 64)
	return blurred
}

// FewAccounts reports whether a figure that rests on this many known accounts would describe too few.
func (r Rule) FewAccounts(accounts int) bool { return accounts > 0 && accounts < r.MinAuthors }
