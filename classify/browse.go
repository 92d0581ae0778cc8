package classify

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"xstudy/classify/keyword"
	"xstudy/classify/phrases"
	"xstudy/collect/post"
	"xstudy/queries"
)

// A Listing shows a researcher what is behind a figure. It is private.
type Listing struct {
	// Total and Authors count all that passed the filter.
	Total, Authors int
	// Posts are the most liked. Reposts come last, since their likes are the original's.
	Posts   []post.Post
	Posters []Poster
}

// A Poster is one of the accounts that posted most.
type Poster struct {
	Author post.Author
	Posts  int
}

// List returns up to limit posts that pass a filter, and up to posters of their authors.
func (r *Result) List(ctx context.Context, filter Filter, limit, posters int) (*Listing, error) {
	rows, err := r.Select(filter)
	if err != nil {
		return nil, err
	}
	all := r.Table.Rows
	byAuthor := map[int32][]int32{}
	for _, row := range rows {
		if author := all[row].Author; author != 0 {
			byAuthor[author] = append(byAuthor[author], row)
		}
	}
	busiest := slices.SortedFunc(maps.Values(byAuthor), func(a, b []int32) int { return cmp.Or(len(b)-len(a), cmp.Compare(a[0], b[0])) })
	busiest = busiest[:min(posters, len(busiest))]
	newest := make([]int32, len(busiest))
	for i := range busiest {
		newest[i] = busiest[i][0]
	}
	samples, err := r.Posts(ctx, newest)
	if err != nil {
		return nil, err
	}
	listing := &Listing{Total: len(rows), Authors: len(byAuthor)}
	for i, p := range samples {
		listing.Posters = append(listing.Posters, Poster{p.Author, len(busiest[i])})
	}
	slices.SortFunc(rows, func(a, b int32) int {
		return cmp.Or(compareBools(all[a].Repost, all[b].Repost), cmp.Compare(all[b].Likes, all[a].Likes), cmp.Compare(a, b))
	})
	listing.Posts, err = r.Posts(ctx, rows[:min(limit, len(rows))])
	return listing, err
}

// Mined is the outcome of looking for phrases. It is private.
type Mined struct {
	// Read is how many of the Posts that qualified were drawn.
	Posts   int              `json:"posts"`
	Read    int              `json:"read"`
	Phrases []phrases.Phrase `json:"phrases"`
}

// Phrases finds the common noun phrases among the searches' English posts that no tag caught, or that have the tag.
// Posts whose language the input does not give are tried too.
func (r *Result) Phrases(ctx context.Context, study *queries.Study, tagName string, limit int) (*Mined, error) {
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
	mined := &Mined{Posts: len(rows)}
	rows = r.draw(rows, phrases.MaxTexts)
	posts, err := r.Posts(ctx, rows)
	if err != nil {
		return nil, err
	}
	texts := make([]phrases.Text, len(posts))
	for i := range posts {
		texts[i] = phrases.Text{Author: r.Table.Rows[rows[i]].Author, Body: posts[i].Text}
	}
	mined.Read = len(texts)
	mined.Phrases, err = phrases.Mine(ctx, texts, searches, limit)
	return mined, err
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
