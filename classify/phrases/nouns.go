package phrases

import (
	"context"
	"runtime"
	"strings"
	"sync"
	"unicode"

	"github.com/jdkato/prose/v2"
	"golang.org/x/sync/errgroup"
)

const (
	// tokenBudget is shared evenly among the texts. It bounds the time, which nearly all goes to tagging.
	tokenBudget    = 60 * MaxTexts
	maxPhraseWords = 3
)

// An excerpt is the part of a text that was read, and the noun phrases in it.
type excerpt struct {
	text    string
	phrases []string
}

// model loads the tagger alone, once. prose hands out its built-in model only as part of a document.
var model = sync.OnceValues(func() (*prose.Model, error) {
	doc, err := prose.NewDocument("", prose.WithSegmentation(false), prose.WithExtraction(false))
	return doc.Model, err
})

func readAll(ctx context.Context, texts []Text, searched wordSet) ([]excerpt, error) {
	excerpts := make([]excerpt, len(texts))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, text := range texts {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			read, tokens := clean(text.Body, tokenBudget/len(texts))
			tagged, err := tag(tokens)
			excerpts[i] = excerpt{read, nounPhrases(tagged, searched)}
			return err
		})
	}
	return excerpts, group.Wait()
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

// nounPhrases lists each short run of adjectives and nouns that ends in a noun, or in a noun and its version.
func nounPhrases(tokens []prose.Token, searched wordSet) (phrases []string) {
	var run []string
	afterNoun := false
	for _, t := range tokens {
		wanted := isContent(t.Text) && !searched.hasPartOf(t.Text)
		noun := wanted && (strings.HasPrefix(t.Tag, "NN") || isName(t.Text))
		version := afterNoun && isVersion(t.Text)
		if noun || version || wanted && t.Tag == "JJ" {
			run = append(run, t.Text)
		} else {
			run = nil
		}
		for start := max(0, len(run)-maxPhraseWords); start < len(run); start++ {
			if noun || version && start < len(run)-1 {
				phrases = append(phrases, strings.Join(run[start:], " "))
			}
		}
		if version {
			run = nil
		}
		afterNoun = noun
	}
	return phrases
}

// isContent rules out stop words, numbers, single letters and the halves of contractions.
func isContent(word string) bool {
	return len(word) > 1 && !strings.Contains(word, "'") && strings.ContainsFunc(word, unicode.IsLetter) && !stopWords()[word]
}

// isName spots gpt-5, node.js and c++, which the tagger, trained on newspapers, takes for anything.
func isName(word string) bool {
	return !unicode.IsDigit(rune(word[0])) && strings.ContainsAny(word, "0123456789._+#")
}

func isVersion(word string) bool {
	return strings.Contains(word, ".") && word != "." && strings.Trim(word, "0123456789.") == ""
}
