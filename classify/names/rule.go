package names

import (
	"slices"
	"strings"
	"unicode/utf8"

	"xstudy/collect/erase"
	"xstudy/queries"
)

// A Rule decides which candidates name a private person.
type Rule struct {
	// Remembered are names that other pages have shown to be private. They stay so, whatever these pages show.
	Remembered []Key
	// Forgotten may be nil.
	Forgotten *erase.List

	found         Found
	organizations map[Key]bool
	// allowed holds may_name and the listed handles. terms and titles hold the words of what the study looks for,
	// and of what it calls itself, its searches and its tags.
	allowed, terms, titles map[Key]bool
}

// NewRule combines what pages show with what some studies allow and look for.
func NewRule(found Found, studies ...*queries.Study) *Rule {
	r := &Rule{
		found:         found,
		organizations: map[Key]bool{},
		allowed:       map[Key]bool{},
		terms:         map[Key]bool{},
		titles:        map[Key]bool{},
	}
	for _, study := range studies {
		for handle := range organizationsOf(study) {
			r.organizations[handle] = true
			r.allowed[handle] = true
		}
		for _, name := range study.MayName {
			addWords(r.allowed, name)
		}
		// An account that a query names is no topic, and is masked here.
		for _, term := range termsOf(study) {
			addWords(r.terms, study.Mask(term))
		}
		for _, title := range titlesOf(study) {
			addWords(r.titles, title)
		}
	}
	return r
}

func addWords(set map[Key]bool, text string) {
	for _, token := range AppendTokens(nil, text) {
		set[token.Key] = true
	}
	for _, candidate := range Candidates(text) {
		set[candidate.Key] = true
	}
}

// Allows reports whether a handle is a listed organization's, or is in may_name.
func (r *Rule) Allows(handle Key) bool { return r.allowed[handle] }

// Private reports whether a candidate is the name of an account in the pages, and is neither allowed nor ordinary.
func (r *Rule) Private(c Candidate) bool {
	evidence := r.found.Evidence[c.Key]
	switch {
	case r.allows(c), slices.ContainsFunc(evidence.Organizations, func(k Key) bool { return r.organizations[k] }):
		return false
	case slices.Contains(r.Remembered, c.Key):
		return true
	}
	return (evidence.Private || len(evidence.Organizations) > 0) && !r.ordinary(c)
}

func (r *Rule) allows(c Candidate) bool {
	needsLeave := func(word string) bool { return !r.allowed[KeyOf(word)] && !isEnglish(word) }
	return r.allowed[c.Key] || !slices.ContainsFunc(c.words, needsLeave)
}

func (r *Rule) writers(key Key) int { return len(r.found.Evidence[key].Writers) }

// ordinary reports whether a candidate is a word or a product's name, whoever else may bear it.
func (r *Rule) ordinary(c Candidate) bool {
	common := r.writers(c.Key) >= enoughWriters
	if len(c.words) == 2 {
		// Two short words, such as Li Wei, do not vouch for each other.
		long := len(c.words[0]) >= shortestWord || len(c.words[1]) >= shortestWord
		hasEnglish := slices.ContainsFunc(c.words, isEnglish)
		return common || (long || hasEnglish) && r.ordinaryInPair(c.words[0]) && r.ordinaryInPair(c.words[1])
	}
	word := c.words[0]
	term := r.terms[c.Key]
	title := r.titles[c.Key]
	if strings.Contains(word, "_") {
		return term && common || title && r.spellsTerms(word)
	}
	trailingDigits := len(word) - len(strings.TrimRight(word, digits))
	if common || trailingDigits > 1 {
		return common
	}
	// A study's own subject needs less to show that it is one. A single digit is a version, as in iterm2.
	return (term || title) && r.writers(c.Key) > 0 || term && (title || trailingDigits == 1)
}

func (r *Rule) ordinaryInPair(word string) bool {
	key := KeyOf(word)
	short := utf8.RuneCountInString(word) < shortestWord
	return isEnglish(word) || r.terms[key] && (short || r.writers(key) >= enoughWriters)
}

// spellsTerms reports whether a title such as claude_code joins words that the study looks for.
func (r *Rule) spellsTerms(title string) bool {
	parts := strings.Split(title, "_")
	isTerm := func(part string) bool { return r.terms[KeyOf(part)] }
	strange := func(part string) bool { return !isTerm(part) && !isEnglish(part) }
	return slices.ContainsFunc(parts, isTerm) && !slices.ContainsFunc(parts, strange)
}

// A Span is a stretch of a text, in bytes.
type Span struct{ Start, End int }

// Spans finds the private and the forgotten names in a text, in order. Those that overlap are joined.
func (r *Rule) Spans(text string) []Span {
	spans := r.ForgottenSpans(text)
	for _, candidate := range Candidates(text) {
		if r.Private(candidate) {
			spans = append(spans, Span{candidate.Start, candidate.End})
		}
	}
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	var joined []Span
	for _, span := range spans {
		last := len(joined) - 1
		if last >= 0 && span.Start < joined[last].End {
			joined[last].End = max(joined[last].End, span.End)
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

// ForgottenSpans finds the handles, display names and ids of the forgotten in a text, unless they are ordinary words.
// may_name allows only what may be a word: it does not undo an erasure.
func (r *Rule) ForgottenSpans(text string) []Span {
	mentions := r.Forgotten.Mentions(text)
	if len(mentions) == 0 {
		return nil
	}
	tokens := AppendTokens(nil, text)
	var spans []Span
	for _, mention := range mentions {
		name := text[mention.Start:mention.End]
		marked := slices.ContainsFunc(tokens, func(t Token) bool { return t.Kind == Mention && t.Start == mention.Start })
		isID := strings.Trim(name, digits) == ""
		if mention.Certain && (marked || isID) || r.stillNames(name, mention.Certain) {
			spans = append(spans, Span{mention.Start, mention.End})
		}
	}
	return spans
}

// stillNames reports whether a forgotten handle or display name, written bare, is more than ordinary words.
func (r *Rule) stillNames(name string, certain bool) bool {
	candidates := Candidates(name)
	whole := slices.IndexFunc(candidates, func(c Candidate) bool { return c.Start == 0 && c.End == len(name) })
	if whole >= 0 {
		candidates = candidates[whole : whole+1]
	}
	return slices.ContainsFunc(candidates, func(c Candidate) bool { return (certain || !r.allows(c)) && !r.ordinary(c) })
}
