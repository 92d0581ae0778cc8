// Package phrases suggests keywords: the noun phrases that the most people use in a set of English posts.
//
// A part-of-speech tagger only nominates phrases. The keyword matcher then counts them, so a phrase's figure is
// what it would catch in the same text if it were pasted into a list. Authors are counted, not posts, so that
// one busy account cannot make a topic.
package phrases

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"xstudy/classify/keyword"
	"xstudy/queries"
)

// MaxTexts is the most texts that Mine takes. A caller with more draws a sample.
const MaxTexts = 2000

const (
	minAuthors    = 2
	maxCandidates = 4 * keyword.MaxTags
)

// A Text is the words of one post.
type Text struct {
	// Author is 0 where unknown, and the post then counts as an author of its own.
	Author int32
	Body   string
}

// A Phrase is one to three words, written as a keyword, and how many authors used them.
type Phrase struct {
	Words   string `json:"words"`
	Authors int    `json:"authors"`
}

// Mine returns the noun phrases that at least two authors use, commonest first, then in alphabetical order.
// It returns at most limit of them, if that is positive. No phrase holds a word of the searches, which are
// queries in X's syntax. Only the opening of a long text is read.
func Mine(ctx context.Context, texts []Text, searches []string, limit int) ([]Phrase, error) {
	if len(texts) > MaxTexts {
		return nil, fmt.Errorf("cannot mine %d posts for phrases: the limit is %d", len(texts), MaxTexts)
	}
	excerpts, err := readAll(ctx, texts, searchWords(searches))
	if err != nil {
		return nil, err
	}
	authors := byAuthor(texts, excerpts)
	phrases := []Phrase{}
	for batch := range slices.Chunk(nominate(authors), keyword.MaxTags) {
		users, err := countUsers(batch, authors)
		if err != nil {
			return nil, err
		}
		for i, candidate := range batch {
			// A word that is seldom tagged as a noun is a verb that the tagger sometimes mistakes.
			if users[i] >= minAuthors && 3*candidate.Authors >= users[i] {
				phrases = append(phrases, Phrase{candidate.Words, users[i]})
			}
		}
	}
	phrases = withoutFragments(phrases)
	slices.SortFunc(phrases, commonestFirst)
	if limit > 0 {
		phrases = phrases[:min(limit, len(phrases))]
	}
	return phrases, nil
}

func commonestFirst(a, b Phrase) int {
	return cmp.Or(b.Authors-a.Authors, strings.Compare(a.Words, b.Words))
}

// byAuthor groups the texts' excerpts.
func byAuthor(texts []Text, excerpts []excerpt) (authors [][]excerpt) {
	places := map[int32]int{}
	for i, text := range texts {
		place, seen := places[text.Author]
		if !seen || text.Author == 0 {
			place = len(authors)
			places[text.Author], authors = place, append(authors, nil)
		}
		authors[place] = append(authors[place], excerpts[i])
	}
	return authors
}

// nominate returns the commonest phrases, counting the authors in whose posts they were tagged as noun phrases.
// Spellings that differ by a hyphen are the same keyword, and the commonest stands for them all.
func nominate(authors [][]excerpt) []Phrase {
	spellings, totals := map[string]int{}, map[string]int{}
	for _, excerpts := range authors {
		seen := map[string]bool{}
		for _, e := range excerpts {
			for _, words := range e.phrases {
				if key := unhyphenated(words); !seen[key] {
					seen[key] = true
					spellings[words]++
					totals[key]++
				}
			}
		}
	}
	var ranked, candidates []Phrase
	for words, count := range spellings {
		if totals[unhyphenated(words)] >= minAuthors {
			ranked = append(ranked, Phrase{words, count})
		}
	}
	slices.SortFunc(ranked, commonestFirst)
	for _, spelling := range ranked {
		if key := unhyphenated(spelling.Words); totals[key] > 0 {
			candidates = append(candidates, Phrase{spelling.Words, totals[key]})
			delete(totals, key)
		}
	}
	slices.SortFunc(candidates, commonestFirst)
	return candidates[:min(maxCandidates, len(candidates))]
}

func unhyphenated(words string) string { return strings.ReplaceAll(words, "-", " ") }

// countUsers gives, for each candidate, the number of authors whom it would catch as a keyword.
func countUsers(candidates []Phrase, authors [][]excerpt) ([]int, error) {
	tags := make([]queries.Tag, len(candidates))
	for i, c := range candidates {
		tags[i].Keywords = []string{c.Words}
	}
	matcher, err := keyword.Compile(tags)
	if err != nil {
		return nil, err
	}
	scanner, users := matcher.Scanner(), make([]int, len(candidates))
	for _, excerpts := range authors {
		var used keyword.Set
		for _, e := range excerpts {
			found := scanner.Match(e.text)
			for i := range found.All() {
				used.Add(i)
			}
		}
		for i := range used.All() {
			users[i]++
		}
	}
	return users, nil
}

// withoutFragments drops a phrase when four in five of its authors use it in one longer phrase, as "window"
// in "context window".
func withoutFragments(phrases []Phrase) []Phrase {
	asPart := map[string]int{}
	for _, p := range phrases {
		words := strings.Fields(unhyphenated(p.Words))
		for size := 1; size < len(words); size++ {
			for start := 0; start+size <= len(words); start++ {
				part := strings.Join(words[start:start+size], " ")
				asPart[part] = max(asPart[part], p.Authors)
			}
		}
	}
	return slices.DeleteFunc(phrases, func(p Phrase) bool { return 5*asPart[unhyphenated(p.Words)] >= 4*p.Authors })
}
