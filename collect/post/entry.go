package post

import "cmp"

// An entry is a post in the vocabulary of TwitterAPI.io, with the variants of its MCP server, of Apify's scrapers
// and of stored pages.
type entry struct {
	Type      string     `json:"type"`
	ID        identifier `json:"id"`
	Text      *string    `json:"text"`
	Lang      string     `json:"lang"`
	Author    account    `json:"author"`
	CreatedAt moment     `json:"createdAt"`
	Likes     count      `json:"likeCount"`
	Views     count      `json:"viewCount"`
	Reposts   count      `json:"retweetCount"`
	Replies   count      `json:"replyCount"`
	IsReply   flag       `json:"isReply"`
	Parent    identifier `json:"inReplyToId"`
	Original  *original  `json:"retweeted_tweet"`
	content
	referenceFields

	// The MCP server's compact posts.
	AuthorHandle *string    `json:"authorUserName"`
	HasMedia     flag       `json:"hasMedia"`
	OriginalID   identifier `json:"retweetedTweetId"`

	// Apify's posts.
	IsRepost      flag      `json:"isRetweet"`
	ApifyOriginal *original `json:"retweet"`

	// Stored pages.
	List identifier `json:"list"`
}

type account struct {
	ID     identifier `json:"id"`
	Handle string     `json:"userName"`
	Name   string     `json:"name"`
}

func (a account) author() Author { return Author{ID: uint64(a.ID), Handle: a.Handle} }

// content is what a post has beyond its text, and a repost takes from its original.
type content struct {
	FullText string `json:"fullText"`
	Article  struct {
		Title   string `json:"title"`
		Preview string `json:"preview_text"`
	} `json:"article"`
	Entities *struct {
		// Only the length matters, but with its first key as a field an element is skipped faster.
		Media []struct{ Type string } `json:"media"`
	} `json:"extendedEntities"`
	ApifyMedia []present `json:"media"`
}

type original struct {
	ID     identifier `json:"id"`
	Text   string     `json:"text"`
	Author account    `json:"author"`
	content
	referenceFields
}

// read fills p, and reports whether the entry is a post with an id, a text and a time.
func (e *entry) read(p *Post) bool {
	*p = Post{
		ID:         uint64(e.ID),
		Time:       cmp.Or(int64(e.CreatedAt), TimeOfID(uint64(e.ID))),
		Author:     e.Author.author(),
		AuthorName: e.Author.Name,
		Language:   language(e.Lang),
		Likes:      e.Likes.orUnknown(),
		Views:      e.Views.orUnknown(),
		Reposts:    e.Reposts.orUnknown(),
		Replies:    e.Replies.orUnknown(),
		Media:      e.media(),
		OriginalID: uint64(e.OriginalID),
		List:       uint64(e.List),
	}
	if e.Text != nil {
		p.Text = *e.Text
	}
	p.Text = e.wholeText(p.Text)

	switch {
	case e.IsReply == yes, e.Parent != 0:
		p.Reply = IsReply
	case e.IsReply == no:
		p.Reply = NotReply
	}
	if e.HasMedia != unset {
		p.Media = mediaIf(e.HasMedia == yes)
	}
	if e.AuthorHandle != nil {
		// A compact post leaves these two out when it has nothing to say.
		p.Language = cmp.Or(p.Language, "und")
		p.Media = cmp.Or(p.Media, NoMedia)
		p.Author.Handle = cmp.Or(p.Author.Handle, *e.AuthorHandle)
	}
	if o := cmp.Or(e.Original, e.ApifyOriginal); o != nil {
		o.fill(p)
	}
	p.Repost = p.Repost || e.IsRepost == yes || p.OriginalID != 0

	hasText := e.Text != nil || p.Text != ""
	return hasText && p.ID != 0 && p.Time != 0 && e.Type != "mock_tweet"
}

// references adds all that the entry points to.
func (e *entry) references(all []Reference) []Reference {
	by := e.Author.author()
	all = e.appendReferences(all, by)
	if e.Parent != 0 {
		all = append(all, Reference{By: by, ID: uint64(e.Parent), Author: Author{Handle: e.ParentHandle}})
	}
	o := cmp.Or(e.Original, e.ApifyOriginal)
	if o == nil {
		return all
	}
	if o.Author.Name != "" {
		all = append(all, Reference{By: by, Author: o.Author.author(), AuthorName: o.Author.Name})
	}
	return o.appendReferences(all, o.Author.author())
}

func (o *original) fill(repost *Post) {
	repost.OriginalID = cmp.Or(uint64(o.ID), repost.OriginalID)
	repost.OriginalAuthor = o.Author.author()
	repost.Media = max(repost.Media, o.media())
	if text := o.wholeText(o.Text); text != "" {
		repost.Text = text
		repost.Repost = true
	}
}

func (c *content) wholeText(text string) string {
	if len(c.FullText) > len(text) {
		text = c.FullText
	}
	for _, part := range [...]string{c.Article.Title, c.Article.Preview} {
		if part != "" {
			text += "\n" + part
		}
	}
	return text
}

func (c *content) media() Media {
	if c.Entities == nil && c.ApifyMedia == nil {
		return MediaUnknown
	}
	return mediaIf(len(c.ApifyMedia) > 0 || c.Entities != nil && len(c.Entities.Media) > 0)
}

func mediaIf(has bool) Media {
	if has {
		return HasMedia
	}
	return NoMedia
}
