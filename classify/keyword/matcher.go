package keyword

import (
	"fmt"

	"xstudy/queries"
	"xstudy/queries/usage"
)

// A Matcher holds the keywords of a study's tags. It never changes, so goroutines may share it.
type Matcher struct {
	rules     []rule
	lexicon   *lexicon
	automaton *automaton
}

// Compile prepares tags for matching. It fails, with a *usage.Error, on more than MaxTags tags or on a keyword
// or except phrase of which nothing is left once it is normalized.
func Compile(tags []queries.Tag) (*Matcher, error) {
	if len(tags) > MaxTags {
		return nil, &usage.Error{
			Problem: fmt.Sprintf("the study has %d tags, and the limit is %d", len(tags), MaxTags),
			Mend:    "merge some tags, or split the study in two",
		}
	}
	var n normalizer
	var rules []rule
	for i, tag := range tags {
		for _, keyword := range tag.Keywords {
			rules = append(rules, parseRule(&n, keyword, i, false))
		}
		for _, phrase := range tag.Except {
			rules = append(rules, parseRule(&n, phrase, i, true))
		}
	}
	for _, r := range rules {
		if len(r.pieces) == 0 {
			return nil, emptyRuleError(r, tags[r.tag].Name)
		}
	}
	x := newLexicon(rules)
	return &Matcher{rules, x, newAutomaton(rules, x)}, nil
}

func emptyRuleError(r rule, tag string) error {
	kind := "keyword"
	if r.except {
		kind = "except phrase"
	}
	return &usage.Error{
		Problem: fmt.Sprintf("tag %q: the %s %q has nothing to match", tag, kind, r.written),
		Mend:    "write a word or remove it: links, invisible characters, spaces, hyphens and * match nothing alone",
	}
}

// Scanner returns a new Scanner.
func (m *Matcher) Scanner() *Scanner {
	return &Scanner{matcher: m}
}
