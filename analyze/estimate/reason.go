package estimate

// The reasons for having no figure that code tells apart. Any other reason is only ever shown.
const (
	NoPosts   = "no posts"
	NotInData = "not in this data"
	FewPosts  = "too few posts"
	// FewAuthors and Revealing protect people. The figure exists, and is not published.
	FewAuthors = "too few authors"
	Revealing  = "it would reveal a withheld figure by subtraction"
)
