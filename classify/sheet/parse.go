package sheet

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"xstudy/classify/keyword"
	"xstudy/queries/hint"
)

// mostNamed is how many bad cells are named one by one.
const mostNamed = 10

// An Answer is what a reader said of one post, with tags by their index. A tag in neither set was not answered.
type Answer struct {
	ID      uint64
	Yes, No keyword.Set
}

// A Sheet is what a person filled in.
type Sheet struct {
	// Posts has the id of every post on the sheet, answered or not, in rising order.
	Posts []uint64
	// Answers has the posts with at least one answer, sorted by ID.
	Answers []Answer
	// Marked reports whether anything was entered outside the post and text columns, even if it was not read.
	Marked bool
	// Notes say what was left out, and how to have it counted.
	Notes []string
}

// Parse reads a sheet for a study with these tags, however a spreadsheet program saved it. A blank is unanswered.
// An answer that is neither yes nor no, contradicts another or has lost its key is left out, with a note.
// Parse fails only where the rows cannot be told apart.
func Parse(data []byte, tags []string) (Sheet, error) {
	g, err := readGrid(data)
	if err != nil {
		return Sheet{}, err
	}
	g.rows = slices.DeleteFunc(g.rows, g.isHeader)
	columns := g.tagColumns(tags)
	answers, mistakes := g.readAnswers(columns)
	sheet := Sheet{Marked: g.marked(), Notes: g.unreadColumns(columns)}
	for _, mistake := range mistakes[:min(len(mistakes), mostNamed)] {
		sheet.Notes = append(sheet.Notes, fmt.Sprintf("%v, so it is left out: %s", mistake, hint.Of(mistake)))
	}
	if len(mistakes) > mostNamed {
		sheet.Notes = append(sheet.Notes, fmt.Sprintf("%d more cells like those are left out", len(mistakes)-mostNamed))
	}
	for tag, name := range tags {
		if dropUnclear(answers, tag) {
			sheet.Notes = append(sheet.Notes, fmt.Sprintf("label column %q has yeses and blanks but not one no, so a "+
				"blank could mean no or not read yet, and the column is left out: write no for each post that was "+
				"read and lacks the tag", name))
		}
	}
	for _, answer := range answers {
		sheet.Posts = append(sheet.Posts, answer.ID)
		if answer != (Answer{ID: answer.ID}) {
			sheet.Answers = append(sheet.Answers, answer)
		}
	}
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

// readAnswers returns an answer for each post, sorted by ID, and the cells that it passed over.
func (g *grid) readAnswers(columns []tagColumn) (answers []Answer, mistakes []error) {
	byID := map[uint64]Answer{}
	for _, r := range g.rows {
		id, ok := g.id(r)
		if !ok {
			answered := slices.ContainsFunc(columns, func(c tagColumn) bool { return r.cell(c.column) != "" })
			if answered && !g.isFooter(r) {
				mistakes = append(mistakes, g.damagedKey(r))
			}
			continue
		}
		answer := byID[id]
		answer.ID = id
		mistakes = append(mistakes, g.readRow(r, columns, &answer)...)
		byID[id] = answer
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		said := byID[id]
		answers = append(answers, Answer{ID: id, Yes: said.Yes.Without(said.No), No: said.No.Without(said.Yes)})
	}
	return answers, mistakes
}

func (g *grid) readRow(r row, columns []tagColumn, answer *Answer) (mistakes []error) {
	for _, c := range columns {
		switch replyOf(r.cell(c.column)) {
		case blank:
			continue
		case yes:
			answer.Yes.Add(c.tag)
		case no:
			answer.No.Add(c.tag)
		case unknown:
			mistakes = append(mistakes, g.mistake(r, c.column, "the answer is neither yes nor no",
				"write yes or no (or y and n, or 1 and 0), or clear the cell if unsure"))
		}
		if answer.Yes.Has(c.tag) && answer.No.Has(c.tag) {
			mistakes = append(mistakes, g.mistake(r, c.column, "the same post has both yes and no",
				"make its answers agree, or delete the repeated row or column"))
		}
	}
	return mistakes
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
	var dropped keyword.Set
	dropped.Add(tag)
	for i := range answers {
		answers[i].Yes = answers[i].Yes.Without(dropped)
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
	answered := make([]bool, len(g.titles))
	other := make([]bool, len(g.titles))
	for _, c := range columns {
		other[c.column] = true
	}
	for _, r := range g.rows {
		for column := range min(len(r.cells), len(g.titles)) {
			v := replyOf(r.cell(column))
			answered[column] = answered[column] || v == yes || v == no
			other[column] = other[column] || v == unknown
		}
	}
	var notes []string
	for column := range g.titles {
		if answered[column] && !other[column] && column != g.texts {
			// The title is not quoted: notes are published, and it could be a person's name.
			notes = append(notes, fmt.Sprintf("label column %d has answers but is not named for a tag of the study, "+
				"and is left out: give it a tag's name to have it read", column+1))
		}
	}
	return notes
}
