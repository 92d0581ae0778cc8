package post

import "strings"

// Saved is an object of a saved file that is just as the service gave it.
type Saved struct {
	Posts []Post
	// IsPage tells a page, which may be empty, from a single post.
	IsPage bool
}

// Saved decodes a JSON object of unknown origin, and reports whether it is a page or a post of the service's
// with every field in its place. Anything else may hold a field under a name of its own, and is for the caller
// to read. The error wraps ErrNotJSON.
func (d *Decoder) Saved(body []byte) (saved Saved, ok bool, err error) {
	if err := d.decode(body); err != nil {
		return Saved{}, false, err
	}
	o := &d.object
	entries := o.entries()
	paged := o.Status != "error" && (o.HasNext != unset || o.Cursor != "")
	saved.IsPage = paged && (len(entries) > 0 || hasList(body))
	if !saved.IsPage {
		entries = []entry{o.entry}
	}
	d.read(entries)
	if len(d.posts) < len(entries) {
		return Saved{}, false, nil
	}
	for i := range entries {
		if !entries[i].isComplete(&d.posts[i]) {
			return Saved{}, false, nil
		}
	}
	saved.Posts = d.posts
	return saved, true, nil
}

func (e *entry) isComplete(p *Post) bool {
	counted := e.Likes.understood && e.Reposts.understood && e.Replies.understood &&
		(e.Views.understood || e.AuthorHandle != nil)
	unmarkedRepost := !p.Repost && strings.HasPrefix(p.Text, "RT @")
	// The library puts this character in place of bytes that are not UTF-8.
	mended := strings.Contains(p.Text, "\ufffd")
	return counted && e.CreatedAt != 0 && p.Author != Author{} && p.Language != "" && !unmarkedRepost && !mended
}

// IsErrorBody tells an error that was saved in place of posts from a record that only mentions one,
// as a line of a call log does.
func IsErrorBody(object []byte) bool { return failureIn(object).isBody() }
