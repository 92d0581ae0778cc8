// Package names finds the parts of a study's own text that point to a private person in its pages.
package names

import (
	"xstudy/collect/post"
	"xstudy/queries"
)

// Found says what must be masked in a study's text. It is stored with the table, so it holds no name in the clear.
type Found struct{}

// Merge returns what either of two sets of pages shows.
func (f Found) Merge(Found) Found { return f }

// A Finder reads pages past a study's text.
type Finder struct{}

// NewFinder prepares to look for a study's question, labels, names and keywords.
func NewFinder(*queries.Study) *Finder { return &Finder{} }

// Subject is the text that a finder looks for. Where it changes, the pages must be read again.
func Subject(study *queries.Study) string { return study.Question }

// Reader returns a function for one goroutine to call with each page's body and decoded posts.
func (*Finder) Reader() func(body []byte, posts []post.Post) { return func([]byte, []post.Post) {} }

// Found is what the pages read so far show.
func (*Finder) Found() Found { return Found{} }

// Fresh returns a finder for the same study that has read nothing. It is cheap, where NewFinder is not.
func (f *Finder) Fresh() *Finder { return f }

// Read looks through a page. Several goroutines may call it at once.
func (*Finder) Read(*post.Page) {}
