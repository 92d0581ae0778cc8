package claims

import (
	"regexp"
	"slices"
	"strings"
)

// A claim is a figure in a text, with what the words around it name.
type claim struct {
	figure
	line     int
	sentence string
	reach    reach
	// cues are those of the sentence and of what leads into it, and dates are the nearest that are named.
	cues  cue
	dates []dateSpan
}

// A reach lists the mentions around a figure, nearest first: its clause's, its sentence's, and those of what leads
// into the sentence, such as the one before it and the headings above.
type reach [][]mention

// nearest returns the wanted mentions out to the first level that has one that is not weak, and that level.
func (r reach) nearest(wanted func(mention) bool) (found []mention, level int) {
	for level, mentions := range r {
		settled := false
		for _, m := range mentions {
			if wanted(m) {
				found = append(found, m)
				settled = settled || !m.weak
			}
		}
		if settled {
			return found, level
		}
	}
	return found, len(r)
}

func cuesOf(mentions []mention) cue {
	var all cue
	for _, m := range mentions {
		all |= m.cue
	}
	return all
}

// A passage is what a stretch of a text names.
type passage struct {
	mentions []mention
	dates    []dateSpan
}

func (p passage) plus(other passage) passage {
	return passage{slices.Concat(p.mentions, other.mentions), slices.Concat(p.dates, other.dates)}
}

// A reader goes through one document.
type reader struct {
	text string
	// The document's mentions, dates and figures are each in order.
	passage
	figures []figure
	// bare is the text with names and dates blanked, so that nothing in them ends a clause.
	bare string
	// headings are those above the present block, and leads the paragraph and the items that lead into it.
	headings, leads []block
	// columns are the cells of the present table's first row.
	columns []span
	claims  []claim
}

// read finds a document's claims and its dates.
func (v *vocabulary) read(document Text) ([]claim, []dateSpan) {
	r := &reader{text: readable(document)}
	r.dates = datesIn(r.text)
	r.mentions = v.mentionsIn(r.text)
	bare := []byte(r.text)
	blank := func(s span) { copy(bare[s.start:s.end], inName.ReplaceAllString(s.in(r.text), "\x01")) }
	for _, d := range r.dates {
		blank(d.span)
	}
	for _, m := range r.mentions {
		// "Veo 3" is a name, and "Veo 3%" is not.
		if m.cue == 0 && !continuesNumber.MatchString(r.text[m.end-1:min(len(r.text), m.end+2)]) {
			blank(m.span)
		}
	}
	r.bare = string(bare)
	r.figures = figuresIn(r.bare)
	for _, b := range blocksOf(r.text) {
		r.readBlock(b)
	}
	r.numberLines()
	return r.claims, r.dates
}

var (
	inName          = regexp.MustCompile(`[!-{]`)
	continuesNumber = regexp.MustCompile(`^\d(?:%|[.,]\d)`)
	sentenceEnd     = regexp.MustCompile(`[.!?]["”’)]*\s|。`)
	cellEnd         = regexp.MustCompile(`\|`)
	// clauseEnd also finds brackets, so that nothing inside them ends a clause.
	clauseEnd = regexp.MustCompile(`\([^()]*\)|etween\s\S+\sand|([,;]\s|\s(?:and|but|while|whereas|against|versus|vs|than)\s)`)
)

func (r *reader) numberLines() {
	var breaks []int
	for offset, b := range []byte(r.text) {
		if b == '\n' || b == fileBreak[0] {
			breaks = append(breaks, offset)
		}
	}
	lineOf := func(offset int) int {
		before, _ := slices.BinarySearch(breaks, offset)
		return before + 1
	}
	for i := range r.claims {
		r.claims[i].line = lineOf(r.claims[i].end - 1)
	}
	for i := range r.dates {
		r.dates[i].line = lineOf(r.dates[i].start)
	}
}

func (s span) begins() int { return s.start }

// startingIn returns those of some ordered things that start in a span.
func startingIn[T interface{ begins() int }](things []T, s span) []T {
	byStart := func(thing T, offset int) int { return thing.begins() - offset }
	from, _ := slices.BinarySearchFunc(things, s.start, byStart)
	to, _ := slices.BinarySearchFunc(things, s.end, byStart)
	return things[from:to:to]
}

func (r *reader) passageOf(s span) passage {
	return passage{startingIn(r.mentions, s), startingIn(r.dates, s)}
}

// split cuts a span after each match of a pattern, or of its group if it has one.
func (r *reader) split(s span, pattern *regexp.Regexp) []span {
	var parts []span
	start := s.start
	for _, at := range pattern.FindAllStringSubmatchIndex(s.in(r.bare), -1) {
		end := at[len(at)-1]
		if end >= 0 {
			parts = append(parts, span{start, s.start + end})
			start = s.start + end
		}
	}
	if strings.TrimSpace(r.bare[start:s.end]) != "" {
		parts = append(parts, span{start, s.end})
	}
	return parts
}

func (r *reader) readBlock(b block) {
	if b.kind != row {
		r.columns = nil
	}
	switch b.kind {
	case heading:
		r.headings = slices.DeleteFunc(r.headings, func(h block) bool { return h.depth >= b.depth })
		r.leads = nil
		r.readProse(b)
		r.headings = append(r.headings, b)
	case paragraph:
		// A short line such as "**Alpha**" serves as a heading.
		r.leads = slices.DeleteFunc(r.leads, func(lead block) bool { return !r.isLabel(lead) || r.isLabel(b) })
		r.readProse(b)
		r.leads = append(r.leads, b)
	case item:
		r.leads = slices.DeleteFunc(r.leads, func(lead block) bool { return lead.kind == item && lead.depth >= b.depth })
		r.readProse(b)
		r.leads = append(r.leads, b)
	case row:
		r.readRow(b)
	}
}

func (r *reader) isLabel(b block) bool {
	const mostWords = 6
	text := strings.TrimSpace(b.in(r.text))
	return b.kind == paragraph && !strings.HasSuffix(text, ".") && len(strings.Fields(text)) <= mostWords
}

// outer lists what leads into the present block, nearest first.
func (r *reader) outer() []passage {
	var lead passage
	for _, b := range r.leads {
		lead = lead.plus(r.passageOf(b.span))
	}
	var levels []passage
	for _, h := range slices.Backward(r.headings) {
		levels = append(levels, r.passageOf(h.span))
	}
	if len(levels) == 0 {
		return []passage{lead}
	}
	levels[0] = levels[0].plus(lead)
	return levels
}

func (r *reader) readProse(b block) {
	outer := r.outer()
	var before []passage
	for _, sentence := range r.split(b.span, sentenceEnd) {
		// What an earlier sentence names does not rule out what the heading does.
		levels := slices.Clone(outer)
		var carried passage
		for _, p := range slices.Backward(before) {
			carried = carried.plus(stillInForce(p, carried))
		}
		levels[0] = levels[0].plus(carried)
		r.readSentence(sentence, passage{}, levels)
		before = append(before[max(0, len(before)-mostCarried):], r.passageOf(sentence))
	}
}

// mostCarried is how many sentences back a paragraph's subject is looked for.
const mostCarried = 12

// stillInForce leaves of a sentence the searches, topics, measures and dates that no later one has replaced.
func stillInForce(p, later passage) passage {
	replaced := func(m mention) bool {
		return slices.ContainsFunc(later.mentions, func(other mention) bool {
			return !other.weak && (m.search != "" && other.search != "" ||
				m.topic.sort != wholeSearch && other.topic.sort == m.topic.sort || m.cue != 0 && other.cue != 0)
		})
	}
	kept := passage{mentions: slices.DeleteFunc(slices.Clone(p.mentions), replaced)}
	if len(later.dates) == 0 {
		kept.dates = p.dates
	}
	return kept
}

// readRow takes each cell with its column's heading and the cells of its row that have no figure.
func (r *reader) readRow(b block) {
	cells := r.split(b.span, cellEnd)
	var labels passage
	seenLabel := false
	for _, cell := range cells {
		if len(startingIn(r.figures, cell)) == 0 || !seenLabel {
			labels = labels.plus(r.passageOf(cell))
		}
		seenLabel = seenLabel || strings.Trim(cell.in(r.text), "| \r") != ""
	}
	outer := r.outer()
	var header passage
	for _, column := range r.columns {
		header = header.plus(r.passageOf(column))
	}
	// A date in the first column's heading is of the whole table.
	outer[0].dates = slices.Concat(outer[0].dates, header.dates)
	for i, cell := range cells {
		beside := labels
		if i < len(r.columns) {
			beside = beside.plus(r.passageOf(r.columns[i]))
		}
		from := len(r.claims)
		r.readSentence(cell, beside, outer)
		for n := from; n < len(r.claims); n++ {
			r.claims[n].sentence = b.in(r.text)
		}
	}
	if r.columns == nil {
		r.columns = cells
	}
}

// readSentence makes a claim of each figure. What stands beside the sentence counts as part of each clause.
func (r *reader) readSentence(sentence span, beside passage, outer []passage) {
	whole := r.passageOf(sentence).plus(beside)
	cues := cuesOf(whole.mentions) | cuesOf(outer[0].mentions)
	dates := whole.dates
	farther := reach{whole.mentions}
	for _, p := range outer {
		farther = append(farther, p.mentions)
		if len(dates) == 0 {
			dates = p.dates
		}
	}
	for _, clause := range r.clausesOf(sentence) {
		near := append(reach{r.passageOf(clause).plus(beside).mentions}, farther...)
		for _, f := range startingIn(r.figures, clause) {
			r.claims = append(r.claims, claim{figure: f, sentence: sentence.in(r.text), reach: near, cues: cues, dates: dates})
		}
	}
}

// clausesOf cuts a sentence into parts that each have a figure. Words between two figures' parts go with both.
func (r *reader) clausesOf(sentence span) []span {
	if strings.Contains(sentence.in(r.text), "respectively") {
		return []span{sentence}
	}
	var clauses []span
	start := sentence.start
	for _, part := range r.split(sentence, clauseEnd) {
		if len(startingIn(r.figures, part)) > 0 {
			clauses = append(clauses, span{start, part.end})
			start = part.end
		} else if len(clauses) > 0 {
			clauses[len(clauses)-1].end = part.end
		}
	}
	return clauses
}
