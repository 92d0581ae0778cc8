package record

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// sources returns the columns that gave a field, under the name that --map has for it.
func (p *plan) sources(field Field) []*column {
	// firstOf returns the columns with values of the first group of fields that has any.
	firstOf := func(groups ...[]Field) []*column {
		var columns []*column
		for _, fields := range groups {
			for _, f := range fields {
				columns = append(columns, p.own[f]...)
			}
			columns = slices.DeleteFunc(columns, func(c *column) bool { return len(c.sample) == 0 })
			if len(columns) > 0 {
				break
			}
		}
		return columns
	}
	switch field {
	case Author:
		return firstOf([]Field{authorID, handle}, []Field{URL}, []Field{displayName})
	case ID:
		return firstOf([]Field{ID}, []Field{URL})
	case Time:
		var columns []*column
		if p.has(Time) {
			columns = firstOf([]Field{Time, timeOfDay})
		}
		if len(p.idTimes()) > 0 && (p.timedIDs || !p.has(Time)) {
			columns = append(columns, p.sources(ID)...)
		}
		return columns
	}
	return firstOf([]Field{field})
}

func (p *plan) describe(seen oddities) *Columns {
	described := &Columns{Notes: p.notes(seen)}
	for _, field := range mappable {
		mapped, _ := p.mapped(field)
		taken := Taken{Field: field, Mapped: mapped != nil}
		for _, c := range p.sources(field) {
			taken.Columns = append(taken.Columns, c.name)
		}
		if taken.Columns != nil || taken.Mapped {
			described.Taken = append(described.Taken, taken)
			continue
		}
		if field == URL {
			continue
		}
		described.Missing = append(described.Missing, field)
		for _, c := range p.columns {
			if field != ID && c.isUnnamed() && c.suggests(field) {
				p.leave(c, field, "its name or its values leave a doubt")
			}
		}
	}
	for _, left := range p.left {
		isUsed := slices.ContainsFunc(p.used, func(c *column) bool { return c.name == left.Column })
		isListed := slices.ContainsFunc(described.Left, func(l Left) bool { return l.Column == left.Column })
		if !isUsed && !isListed {
			described.Left = append(described.Left, left)
		}
	}
	return described
}

func (p *plan) notes(seen oddities) []string {
	var notes []string
	switch {
	case seen.noZone && p.options.Zone == nil:
		notes = append(notes, "dates name no zone and were taken as UTC; add --timezone ZONE if they are local")
	case seen.noZone:
		notes = append(notes, "dates name no zone and were taken as "+p.options.Zone.String())
	}
	if seen.dayOnly {
		notes = append(notes, "dates without a time of day were taken as midnight UTC")
	}
	if seen.derivedIDs {
		notes = append(notes, "posts without a usable id are told apart by author, time and text")
	}
	if seen.ads {
		notes = append(notes, "promoted posts were left out")
	}
	for _, field := range counts {
		if seen.unreadCounts[field] {
			notes = append(notes, fmt.Sprintf("some values for %s are no counts, and were taken as unknown", field))
		}
	}
	return notes
}

// whatIsMissing asks for the text or the time, if no column holds it.
func (p *plan) whatIsMissing() *Question {
	field, fits := Text, isProse
	switch {
	case !p.has(Text):
	case !p.has(Time) && len(p.idTimes()) == 0:
		field, fits = Time, isDate
	default:
		return nil
	}
	var all, likely []string
	for _, c := range p.columns {
		if !isTopLevel(c.name) {
			continue
		}
		all = append(all, strconv.Quote(c.name))
		if len(c.sample) > 0 && c.mostly(fits) {
			likely = append(likely, mapFlag(field, c.name))
		}
	}
	const mostNamed = 30
	mend := fmt.Sprintf("if one does, add --map %s=COLUMN; the columns are %s",
		field, strings.Join(all[:min(len(all), mostNamed)], ", "))
	if len(likely) > 0 {
		mend = "if one does, add " + strings.Join(likely[:min(len(likely), mostNamed)], " or ")
	}
	problem := "no column holds the posts' text"
	if field == Time {
		problem = "no column holds the posts' time (a whole date, an id or a link)"
	}
	return &Question{Problem: problem, Mend: mend, Missing: field}
}

// isTopLevel tells a column of the record itself from a path into one of its objects, whose keys may be data.
func isTopLevel(name string) bool {
	return !strings.ContainsAny(name, "/.") || strings.Contains(name, " ")
}

func twoFit(field Field, first, second string) *Question {
	return &Question{
		Problem: fmt.Sprintf("columns %q and %q both fit the %s, and they differ", first, second, field),
		Mend:    fmt.Sprintf("add %s or %s", mapFlag(field, first), mapFlag(field, second)),
	}
}

var (
	plainWord     = regexp.MustCompile(`^[\pL\pN_./-]+$`)
	specialInText = regexp.MustCompile(`[^\pL\pN_./()#-]+`)
)

// mapFlag spells the flag that takes a column, safe to paste into any shell. Names match without their punctuation.
func mapFlag(field Field, column string) string {
	if plainWord.MatchString(column) {
		return fmt.Sprintf("--map %s=%s", field, column)
	}
	return fmt.Sprintf(`--map "%s=%s"`, field, strings.TrimSpace(specialInText.ReplaceAllString(column, " ")))
}
