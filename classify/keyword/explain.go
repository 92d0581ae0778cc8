package keyword

import (
	"bytes"
	"cmp"
	"slices"
)

// An Explanation says why a text has its tags and lacks others.
type Explanation struct {
	// Normalized is the text that was searched.
	Normalized string
	// Hits are in the order of the text. Match gives the tags of those that are not excepted.
	Hits []Hit
	// Misses are in the order of the study.
	Misses []Miss
}

// A Hit is one place where a keyword was found.
type Hit struct {
	Tag int
	// Keyword is as the study writes it, and Matched is the part of the normalized text.
	Keyword, Matched string
	// Excepted is the except phrase that cancelled the hit, or "".
	Excepted string
}

// A Miss is a keyword that has no hit although its letters are in the text.
type Miss struct {
	Tag     int
	Keyword string
	// Within is the word or mention that holds the letters. It is "" for a link.
	Within string
	Reason Reason
}

// A Reason says where a missed keyword's letters are, in words fit to show.
type Reason string

// The reasons for a Miss.
const (
	InWord    Reason = "inside a longer word"
	InMention Reason = "inside a mention"
	InLink    Reason = "inside a link"
)

// Explain shows the work behind Match. It is for one text that a person asks about: its time grows with the
// number of keywords.
func (s *Scanner) Explain(text string) Explanation {
	s.scan(text)
	type finding struct{ keyword, except occurrence }
	var findings []finding
	s.judge(s.matcher.automaton.allEnding, func(keyword, except occurrence) {
		findings = append(findings, finding{keyword, except})
	})
	slices.SortStableFunc(findings, func(a, b finding) int {
		x, y := a.keyword, b.keyword
		return cmp.Or(x.start-y.start, x.rule.tag-y.rule.tag, x.end-y.end)
	})

	e := Explanation{Normalized: string(s.text)}
	found := map[*rule]bool{}
	for _, f := range findings {
		r := f.keyword.rule
		hit := Hit{Tag: r.tag, Keyword: r.written}
		hit.Matched = e.Normalized[f.keyword.start-len(r.lead) : f.keyword.end+len(r.trail)]
		if f.except.rule != nil {
			hit.Excepted = f.except.rule.written
		}
		e.Hits = append(e.Hits, hit)
		found[r] = true
	}
	links := foldedLinks(text)
	for i := range s.matcher.rules {
		r := &s.matcher.rules[i]
		if r.except || found[r] {
			continue
		}
		within, reason := s.nearMiss(r, links)
		if reason != "" {
			e.Misses = append(e.Misses, Miss{r.tag, r.written, within, reason})
		}
	}
	return e
}

// allEnding lists every rule that ends in a state.
func (a *automaton) allEnding(at int32) (rules []int) {
	for ; at != 0; at = a.states[at].fallback {
		rules = append(rules, a.states[at].own...)
	}
	return rules
}

func (s *Scanner) nearMiss(r *rule, links []byte) (within string, reason Reason) {
	letters := []byte(r.lead + r.core + r.trail)
	at := bytes.Index(s.text, letters)
	switch {
	case at >= 0:
		start, _ := s.tokenAround(at)
		_, end := s.tokenAround(at + len(letters) - 1)
		if start < at && s.text[start] == '@' {
			return string(s.text[start:end]), InMention
		}
		return string(s.text[start:end]), InWord
	case bytes.Contains(links, letters):
		return "", InLink
	}
	return "", ""
}

// tokenAround returns the bounds of the token that holds a byte of the scanned text.
func (s *Scanner) tokenAround(at int) (start, end int) {
	for end <= at {
		start = end
		_, end = cut(s.text, start)
	}
	return start, end
}

// foldedLinks returns the links that normalizing drops, one a line.
func foldedLinks(text string) []byte {
	var links []byte
	for text != "" {
		start, end := findLink(text)
		links = append(links, Unescape(text[start:end])+"\n"...)
		text = text[end:]
	}
	return new(normalizer).fold(links)
}
