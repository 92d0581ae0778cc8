package post

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"time"
)

// A storedPost is a Post under the service's own keys, with what is unknown left out.
type storedPost struct {
	ID        uint64          `json:"id,string"`
	Text      string          `json:"text"`
	CreatedAt string          `json:"createdAt"`
	Author    storedAuthor    `json:"author,omitzero"`
	Lang      string          `json:"lang,omitzero"`
	Likes     *int64          `json:"likeCount,omitzero"`
	Views     *int64          `json:"viewCount,omitzero"`
	Reposts   *int64          `json:"retweetCount,omitzero"`
	Replies   *int64          `json:"replyCount,omitzero"`
	HasMedia  *bool           `json:"hasMedia,omitzero"`
	IsReply   *bool           `json:"isReply,omitzero"`
	IsRepost  bool            `json:"isRetweet,omitzero"`
	Original  *storedOriginal `json:"retweeted_tweet,omitzero"`
	List      uint64          `json:"list,omitzero"`
}

type storedAuthor struct {
	ID     uint64 `json:"id,string,omitzero"`
	Handle string `json:"userName,omitzero"`
	Name   string `json:"name,omitzero"`
}

type storedOriginal struct {
	ID     uint64       `json:"id,string,omitzero"`
	Author storedAuthor `json:"author,omitzero"`
}

// AppendPage appends the stored form of imported posts, from which DecodePage gives back the same posts.
// It refuses a post that no decoder could have given: one without an id or a plausible time.
func AppendPage(dst []byte, posts []Post) ([]byte, error) {
	var page struct {
		Tweets []storedPost `json:"tweets"`
	}
	page.Tweets = make([]storedPost, len(posts))
	const bytesBesideText = 350
	size := 0
	for i := range posts {
		p := &posts[i]
		size += len(p.Text) + bytesBesideText
		if p.ID == 0 || !IsPlausibleTime(p.Time) {
			return dst, fmt.Errorf("post %d of the page has no id or no time from 2006 to 2100", i+1)
		}
		page.Tweets[i] = stored(p)
	}
	out := bytes.NewBuffer(dst)
	out.Grow(size)
	if err := json.MarshalWrite(out, &page, jsontext.AllowInvalidUTF8(true)); err != nil {
		return dst, fmt.Errorf("encode a page: %w", err)
	}
	return out.Bytes(), nil
}

func stored(p *Post) storedPost {
	s := storedPost{
		ID:        p.ID,
		Text:      p.Text,
		CreatedAt: time.Unix(p.Time, 0).UTC().Format(time.RubyDate),
		Author:    storedAuthor{p.Author.ID, p.Author.Handle, p.AuthorName},
		Lang:      p.Language,
		Likes:     ifKnown(&p.Likes),
		Views:     ifKnown(&p.Views),
		Reposts:   ifKnown(&p.Reposts),
		Replies:   ifKnown(&p.Replies),
		IsRepost:  p.Repost,
		List:      p.List,
	}
	if p.Media != MediaUnknown {
		s.HasMedia = new(p.Media == HasMedia)
	}
	if p.Reply != ReplyUnknown {
		s.IsReply = new(p.Reply == IsReply)
	}
	if p.Repost {
		author := storedAuthor{ID: p.OriginalAuthor.ID, Handle: p.OriginalAuthor.Handle}
		s.Original = &storedOriginal{p.OriginalID, author}
	}
	return s
}

func ifKnown(count *int64) *int64 {
	if *count < 0 {
		return nil
	}
	return count
}
