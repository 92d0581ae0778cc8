package classify

import (
	"context"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"sync"

	"xstudy/classify/keyword"
	"xstudy/classify/table"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries"
)

// A postCopy is one appearance of a post on a page, already tagged, with its text gone.
type postCopy struct {
	row              table.Row
	id               uint64
	authorID, handle uint64
	list             uint64
	weight           float64
	page             int32
	excluded         bool
}

// copies are every appearance of a post in a run, in the order of the pages.
type copies struct {
	copies []postCopy
	// languages gives the code for each row's Language, in no fixed order.
	languages []string
}

func readCopies(ctx context.Context, run *store.Run, study *queries.Study, pages []*store.Attempt) (*copies, error) {
	matcher, err := keyword.Compile(study.Tags)
	if err != nil {
		return nil, err
	}
	// The log says how many posts each page lists, so each has its own part of one slice.
	starts := make([]int, len(pages)+1)
	for i, page := range pages {
		starts[i+1] = starts[i] + max(0, min(page.Posts, page.Bytes))
	}
	found := &copies{copies: make([]postCopy, starts[len(pages)]), languages: []string{""}}
	excluded := exclusions(study.ExcludeAuthors)
	var mu sync.Mutex
	err = eachPage(ctx, run, pages, func() func(int, []post.Post) {
		scanner, known := matcher.Scanner(), map[string]uint16{"": 0}
		language := func(code string) uint16 {
			index, ok := known[code]
			if !ok {
				code = strings.Clone(code)
				mu.Lock()
				index = found.language(code)
				mu.Unlock()
				known[code] = index
			}
			return index
		}
		return func(page int, posts []post.Post) {
			var fetched int64
			if at := pages[page].Time; !at.IsZero() {
				fetched = at.Unix()
			}
			for i := range posts {
				p := &posts[i]
				c := &found.copies[starts[page]+i]
				c.id, c.authorID, c.handle, c.list, c.page = p.ID, p.Author.ID, handleKey(p.Author.Handle), p.List, int32(page)
				c.excluded = excluded.ids[c.authorID] || excluded.handles[c.handle]
				c.row = table.Row{
					Time: p.Time, Fetched: fetched, Likes: p.Likes, Views: p.Views, Reposts: p.Reposts, Replies: p.Replies,
					Tags: scanner.Match(p.Text), Language: language(p.Language), Media: p.Media, Repost: p.Repost,
				}
			}
		}
	})
	found.copies = slices.DeleteFunc(found.copies, func(c postCopy) bool { return c.id == 0 })
	return found, err
}

func (c *copies) language(code string) uint16 {
	at := slices.Index(c.languages, code)
	if at < 0 {
		at, c.languages = len(c.languages), append(c.languages, code)
	}
	return uint16(at)
}

// handleKey stands for a handle in any letter case. It is 0 for none.
func handleKey(handle string) uint64 {
	if handle == "" {
		return 0
	}
	hash := fnv.New64a()
	hash.Write([]byte(strings.ToLower(handle)))
	return hash.Sum64() | 1
}

type accounts struct {
	ids, handles map[uint64]bool
}

// exclusions reads exclude_authors. A string of digits may be an id or a handle.
func exclusions(authors []string) accounts {
	excluded := accounts{map[uint64]bool{}, map[uint64]bool{}}
	for _, author := range authors {
		excluded.handles[handleKey(author)] = true
		if id, err := strconv.ParseUint(author, 10, 64); err == nil && id != 0 {
			excluded.ids[id] = true
		}
	}
	return excluded
}
