package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A plan says which columns give each field. A field's first column with a value gives it.
type plan struct {
	options Options
	columns []*column
	// records is the size of the sample.
	records int

	own, original map[Field][]*column
	used          []*column
	left          []Left
	// missing is set if no column holds the text or the time.
	missing *Question
	// smallIDs says that ids too small to be X's are the posts' own all the same.
	smallIDs bool
	// timedIDs says that the ids are real, so that they tell the time better than a date does.
	timedIDs bool
	// repliesKnown says that a post that is not marked as a reply is none.
	repliesKnown bool
}

// A candidate is a column that may give the field at hand.
type candidate struct {
	*column
	rank int
}

// choose decides what each column holds. The error is a *Question.
func choose(columns []*column, records int, options Options) (*plan, error) {
	p := &plan{options: options, columns: columns, records: records}
	p.own = map[Field][]*column{}
	p.original = map[Field][]*column{}
	// Later choices lean on earlier ones: the text on the link, the id on the text, the time on the id.
	for _, field := range []Field{URL, Text, ID, Time, handle, authorID, Language, Likes, Views, Reposts, Replies} {
		if err := p.chooseOne(field); err != nil {
			return nil, err
		}
	}
	if err := p.chooseRest(); err != nil {
		return nil, err
	}
	if options.AmongOthers && !p.isOfPosts() {
		p.own[Text] = nil
	}
	p.missing = p.whatIsMissing()
	return p, nil
}

// isOfPosts reports whether more than a guess at the text speaks for a table of posts.
func (p *plan) isOfPosts() bool {
	_, isMapped := p.mapped(Text)
	isNamed := slices.ContainsFunc(p.named(Text, false), func(c candidate) bool { return c.rank <= wholeTextRank+1 })
	return isMapped || isNamed || slices.ContainsFunc([]Field{ID, URL, handle, authorID, Likes, Reposts}, p.has)
}

// chooseOne takes the columns of a field that has one true value in a record.
func (p *plan) chooseOne(field Field) error {
	candidates, err := p.candidates(field)
	if err == nil && field == Time {
		candidates, err = p.checkAgainstIDs(candidates)
	}
	if err != nil {
		return err
	}
	var taken []candidate
	for _, c := range candidates {
		at := slices.IndexFunc(taken, func(rival candidate) bool { return !compatible(field, rival, c) })
		switch {
		case at < 0:
			taken = append(taken, c)
			p.take(field, c.column)
		case taken[at].rank == c.rank && field != URL:
			return twoFit(cmp.Or(publicName[field], field), taken[at].name, c.name)
		default:
			p.leave(c.column, field, fmt.Sprintf("%q fits better", taken[at].name))
		}
	}
	if field == Time {
		p.settleTime()
	}
	return nil
}

var publicName = map[Field]Field{authorID: Author, handle: Author, displayName: Author}

// compatible reports whether a column may stand in for a better one where that is empty.
func compatible(field Field, better, c candidate) bool {
	switch field {
	case Text:
		return better.rank == wholeTextRank && c.rank <= wholeTextRank+1 || better.agrees(c.column, sameText)
	case ID, authorID:
		return better.agrees(c.column, func(a, b string) bool { return bareID(a) == bareID(b) })
	case Time:
		return better.agrees(c.column, sameTime)
	case handle:
		return better.agrees(c.column, func(a, b string) bool {
			return strings.EqualFold(parseHandle(a), parseHandle(b))
		})
	case Likes, Views, Reposts, Replies:
		return better.agrees(c.column, func(a, b string) bool {
			x, _ := parseCount(a)
			y, _ := parseCount(b)
			return x == y
		})
	}
	return better.agrees(c.column, strings.EqualFold)
}

// sameText allows for one of the two being cut short.
func sameText(a, b string) bool {
	n := min(len(a), len(b), 100)
	return a[:n] == b[:n]
}

// candidates returns the columns whose names and values fit a field, best first.
func (p *plan) candidates(field Field) ([]candidate, error) {
	public := cmp.Or(publicName[field], field)
	mapped, isMapped := p.mapped(public)
	switch {
	case isMapped && mapped == nil:
		return nil, nil
	case isMapped:
		return p.checkMapped(field, mapped)
	}
	var fitting []candidate
	for _, c := range p.named(field, false) {
		reason := cmp.Or(c.misfit(field), p.doubt(field, c))
		if reason != "" {
			p.leave(c.column, field, reason)
			continue
		}
		fitting = append(fitting, c)
	}
	if slices.ContainsFunc(fitting, func(c candidate) bool { return len(c.sample) > 0 && !c.late }) {
		return fitting, nil
	}
	for _, c := range p.columns {
		if c.isUnnamed() && !slices.Contains(p.used, c) && p.looksLike(field, c) {
			fitting = append(fitting, candidate{c, guessedRank})
		}
	}
	return fitting, nil
}

// guessedRank is that of a column whose name the table lacks.
const guessedRank = 9

// named returns the columns whose names fit a field, best first. A column that the user gave to a field has no other.
func (p *plan) named(field Field, original bool) []candidate {
	var found []candidate
	for _, c := range p.columns {
		at := slices.IndexFunc(c.roles, func(r role) bool { return r.field == field && r.original == original })
		if at >= 0 && !p.isMapped(c) {
			found = append(found, candidate{c, c.roles[at].rank})
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return a.rank - b.rank })
	return found
}

// mapped returns the column that the user chose for a field, which is nil for "none".
// A name that this table lacks is meant for another file.
func (p *plan) mapped(field Field) (*column, bool) {
	name, given := p.options.Map[field]
	if !given || name == "" {
		return nil, given
	}
	at := slices.IndexFunc(p.columns, func(c *column) bool { return c.name == name })
	if at < 0 {
		at = slices.IndexFunc(p.columns, func(c *column) bool { return sameName(c.name, name) })
	}
	if at < 0 {
		return nil, false
	}
	return p.columns[at], true
}

func (p *plan) isMapped(c *column) bool {
	for field := range p.options.Map {
		if mapped, _ := p.mapped(field); mapped == c {
			return true
		}
	}
	return false
}

func (p *plan) checkMapped(field Field, c *column) ([]candidate, error) {
	reason := c.misfit(field)
	switch {
	// An author's column holds ids, or else handles, or else names.
	case field == authorID && !c.mostly(hashPattern.MatchString) &&
		!c.mostly(func(v string) bool { return parseID(v) != 0 }):
		return nil, nil
	case publicName[field] == Author && (reason != "" || slices.Contains(p.used, c)):
		return nil, nil
	case reason != "":
		return nil, &Question{
			Problem: fmt.Sprintf("column %q cannot give the %s: %s", c.name, field, reason),
			Mend:    fmt.Sprintf("name another column, or add --map %s= to take none", field),
		}
	}
	p.smallIDs = p.smallIDs || field == ID
	return []candidate{{column: c}}, nil
}

// doubt says why the rest of the table speaks against a column whose own name and values fit, or returns "".
func (p *plan) doubt(field Field, c candidate) string {
	describesAccount := len(p.named(followers, false)) > 0
	switch {
	case field == Text && c.rank == descriptionRank && len(p.own[URL]) == 0,
		field == Likes && c.rank == accountLikesRank && describesAccount:
		return "it may be the account's"
	case field == Text && c.rank > wholeTextRank+1 && (c.late || len(c.sample) == 0):
		return "it is nearly always empty"
	case field == Text && len(c.sample) > 0 && c.mostly(byline.MatchString):
		return "it holds only the line above a post, with its author and date"
	case field == authorID && slices.Contains(p.own[handle], c.column):
		return "it holds handles"
	case field == ID:
		return p.doubtID(c.column)
	}
	return ""
}

// looksLike reports whether the values of a column with an unknown name are those of a field.
func (p *plan) looksLike(field Field, c *column) bool {
	filled := 10*len(c.sample) >= 9*p.records
	words := strings.Join(wordsOf(c.name), " ")
	isAuthors := filled && !otherAccount.MatchString(words)
	switch {
	case field == handle && handleWords.MatchString(words):
		return isAuthors && c.misfit(handle) == ""
	case field == authorID:
		return isAuthors && authorIDWords.MatchString(words) && c.misfit(authorID) == ""
	case slices.ContainsFunc(wordsOf(c.name), aboutSomethingElse.MatchString):
		return false
	}
	switch field {
	case URL:
		return filled && c.share(isLink) >= 0.9
	case Text:
		return filled && c.mostly(isProse) && c.distinct() >= 0.3
	case ID:
		return filled && c.share(isPostID) >= 0.9 && c.misfit(ID) == "" && p.doubtID(c) == "" && p.datesConfirm(c)
	case Time:
		// Any number would pass for a date.
		return filled && c.share(isDate) >= 0.9 && (c.suggests(Time) || !c.mostly(isNumber.MatchString))
	case handle:
		return filled && c.share(func(v string) bool { return v[0] == '@' && isHandle(v) }) >= 0.9
	case Language:
		return c.suggests(field) && c.misfit(field) == ""
	case Likes, Views, Reposts, Replies:
		// A name with two of these, such as retweet_like_count, is about another post.
		others := slices.ContainsFunc(counts, func(other Field) bool { return other != field && c.suggests(other) })
		return c.suggests(field) && !others && !c.suggests(ID) && c.share(isCount) >= 0.9
	}
	return false
}

var (
	isNumber = regexp.MustCompile(`^[\d.,eE+]+$`)
	byline   = regexp.MustCompile(`^.*\n@\w+\n·\n.*$`)
)

// chooseRest takes the columns that cannot contradict one another: any of them may mark a post.
func (p *plan) chooseRest() error {
	names, err := p.candidates(displayName)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(names, func(c candidate) bool { return !slices.Contains(p.used, c.column) })
	if at >= 0 {
		p.take(displayName, names[at].column)
	}
	for _, field := range []Field{timeOfDay, article, media, isRepost, isReply, postType, isAd} {
		for _, c := range p.named(field, false) {
			if c.misfit(field) == "" {
				p.take(field, c.column)
			}
		}
	}
	for _, field := range ofOriginal {
		for _, c := range p.named(field, true) {
			p.original[field] = append(p.original[field], c.column)
			p.used = append(p.used, c.column)
		}
	}
	p.repliesKnown = len(p.own[isReply]) > 0 || slices.ContainsFunc(p.own[postType], func(c *column) bool {
		return len(c.sample) > 0 && c.share(namesReply) > 0
	})
	return nil
}

func (p *plan) take(field Field, c *column) {
	if c.hasThreeDecimals() {
		c.decimals = ".000"
	}
	p.own[field] = append(p.own[field], c)
	p.used = append(p.used, c)
}

func (p *plan) leave(c *column, field Field, reason string) {
	p.left = append(p.left, Left{Column: c.name, Field: cmp.Or(publicName[field], field), Reason: reason})
}

// has reports whether the sample has a value for a field.
func (p *plan) has(field Field) bool {
	return slices.ContainsFunc(p.own[field], func(c *column) bool { return len(c.sample) > 0 })
}
