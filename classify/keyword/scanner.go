package keyword

import "slices"

// A Scanner matches texts one at a time, reusing its buffers. Keep one for each goroutine.
type Scanner struct {
	matcher    *Matcher
	normalizer normalizer
	text       []byte
	tokens     []token
	visits     []visit
}

// A visit is a state other than 0 that the automaton reached while it read a token.
type visit struct {
	token int
	state int32
}

// Match returns the tags that have a keyword in text, outside their except phrases.
func (s *Scanner) Match(text string) Set {
	s.scan(text)
	a := s.matcher.automaton
	var tags Set
	if !slices.ContainsFunc(s.visits, func(v visit) bool { return a.states[v.state].doubtful }) {
		for _, v := range s.visits {
			tags.AddAll(a.states[v.state].tags)
		}
		return tags
	}
	s.judge(func(state int32) []int { return a.states[state].deciding }, func(keyword, except occurrence) {
		if except.rule == nil {
			tags.Add(keyword.rule.tag)
		}
	})
	return tags
}

func (s *Scanner) scan(text string) {
	s.text = s.normalizer.normalize(text)
	s.tokens = s.matcher.lexicon.tokenize(s.tokens[:0], s.text)
	s.walk()
}

// walk records the visits of the scanned text.
func (s *Scanner) walk() {
	s.visits = s.visits[:0]
	var at int32
	for i, t := range s.tokens {
		if at == 0 && t.symbol < firstLearned {
			continue // No rule starts with a gap.
		}
		for _, symbol := range s.matcher.lexicon.spellings[t.symbol] {
			at = s.matcher.automaton.step(at, symbol)
			if at != 0 {
				s.visits = append(s.visits, visit{i, at})
			}
		}
	}
}

// An occurrence is a rule found at text[start:end], which leaves out its lead and trail.
type occurrence struct {
	rule       *rule
	start, end int
}

// judge reports each keyword that rulesAt lists for a visited state, last first, with the except phrase that it
// lies in, whose rule is nil if there is none.
//
// Going backwards, every except phrase met so far ends late enough, so only the earliest start matters.
func (s *Scanner) judge(rulesAt func(state int32) []int, report func(keyword, except occurrence)) {
	var earliest [MaxTags]occurrence
	ahead := len(s.visits) - 1
	for _, v := range slices.Backward(s.visits) {
		for ; ahead >= 0 && s.visits[ahead].token >= v.token; ahead-- {
			for _, i := range rulesAt(s.visits[ahead].state) {
				o, found := s.locate(i, s.visits[ahead])
				e := &earliest[o.rule.tag]
				if found && o.rule.except && (e.rule == nil || o.start < e.start) {
					*e = o
				}
			}
		}
		for _, i := range rulesAt(v.state) {
			o, found := s.locate(i, v)
			if found && !o.rule.except {
				except := earliest[o.rule.tag]
				if except.start > o.start {
					except.rule = nil
				}
				report(o, except)
			}
		}
	}
}

func (s *Scanner) locate(index int, v visit) (o occurrence, found bool) {
	r := &s.matcher.rules[index]
	o = occurrence{r, s.tokens[v.token+1-len(r.pieces)].start, s.tokens[v.token+1].start}
	return o, !r.hyphenated() || r.fits(s.text, o.start, o.end)
}
