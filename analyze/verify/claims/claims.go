// Package claims checks the figures in a memo against what their sentences are about.
//
// Each figure of a summary or a trend is a fact, which knows its search, its topic, what it counts and its dates. Each
// figure in a memo is a claim, with the searches, topics, measures and dates that its clause, its sentence, its table
// row and its headings name. A claim is supported if it is a fair rounding of a fact that those words can mean.
package claims

import (
	"slices"
	"strings"

	"xstudy/analyze/summary"
	"xstudy/queries"
)

// Sources are what a memo may take figures from.
type Sources struct {
	// Study gives the budgets and prices.
	Study   *queries.Study
	Summary *summary.Summary
	// Trend may be nil.
	Trend *summary.Trend
	// Pages are those that the tool makes of the two. Their sentences may be copied whole.
	Pages []Text
}

// A Text is a document in Markdown, which plain text also is, or in HTML.
type Text struct {
	Content string
	HTML    bool
}

// An Unsupported is a figure or a date, as it is spelled, that the sources do not give.
type Unsupported struct {
	Line int
	Text string
}

// A Checker knows the facts of some sources.
type Checker struct {
	words  *vocabulary
	facts  *facts
	copies map[copied]bool
}

// copied identifies a figure in a sentence of the tool's own, under the search that it stood under.
type copied struct{ sentence, figure, searches string }

func (c *claim) asCopied() copied {
	searches, _ := c.reach.nearest(func(m mention) bool { return m.search != "" && !m.weak })
	var under []string
	for _, m := range searches {
		under = append(under, m.search)
	}
	slices.Sort(under)
	return copied{strings.Join(strings.Fields(c.sentence), " "), c.text, strings.Join(slices.Compact(under), " ")}
}

// NewChecker gathers the facts.
func NewChecker(sources Sources) *Checker {
	words := newVocabulary(sources)
	c := &Checker{words: words, facts: factsOf(sources, words), copies: map[copied]bool{}}
	for _, page := range sources.Pages {
		claims, dates := words.read(page)
		for i := range claims {
			c.copies[claims[i].asCopied()] = true
		}
		for _, d := range dates {
			c.facts.addDates(d.first, d.last)
		}
	}
	return c
}

// Check lists a memo's unsupported figures and dates, by line.
func (c *Checker) Check(memo Text) []Unsupported {
	var unsupported []Unsupported
	claims, dates := c.words.read(memo)
	for _, d := range dates {
		if !c.facts.knows(d.first) || !c.facts.knows(d.last) {
			unsupported = append(unsupported, Unsupported{d.line, d.text})
		}
	}
	for i := range claims {
		claim := &claims[i]
		if !c.copies[claim.asCopied()] && !slices.ContainsFunc(c.facts.list, claim.restsOn) {
			unsupported = append(unsupported, Unsupported{claim.line, claim.text})
		}
	}
	slices.SortStableFunc(unsupported, func(a, b Unsupported) int { return a.Line - b.Line })
	return unsupported
}
