// Package post says what a post is, and reads the service's pages and stored pages of imported posts.
//
// A Post holds only what the study uses. A field that the input lacks is unknown, never zero.
package post

import "strings"

// Unknown stands for a count that the input does not give.
const Unknown = -1

// Media says whether a post carries a photo, a video or an animation.
type Media uint8

// The states of Media.
const (
	MediaUnknown Media = iota
	NoMedia
	HasMedia
)

// Reply says whether a post answers another.
type Reply uint8

// The states of Reply.
const (
	ReplyUnknown Reply = iota
	NotReply
	IsReply
)

// An Author is an account. ID is 0 and Handle is empty where the input does not give them.
type Author struct {
	ID     uint64
	Handle string
}

// A Post is one copy of a post, as one page gave it.
type Post struct {
	ID uint64
	// Time is in Unix seconds.
	Time   int64
	Author Author
	// AuthorName is the display name, kept so that a report can be searched for it.
	AuthorName string
	// Text is what keywords are matched in: the whole text, then an article's title and preview.
	// For a repost it is the original's.
	Text string
	// Language is a lower-case code ("in" and "iw" become "id" and "he"), "und" for any code that names
	// no language, and empty where the input has none.
	Language                       string
	Likes, Views, Reposts, Replies int64
	Media                          Media
	Repost                         bool
	// Reply says whether the post answers another.
	Reply Reply
	// OriginalID and OriginalAuthor say what a repost copies, as far as the input tells.
	OriginalID     uint64
	OriginalAuthor Author
	// List tells apart the lists (pages, arrays, runs of lines) that imported posts were saved in.
	// It is 0 on a page from the service.
	List uint64
}

// Clone returns a post that shares no memory with the page it was decoded from.
func (p Post) Clone() Post {
	p.Text = strings.Clone(p.Text)
	p.Language = strings.Clone(p.Language)
	p.AuthorName = strings.Clone(p.AuthorName)
	p.Author.Handle = strings.Clone(p.Author.Handle)
	p.OriginalAuthor.Handle = strings.Clone(p.OriginalAuthor.Handle)
	return p
}
