package classify

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"xstudy/collect/post"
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
