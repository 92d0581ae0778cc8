package post

import "cmp"

// serviceFields is the vocabulary of TwitterAPI.io, with the variants of its MCP server and of Apify's scrapers.
type serviceFields struct {
	content
	CreatedAt moment    `json:"createdAt"`
	Likes     count     `json:"likeCount"`
	Views     count     `json:"viewCount"`
	Reposts   count     `json:"retweetCount"`
	Replies   count     `json:"replyCount"`
	IsReply   flag      `json:"isReply"`
	Parent    present   `json:"inReplyToId"`
	Original  *original `json:"retweeted_tweet"`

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
}

func (s *serviceFields) fill(p *Post) {
	p.Time = s.CreatedAt.orSnowflake(p.ID)
	p.Likes, p.Views = s.Likes.orUnknown(), s.Views.orUnknown()
	p.Reposts, p.Replies = s.Reposts.orUnknown(), s.Replies.orUnknown()
	p.Text, p.Media = s.wholeText(p.Text), s.media()
	p.OriginalID, p.List = s.OriginalID.value, s.List.value

	switch {
	case s.IsReply == yes, bool(s.Parent):
		p.Reply = IsReply
	case s.IsReply == no:
		p.Reply = NotReply
	}
	if s.HasMedia != unset {
		p.Media = mediaIf(s.HasMedia == yes)
	}
	if s.AuthorHandle != nil {
		// A compact post leaves these two out when it has nothing to say.
		p.Language, p.Media = cmp.Or(p.Language, "und"), cmp.Or(p.Media, NoMedia)
		p.Author.Handle = cmp.Or(p.Author.Handle, *s.AuthorHandle)
	}
	if o := cmp.Or(s.Original, s.ApifyOriginal); o != nil {
		p.OriginalID, p.OriginalAuthor = cmp.Or(o.ID.value, p.OriginalID), o.Author.author()
		if text := o.wholeText(o.Text); text != "" {
			p.Text, p.Repost = text, true
		}
		p.Media = max(p.Media, o.media())
	}
	p.Repost = p.Repost || s.IsRepost == yes || p.OriginalID != 0
}

func (c *content) wholeText(text string) string {
	text = longer(text, c.FullText)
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
