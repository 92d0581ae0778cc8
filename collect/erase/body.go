package erase

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"xstudy/collect/post"
	"xstudy/collect/store"
)

// withheldBody replaces a body that names someone and is of no known shape, so that its posts cannot be told apart.
const withheldBody = `{"erased":true}`

// Clean returns an attempt's body without the forgotten, and notes in the attempt which posts left its list.
// Cursors stay. A nil List changes nothing.
func (l *List) Clean(attempt *store.Attempt, body []byte) []byte {
	if l == nil {
		return body
	}
	clean, found := l.scrub(attempt, string(body))
	attempt.Erased += len(found.listed)
	marks := strings.Fields(attempt.ErasedMarks)
	for _, id := range found.listed {
		d := l.sets[0].digest(id)
		marks = append(marks, hex.EncodeToString(d[len(d)/2:]))
	}
	attempt.ErasedMarks = strings.Join(marks, " ")
	return []byte(clean)
}

func (l *List) scrub(attempt *store.Attempt, body string) (string, finding) {
	if !l.mayName(body) {
		return body, finding{}
	}
	if !gjson.Valid(body) {
		return withheldBody, finding{}
	}
	clean, found := l.rewrite(body)
	if attempt.Fault != "" {
		return withheldBody, finding{posts: found.posts, accounts: found.accounts}
	}
	// A new post by a forgotten author is not on the list, and others on the page may point at it.
	if slices.ContainsFunc(found.posts, func(id string) bool { return id != "" && !l.has(postKind, id) }) {
		wider := l.extended()
		for _, id := range found.posts {
			wider.add(name{postKind, id})
		}
		clean, found = wider.rewrite(body)
	}
	if len(found.listed) > 0 {
		clean = stillAPage(clean)
	}
	return clean, found
}

func (l *List) rewrite(body string) (string, finding) {
	s := scrubber{List: l}
	root := gjson.Parse(body)
	clean := body[:root.Index] + s.value(root, "", 0) + body[root.Index+len(root.Raw):]
	return clean, s.finding
}

// stillAPage drops a page's unusable entries if they have become its majority, for which it would be refused.
func stillAPage(body string) string {
	if _, err := post.DecodePage([]byte(body)); err == nil {
		return body
	}
	for _, path := range []string{"tweets", "data.tweets"} {
		var usable []string
		for _, entry := range gjson.Get(body, path).Array() {
			if _, err := post.DecodePage([]byte(`{"tweets":[` + entry.Raw + `]}`)); err == nil {
				usable = append(usable, entry.Raw)
			}
		}
		if gjson.Get(body, path).IsArray() {
			body, _ = sjson.SetRaw(body, path, "["+strings.Join(usable, ",")+"]") // A path that exists cannot fail.
		}
	}
	return body
}

// withoutCursor blanks a body's cursor, which encodes the ids of posts.
func withoutCursor(body []byte) ([]byte, error) {
	const key = "next_cursor"
	if !bytes.Contains(body, []byte(key)) || gjson.GetBytes(body, key).Str == "" {
		return body, nil
	}
	return sjson.SetBytes(body, key, "")
}
