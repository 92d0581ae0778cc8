package jsonfile

import (
	"strings"

	"github.com/tidwall/gjson"

	"xstudy/collect/importer/record"
)

// Includes holds, by id, the accounts and posts that the posts of X API v2 only refer to. They are not of the sample.
type Includes struct {
	users, posts map[string]gjson.Result
}

// ParseIncludes reads the value of a response's "includes".
func ParseIncludes(text string) *Includes {
	byID := func(lists ...string) map[string]gjson.Result {
		index := map[string]gjson.Result{}
		for _, list := range lists {
			for _, object := range gjson.Get(text, list).Array() {
				index[object.Get("id").String()] = object
			}
		}
		delete(index, "")
		return index
	}
	return &Includes{users: byID("users"), posts: byID("tweets", "posts")}
}

// complete adds to a post's cells those of its author and, for a repost, of the original and its author.
func (in *Includes) complete(cells []record.Cell) []record.Cell {
	if in == nil {
		return cells
	}
	for _, cell := range cells {
		if cell.Name == "author_id" {
			cells = record.Flatten(cells, "author.", in.users[cell.Value])
		}
		if strings.HasSuffix(cell.Name, ".retweeted.id") || strings.HasSuffix(cell.Name, ".reposted.id") {
			prefix := strings.TrimSuffix(cell.Name, "id")
			original := in.posts[cell.Value]
			cells = record.Flatten(cells, prefix, original)
			cells = record.Flatten(cells, prefix+"author.", in.users[original.Get("author_id").String()])
		}
	}
	return cells
}

// readV2Response reads a response of X API v2, whose data is a list of posts, one post, or absent if none was found.
func readV2Response(d *decoder, object gjson.Result, at place) bool {
	data := object.Get("data")
	count := object.Get("meta.result_count")
	if count.Raw == "0" && len(data.Array()) == 0 {
		d.emptyPage()
		return true
	}
	included := object.Get("includes")
	if !included.IsObject() && !count.Exists() {
		return false
	}
	var posts [][]record.Cell
	for _, listed := range data.Array() {
		cells := record.Flatten(nil, "", listed)
		if !listed.IsObject() || !d.recognizer.IsPost(cells) {
			return false
		}
		posts = append(posts, cells)
	}
	if data.IsArray() {
		at.list = d.lists.Add(1)
	}
	includes := ParseIncludes(included.Raw)
	for _, cells := range posts {
		d.addCells(includes.complete(cells), at)
	}
	return len(posts) > 0
}
