package post

import (
	"bytes"
	"fmt"
	"time"

	"github.com/goccy/go-json"
)

// A storedPost is a Post under the service's own keys, with what is unknown left out.
type storedPost struct {
	ID        uint64          `json:"id,string"`
	Text      string          `json:"text"`
	CreatedAt string          `json:"createdAt"`
	Author    storedAuthor    `json:"author,omitzero"`
	Lang      string          `json:"lang,omitempty"`
	Likes     *int64          `json:"likeCount,omitempty"`
	Views     *int64          `json:"viewCount,omitempty"`
	Reposts   *int64          `json:"retweetCount,omitempty"`
	Replies   *int64          `json:"replyCount,omitempty"`
	HasMedia  *bool           `json:"hasMedia,omitempty"`
	IsReply   *bool           `json:"isReply,omitempty"`
	IsRepost  bool            `json:"isRetweet,omitempty"`
	Original  *storedOriginal `json:"retweeted_tweet,omitempty"`
	List      uint64          `json:"list,omitempty"`
}

type storedAuthor struct {
	ID     uint64 `json:"id,string,omitempty"`
	Handle string `json:"userName,omitempty"`
	Name   string `json:"name,omitempty"`
}

type storedOriginal struct {
	ID     uint64       `json:"id,string,omitempty"`
	Author storedAuthor `json:"author,omitzero"`
}

// AppendPage appends the stored form of imported posts, from which DecodePage gives back the same posts.
// It refuses a post that no decoder could have given: one without an id or a plausible time.
func AppendPage(dst []byte, posts []Post) ([]byte, error) {
	var page struct {
		Tweets []storedPost `json:"tweets"`
	}
	page.Tweets = make([]storedPost, len(posts))
	for i := range posts {
		p := &posts[i]
		if p.ID == 0 || !plausible(p.Time) {
			return dst, fmt.Errorf("post %d of the page has no id or no time from 2006 to 2100", i+1)
		}
		page.Tweets[i] = stored(p)
	}
	out := bytes.NewBuffer(dst)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(&page); err != nil {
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
		s.Original = &storedOriginal{p.OriginalID, storedAuthor{ID: p.OriginalAuthor.ID, Handle: p.OriginalAuthor.Handle}}
	}
	return s
}

func ifKnown(count *int64) *int64 {
	if *count < 0 {
		return nil
	}
	return count
}
