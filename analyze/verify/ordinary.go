package verify

import (
	"bytes"
	"encoding/gob"
	"slices"
	"strings"
	"sync"

	"github.com/jdkato/prose/v2"

	"xstudy/analyze/report"
	"xstudy/analyze/summary"
)

// A stock is the marks that the tool itself writes, and which therefore point to nobody.
type stock map[key]bool

// stockOf reads rendered files. A person typed the summaries' names, labels and questions, so their words are left
// to be judged like any others. Their phrases stay: a post may well repeat the question.
func stockOf(files report.Files, summaries ...*summary.Summary) stock {
	s := stock{}
	for name, content := range files {
		eachMark(name+"\n"+string(content), func(m mark) { s[m.key] = true })
	}
	for _, one := range summaries {
		var typed strings.Builder
		typed.WriteString(subjectOf(one) + "\n" + one.Question)
		for _, tag := range one.Method.Tags {
			typed.WriteString("\n" + tag.Label)
		}
		eachMark(typed.String(), func(m mark) {
			if m.kind == wordMark || m.kind == nameMark {
				delete(s, m.key)
			}
		})
		eachMark(subjectOf(one), func(m mark) {
			// What a study looks for is a term, as "tmux" and "iterm2" are, unless it is spelt as only handles are.
			word := m.tokens[0].text
			digits := len(word) - len(strings.TrimRight(word, "0123456789"))
			if m.kind == nameMark || m.kind == wordMark && digits < 2 && !strings.Contains(word, "_") {
				s[m.key] = true
			}
		})
	}
	return s
}

// subjectOf lists a study's names, queries and keywords, one a line.
func subjectOf(s *summary.Summary) string {
	lines := []string{s.Study}
	for name, search := range s.Searches {
		lines = append(lines, name, search.Query)
	}
	for _, tag := range s.Method.Tags {
		lines = append(append(append(lines, tag.Name), tag.Keywords...), tag.Except...)
	}
	return strings.Join(lines, "\n")
}

// english is the vocabulary of the part-of-speech tagger, whose features name the words that it was trained on.
// It takes a moment to load, and is needed only when a word in a report is also somebody's handle.
var english = sync.OnceValue(func() map[string]bool {
	var weights map[string]map[string]float64
	_ = gob.NewDecoder(bytes.NewReader(prose.MustAsset("model/AveragedPerceptron/weights.gob"))).Decode(&weights) // embedded, and tested
	words := map[string]bool{}
	for feature := range weights {
		if _, word, ok := strings.Cut(feature, " word "); ok {
			words[word] = true
		}
	}
	return words
})

// isEnglish also takes a known word with a common ending.
func isEnglish(word string) bool {
	return slices.ContainsFunc([]string{"", "s", "es", "d", "ed", "ing", "ly", "er", "est", "ful", "ness"}, func(ending string) bool {
		stem, ok := strings.CutSuffix(word, ending)
		return ok && (ending == "" || len(stem) > 3) && (english()[stem] || english()[stem+"s"] || ending != "" && english()[stem+"e"])
	})
}
