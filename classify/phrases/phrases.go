// Package phrases suggests keywords: what many people say in a set of posts, and what they have begun to say.
//
// Phrases are first nominated: English noun phrases by a part-of-speech tagger, and in any language the runs of
// characters or words that several people repeat. The keyword matcher then counts them, so a phrase's figure is what
// it would catch if it were pasted into a list. Authors are counted, not posts, so that one busy account cannot make
// a topic.
package phrases

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"xstudy/classify/keyword"
	"xstudy/queries"
)

// MaxTexts is the most texts that are searched for phrases. A caller with more draws a sample.
const MaxTexts = 2000

const (
	minAuthors = 2
	// maxCandidates bounds the phrases that each way of nominating puts forward.
	maxCandidates = 8 * keyword.MaxTags
)

// A Text is the words of one post.
type Text struct {
	// Author is 0 where unknown, and the post then counts as an author of its own.
	Author int32
	// Language is the post's code, and may be empty.
	Language string
	Body     string
}

// A Phrase is a few words or characters, written as a keyword, and how many authors used them.
type Phrase struct {
	Words   string `json:"words"`
	Authors int    `json:"authors"`
}

// An author is the texts of one account, and the language of the first.
type author struct {
	language string
	texts    []Text
}

// A candidate is a phrase that was nominated.
type candidate struct {
	words string
	// nominations counts the authors in whose posts it was nominated.
	nominations int
	// noun is set if the tagger nominated it.
	noun bool
	// users holds the indexes of the authors whom it catches as a keyword, in rising order.
	users []int
}

// Common returns up to limit phrases that at least two authors use, commonest first, then in alphabetical order.
// No phrase holds a word of the searches, which are queries in X's syntax. Only the opening of a long text is read.
func Common(ctx context.Context, texts []Text, searches []string, limit int) ([]Phrase, error) {
	authors := byAuthor(texts)
	searched := searchWords(searches)
	candidates, err := nominateNouns(ctx, authors, searched)
	if err != nil {
		return nil, err
	}
	candidates = append(candidates, nominateRepeats(authors, needsRepeats, func(repeat string) []string {
		return slices.DeleteFunc(nounLikePieces(repeat), searched.hasPartOf)
	})...)
	candidates, err = withUsers(distinct(candidates), authors)
	if err != nil {
		return nil, err
	}
	// A word that is seldom tagged as a noun is a verb that the tagger sometimes mistakes.
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool {
		return len(c.users) < minAuthors || c.noun && 3*c.nominations < len(c.users)
	})
	phrases := []Phrase{}
	for _, c := range withoutFragments(candidates) {
		phrases = append(phrases, Phrase{c.words, len(c.users)})
	}
	slices.SortFunc(phrases, func(a, b Phrase) int {
		return cmp.Or(b.Authors-a.Authors, strings.Compare(a.Words, b.Words))
	})
	return phrases[:min(limit, len(phrases))], nil
}

// byAuthor groups texts, and keeps the normalized opening of each.
func byAuthor(texts []Text) []author {
	var authors []author
	places := map[int32]int{}
	for _, text := range texts {
		place, seen := places[text.Author]
		if !seen || text.Author == 0 {
			place = len(authors)
			places[text.Author] = place
			authors = append(authors, author{language: text.Language})
		}
		text.Body = opening(keyword.Normalize(opening(text.Body)))
		authors[place].texts = append(authors[place].texts, text)
	}
	return authors
}

func countTexts(authors []author) (int, error) {
	total := 0
	for _, a := range authors {
		total += len(a.texts)
	}
	if total > MaxTexts {
		return 0, fmt.Errorf("cannot search %d posts for phrases: the limit is %d", total, MaxTexts)
	}
	return total, nil
}

// commonest returns the phrases that were nominated most often, in that order. Spellings that differ by a hyphen are
// one keyword, and the commonest stands for them all.
func commonest(nominations map[string]int, noun bool) []candidate {
	totals := map[string]int{}
	for words, count := range nominations {
		totals[unhyphenated(words)] += count
	}
	spellings := slices.SortedFunc(maps.Keys(nominations), func(a, b string) int {
		return cmp.Or(nominations[b]-nominations[a], strings.Compare(a, b))
	})
	var candidates []candidate
	for _, words := range spellings {
		total := totals[unhyphenated(words)]
		if total >= minAuthors {
			candidates = append(candidates, candidate{words: words, nominations: total, noun: noun})
		}
	}
	candidates = distinct(candidates)
	slices.SortStableFunc(candidates, func(a, b candidate) int { return b.nominations - a.nominations })
	return candidates[:min(maxCandidates, len(candidates))]
}

// distinct keeps the first of the candidates that are one keyword.
func distinct(candidates []candidate) []candidate {
	seen := map[string]bool{}
	return slices.DeleteFunc(candidates, func(c candidate) bool {
		key := unhyphenated(c.words)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

func unhyphenated(words string) string { return strings.ReplaceAll(words, "-", " ") }

// withUsers returns the candidates, each with the authors whom it would catch as a keyword.
func withUsers(candidates []candidate, authors []author) ([]candidate, error) {
	counted := slices.Clone(candidates)
	for batch := range slices.Chunk(counted, keyword.MaxTags) {
		tags := make([]queries.Tag, len(batch))
		for i := range batch {
			tags[i].Keywords = []string{batch[i].words}
			batch[i].users = nil
		}
		matcher, err := keyword.Compile(tags)
		if err != nil {
			return nil, err
		}
		scanner := matcher.Scanner()
		for at, a := range authors {
			var used keyword.Set
			for _, text := range a.texts {
				used.AddAll(scanner.Match(text.Body))
			}
			for i := range used.All() {
				batch[i].users = append(batch[i].users, at)
			}
		}
	}
	return counted, nil
}

// mostly reports whether a part is at least four fifths of a whole.
func mostly(part, whole int) bool { return 5*part >= 4*whole }

// withoutFragments drops a phrase when most of its authors use it in one longer phrase, as "window" in
// "context window". A noun phrase of several words gives way only to another noun phrase.
func withoutFragments(candidates []candidate) []candidate {
	inAny := map[string]int{}
	inNoun := map[string]int{}
	for _, c := range candidates {
		for part := range partsOf(unhyphenated(c.words)) {
			inAny[part] = max(inAny[part], len(c.users))
			if c.noun {
				inNoun[part] = max(inNoun[part], len(c.users))
			}
		}
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool {
		key := unhyphenated(c.words)
		if c.noun && strings.Contains(key, " ") {
			return mostly(inNoun[key], len(c.users))
		}
		return mostly(inAny[key], len(c.users))
	})
}
