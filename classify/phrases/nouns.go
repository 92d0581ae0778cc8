package phrases

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/jdkato/prose/v2"
	"golang.org/x/sync/errgroup"
)

const (
	// workBudget is shared evenly among the texts. It bounds the time, which nearly all goes to tagging.
	workBudget     = 60 * MaxTexts
	maxPhraseWords = 3
)

// model loads the tagger alone, once. prose hands out its built-in model only as part of a document.
var model = sync.OnceValues(func() (*prose.Model, error) {
	doc, err := prose.NewDocument("", prose.WithSegmentation(false), prose.WithExtraction(false))
	return doc.Model, err
})

// mayBeEnglish also holds where the input does not give the language.
func mayBeEnglish(text Text) bool {
	return text.Language == "en" || text.Language == "" || text.Language == "und"
}

// nominateNouns finds the noun phrases that several authors use in English.
func nominateNouns(ctx context.Context, authors []author, searched wordSet) ([]candidate, error) {
	total, err := countTexts(authors)
	if err != nil {
		return nil, err
	}
	found := make([][]string, len(authors))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, a := range authors {
		group.Go(func() error {
			for _, text := range a.texts {
				if !mayBeEnglish(text) || ctx.Err() != nil {
					continue
				}
				tagged, err := tag(taggerTokens(text.Body, workBudget/total))
				if err != nil {
					return err
				}
				found[i] = append(found[i], nounPhrases(tagged, searched)...)
			}
			return ctx.Err()
		})
	}
	err = group.Wait()
	if err != nil {
		return nil, err
	}
	nominations := map[string]int{}
	for _, phrases := range found {
		slices.Sort(phrases)
		for _, phrase := range slices.Compact(phrases) {
			nominations[phrase]++
		}
	}
	return commonest(nominations, true), nil
}

func tag(tokens []string) ([]prose.Token, error) {
	m, err := model()
	if err != nil {
		return nil, err
	}
	doc, err := prose.NewDocument(strings.Join(tokens, " "),
		prose.UsingModel(m), prose.WithSegmentation(false), prose.WithExtraction(false))
	return doc.Tokens(), err
}

// nounPhrases lists each short run of adjectives and nouns that ends in a noun, or in what makes a compound
// of one: "prompt caching", "python 3.14".
func nounPhrases(tokens []prose.Token, searched wordSet) (phrases []string) {
	var run []string
	var previous prose.Token
	for _, t := range tokens {
		wanted := isContent(t.Text) && !searched.hasPartOf(t.Text)
		switch {
		case wanted && (strings.HasPrefix(t.Tag, "NN") || isName(t.Text)):
			run = append(run, t.Text)
			phrases = appendEndings(phrases, run, 1)
		case wanted && t.Tag == "JJ":
			run = append(run, t.Text)
		case wanted && t.Tag == "VBG" && previous.Tag == "NN", isVersion(t.Text):
			phrases = appendEndings(phrases, append(run, t.Text), 2)
			run = nil
		default:
			run = nil
		}
		previous = t
	}
	return phrases
}

// appendEndings adds the phrases that end where the run does.
func appendEndings(phrases, run []string, shortest int) []string {
	for size := shortest; size <= min(maxPhraseWords, len(run)); size++ {
		phrases = append(phrases, strings.Join(run[len(run)-size:], " "))
	}
	return phrases
}

// isContent rules out stop words, numbers, single letters and the halves of contractions.
func isContent(word string) bool {
	return len(word) > 1 && !strings.Contains(word, "'") && strings.ContainsFunc(word, unicode.IsLetter) &&
		!stopWords()[word] && !functionWords()[word]
}

// isName spots gpt-5, node.js and c++, which the tagger, trained on newspapers, takes for anything.
func isName(word string) bool {
	return !unicode.IsDigit(rune(word[0])) && strings.ContainsAny(word, "0123456789._+#")
}

func isVersion(word string) bool {
	return strings.Contains(word, ".") && word != "." && strings.Trim(word, "0123456789.") == ""
}
