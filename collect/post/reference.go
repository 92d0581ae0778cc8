package post

// A Reference is an account, a post or a link that a page's post points to: what it quotes, answers, reposts or
// mentions. No figure rests on one. They are kept so that a report can be searched for them.
type Reference struct {
	// By is the account whose post holds the reference.
	By Author
	// ID and Text are a post's, and Author and AuthorName an account's. Each is zero where the page does not give it.
	ID         uint64
	Text       string
	Author     Author
	AuthorName string
	// Link is an address as it was before X shortened it.
	Link string
}

// referenceFields are the keys under which a post points to others.
type referenceFields struct {
	Marked struct {
		Links []struct {
			Address string `json:"expanded_url"`
		} `json:"urls"`
		Mentions []struct {
			ID     identifier `json:"id_str"`
			Handle string     `json:"screen_name"`
			Name   string     `json:"name"`
		} `json:"user_mentions"`
	} `json:"entities"`
	ParentAuthorID identifier `json:"inReplyToUserId"`
	ParentHandle   string     `json:"inReplyToUsername"`
	Quoted         *quoted    `json:"quoted_tweet"`
}

// quoted is a post that another quotes.
type quoted struct {
	ID     identifier `json:"id"`
	Text   string     `json:"text"`
	Author account    `json:"author"`
	content
	referenceFields
}

// appendReferences adds what a post points to, other than the original of a repost. by is the post's author.
func (f *referenceFields) appendReferences(all []Reference, by Author) []Reference {
	for _, link := range f.Marked.Links {
		all = append(all, Reference{By: by, Link: link.Address})
	}
	for _, mention := range f.Marked.Mentions {
		author := Author{ID: uint64(mention.ID), Handle: mention.Handle}
		all = append(all, Reference{By: by, Author: author, AuthorName: mention.Name})
	}
	parent := Author{ID: uint64(f.ParentAuthorID), Handle: f.ParentHandle}
	if parent != (Author{}) {
		all = append(all, Reference{By: by, Author: parent})
	}
	q := f.Quoted
	if q == nil {
		return all
	}
	author := q.Author.author()
	text := q.wholeText(q.Text)
	all = append(all, Reference{By: by, ID: uint64(q.ID), Text: text, Author: author, AuthorName: q.Author.Name})
	return q.appendReferences(all, author)
}
