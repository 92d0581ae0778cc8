package inspect

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"xstudy/classify/keyword"
	"xstudy/classify/table"
	"xstudy/collect/post"
)

const mostPosters = 5

// A Listing is the posts that pass a filter.
type Listing struct {
	// Total and Authors count all that passed. Both are nil where the dates were never read.
	Total   *int `json:"total"`
	Authors *int `json:"authors"`
	// Posts are the most liked. Reposts come last, since their likes are the original's.
	Posts   []Post    `json:"posts"`
	Posters []Poster  `json:"posters"`
	Days    Coverages `json:"days"`
}

// A Post is one post as a person reads it.
type Post struct {
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	// Author is what exclude_authors and forget take: a handle, or else an id.
	Author string `json:"author"`
	// Likes is nil where the input lacks them, and for a repost.
	Likes  *int64 `json:"likes"`
	Repost bool   `json:"repost"`
	// Text is one line, without characters that could drive a terminal.
	Text string `json:"text"`
}

// A Poster is one of the accounts that posted most, with its number of posts in hand.
type Poster struct {
	Author string `json:"author"`
	Posts  int    `json:"posts"`
}

// List returns up to limit of the posts that pass a filter, and who wrote the most of them.
func (s Source) List(ctx context.Context, filter Filter, limit int) (*Listing, error) {
	picked, err := s.pick(filter)
	if err != nil {
		return nil, err
	}
	listing := &Listing{Days: s.coverages(picked, filter.Window)}
	if len(picked.rows) == 0 && listing.Days.Unread() {
		return listing, nil
	}
	authors := s.groups(picked.rows, authorOf)
	listing.Total = new(len(picked.rows))
	listing.Authors = new(len(authors))
	listing.Posters, err = s.posters(ctx, authors)
	if err != nil {
		return nil, err
	}
	listing.Posts, err = s.mostLiked(ctx, picked.rows, limit)
	return listing, err
}

func authorOf(row *table.Row) int32 { return row.Author }

// groups returns the rows that share each key but 0, largest group first.
func (s Source) groups(rows []int32, keyOf func(*table.Row) int32) [][]int32 {
	byKey := map[int32][]int32{}
	for _, row := range rows {
		key := keyOf(&s.Table.Rows[row])
		if key != 0 {
			byKey[key] = append(byKey[key], row)
		}
	}
	return slices.SortedFunc(maps.Values(byKey), func(a, b []int32) int {
		return cmp.Or(len(b)-len(a), cmp.Compare(a[0], b[0]))
	})
}

// firsts reads the first post of each of the first groups.
func (s Source) firsts(ctx context.Context, groups [][]int32, limit int) ([]Post, error) {
	var rows []int32
	for _, group := range groups[:min(limit, len(groups))] {
		rows = append(rows, group[0])
	}
	return s.read(ctx, rows)
}

func (s Source) posters(ctx context.Context, authors [][]int32) ([]Poster, error) {
	posts, err := s.firsts(ctx, authors, mostPosters)
	var posters []Poster
	for i, p := range posts {
		posters = append(posters, Poster{p.Author, len(authors[i])})
	}
	return posters, err
}

func (s Source) mostLiked(ctx context.Context, rows []int32, limit int) ([]Post, error) {
	likes := func(row int32) int64 {
		if s.Table.Rows[row].Repost {
			return post.Unknown - 1
		}
		return s.Table.Rows[row].Likes
	}
	ranked := slices.SortedFunc(slices.Values(rows), func(a, b int32) int {
		return cmp.Or(cmp.Compare(likes(b), likes(a)), cmp.Compare(a, b))
	})
	return s.read(ctx, ranked[:min(limit, len(ranked))])
}

func (s Source) read(ctx context.Context, rows []int32) ([]Post, error) {
	found, err := s.Posts(ctx, rows)
	if err != nil {
		return nil, err
	}
	posts := make([]Post, len(found))
	for i, p := range found {
		posts[i] = Post{
			ID:     strconv.FormatUint(p.ID, 10),
			Time:   time.Unix(p.Time, 0).UTC(),
			Author: accountName(p.Author),
			Repost: p.Repost,
			Text:   oneLine(keyword.Unescape(p.Text)),
		}
		if p.Likes != post.Unknown && !p.Repost {
			posts[i].Likes = new(p.Likes)
		}
	}
	return posts, nil
}

func accountName(author post.Author) string {
	switch {
	case author.Handle != "":
		return "@" + oneLine(author.Handle)
	case author.ID != 0:
		return strconv.FormatUint(author.ID, 10)
	}
	return ""
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool {
		return unicode.In(c, unicode.White_Space, unicode.Cc, unicode.Bidi_Control)
	}), " ")
}
