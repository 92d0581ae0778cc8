package post

import "strings"

// Clone returns a post that shares no memory with the page it was decoded from.
func (p Post) Clone() Post {
	p.Text, p.Language, p.AuthorName = strings.Clone(p.Text), strings.Clone(p.Language), strings.Clone(p.AuthorName)
	p.Author.Handle, p.OriginalAuthor.Handle = strings.Clone(p.Author.Handle), strings.Clone(p.OriginalAuthor.Handle)
	return p
}
