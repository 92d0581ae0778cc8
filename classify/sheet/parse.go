package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"xstudy/classify/keyword"
)

// An Answer is a reader's verdict on one post, with tags by their index. A tag in neither set was not answered.
type Answer struct {
	ID      uint64
	Yes, No keyword.Set
}

// A Sheet is what a person filled in.
type Sheet struct {
	// Answers has the posts with at least one answer, sorted by ID.
	Answers []Answer
	// Marked reports whether anything was entered outside the post and text columns, even if it was not read.
	Marked bool
	// Notes say what was left out, and how to have it counted.
	Notes []string
}

// Parse reads a sheet for a study with these tags, however a spreadsheet program saved it. A blank is unanswered.
// An answer that is neither yes nor no, contradicts another or has lost its key is an error.
func Parse(data []byte, tags []string) (Sheet, error) {
	g, err := readGrid(data)
	if err != nil {
		return Sheet{}, err
	}
	g.rows = slices.DeleteFunc(g.rows, g.isHeader)
	columns := g.tagColumns(tags)
	sheet := Sheet{Marked: g.marked(), Notes: g.unreadColumns(columns)}
	var answers []Answer
	places := map[uint64]int{}
	for _, r := range g.rows {
		id, ok := g.id(r)
		if !ok {
			answered := slices.ContainsFunc(columns, func(c tagColumn) bool { return r.cell(c.column) != "" })
			if answered && !g.isFooter(r) {
				return Sheet{}, g.damagedKey(r)
			}
			continue
		}
		place, seen := places[id]
		if !seen {
			place, places[id] = len(answers), len(answers)
			answers = append(answers, Answer{ID: id})
		}
		if err := g.readAnswers(r, columns, &answers[place]); err != nil {
			return Sheet{}, err
		}
	}
	for tag, name := range tags {
		if dropUnclear(answers, tag) {
			sheet.Notes = append(sheet.Notes, fmt.Sprintf(
				"label column %q has yeses and blanks but not one no, so a blank could mean no or not read yet, and the column is left out: write no for each post that was read and lacks the tag", name))
		}
	}
	for _, answer := range answers {
		if answer != (Answer{ID: answer.ID}) {
			sheet.Answers = append(sheet.Answers, answer)
		}
	}
	slices.SortFunc(sheet.Answers, func(a, b Answer) int { return cmp.Compare(a.ID, b.ID) })
	return sheet, nil
}

type tagColumn struct{ column, tag int }

// tagColumns finds the tags' columns. A title that is no tag's exact name may have a space or _ for a hyphen.
func (g *grid) tagColumns(tags []string) []tagColumn {
	loose := strings.NewReplacer(" ", "-", "_", "-").Replace
	byTitle := map[string]int{}
	for tag, name := range tags {
		byTitle[loose(fold(name))] = tag
	}
	for tag, name := range tags {
		byTitle[fold(name)] = tag
	}
	var columns []tagColumn
	for column, title := range g.titles {
		title = strings.TrimSpace(strings.TrimPrefix(title, tagPrefix))
		tag, ok := byTitle[title]
		if !ok {
			tag, ok = byTitle[loose(title)]
		}
		if ok && column != g.keys && column != g.texts {
			columns = append(columns, tagColumn{column, tag})
		}
	}
	return columns
}

func (g *grid) readAnswers(r row, columns []tagColumn, answer *Answer) error {
	for _, c := range columns {
		switch verdictOf(r.cell(c.column)) {
		case yes:
			answer.Yes.Add(c.tag)
		case no:
			answer.No.Add(c.tag)
		case unknown:
			return g.mistake(r, c.column, "the answer is neither yes nor no", "write yes or no (or y and n, or 1 and 0), or clear the cell if unsure")
		}
		if answer.Yes.Has(c.tag) && answer.No.Has(c.tag) {
			return g.mistake(r, c.column, "the same post has both yes and no", "make its answers agree, or delete the repeated row or column")
		}
	}
	return nil
}

// dropUnclear removes a tag's answers, and reports true, if some are yes, some are blank and none is no.
func dropUnclear(answers []Answer, tag int) bool {
	yeses := 0
	for i := range answers {
		if answers[i].No.Has(tag) {
			return false
		}
		if answers[i].Yes.Has(tag) {
			yeses++
		}
	}
	if yeses == 0 || yeses == len(answers) {
		return false
	}
	for i := range answers {
		var kept keyword.Set
		for other := range answers[i].Yes.All() {
			if other != tag {
				kept.Add(other)
			}
		}
		answers[i].Yes = kept
	}
	return true
}

func (g *grid) marked() bool {
	for _, r := range g.rows {
		for column := range r.cells {
			if column != g.keys && column != g.texts && r.cell(column) != "" {
				return true
			}
		}
	}
	return false
}

// unreadColumns notes each column that holds nothing but answers and belongs to no tag, as after a tag is renamed.
func (g *grid) unreadColumns(columns []tagColumn) []string {
	answered, other := make([]bool, len(g.titles)), make([]bool, len(g.titles))
	for _, c := range columns {
		other[c.column] = true
	}
	for _, r := range g.rows {
		for column := range min(len(r.cells), len(g.titles)) {
			v := verdictOf(r.cell(column))
			answered[column] = answered[column] || v == yes || v == no
			other[column] = other[column] || v == unknown
		}
	}
	var notes []string
	for column := range g.titles {
		if answered[column] && !other[column] && column != g.texts {
			// The title is not quoted: notes are published, and it could be a person's name.
			notes = append(notes, fmt.Sprintf("label column %d has answers but is not named for a tag of the study, and is left out: give it a tag's name to have it read", column+1))
		}
	}
	return notes
}
