package classify

import (
	"context"
	"math/rand/v2"
	"slices"

	"xstudy/classify/keyword"
	"xstudy/classify/phrases"
	"xstudy/collect/store"
	"xstudy/queries"
)

// mostMinedBytes bounds the pages that are read for phrases, so that the time does not grow with the run.
const mostMinedBytes = 150 << 20

// Mined is the outcome of looking for phrases. It is private.
type Mined struct {
	// Read is how many posts were drawn.
	Read    int              `json:"read"`
	Phrases []phrases.Phrase `json:"phrases"`
}

// Phrases finds the common noun phrases among the searches' English posts that no tag caught, or that have the tag.
// Posts whose language the input does not give are tried too.
func Phrases(ctx context.Context, run *store.Run, study *queries.Study, tagName string, limit int) (*Mined, error) {
	attempts, err := run.ReadLog()
	if err != nil {
		return nil, err
	}
	r, err := build(ctx, run, study, somePages(attempts))
	if err != nil {
		return nil, err
	}
	tag, err := r.tagIndex(tagName)
	if err != nil {
		return nil, err
	}
	var searches []string
	for _, search := range study.Searches {
		searches = append(searches, search.Query)
	}
	everywhere, err := restating(study)
	if err != nil {
		return nil, err
	}
	rows := slices.DeleteFunc(r.searchRows(), func(at int32) bool {
		row := &r.Table.Rows[at]
		if code := r.Table.Languages[row.Language]; row.Repost || code != "en" && code != "" {
			return true
		}
		if tag >= 0 {
			return !row.Tags.Has(tag)
		}
		for caught := range row.Tags.All() {
			if !everywhere.Has(caught) {
				return true
			}
		}
		return false
	})
	rows = r.draw(rows, phrases.MaxTexts)
	posts, err := r.Posts(ctx, rows)
	if err != nil {
		return nil, err
	}
	texts := make([]phrases.Text, len(posts))
	for i := range posts {
		texts[i] = phrases.Text{Author: r.Table.Rows[rows[i]].Author, Body: posts[i].Text}
	}
	mined := &Mined{Read: len(texts)}
	mined.Phrases, err = phrases.Mine(ctx, texts, searches, limit)
	return mined, err
}

// somePages is a seeded choice of pages that fills mostMinedBytes, or all of them.
func somePages(attempts store.Attempts) (chosen store.Attempts) {
	pages, size := attempts.Pages(), 0
	for _, at := range rand.New(rand.NewPCG(uint64(len(pages)), 0)).Perm(len(pages)) {
		if size >= mostMinedBytes {
			break
		}
		chosen, size = append(chosen, *pages[at]), size+pages[at].Bytes
	}
	return chosen
}

// restating finds the tags that a query itself would get. They catch nearly every post of that search, so they say
// nothing about what a post is on.
func restating(study *queries.Study) (keyword.Set, error) {
	var tags keyword.Set
	matcher, err := keyword.Compile(study.Tags)
	if err != nil {
		return tags, err
	}
	for _, search := range study.Searches {
		hits := matcher.Scanner().Match(search.Query)
		for tag := range hits.All() {
			tags.Add(tag)
		}
	}
	return tags, nil
}
