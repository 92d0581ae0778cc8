package post

import "cmp"

// v2Fields is the vocabulary of X API v2, as it answers or as twarc2 flattens it.
type v2Fields struct {
	V2CreatedAt moment     `json:"created_at"`
	AuthorID    identifier `json:"author_id"`
	Metrics     *struct {
		Likes   count `json:"like_count"`
		Views   count `json:"impression_count"`
		Reposts count `json:"retweet_count"`
		Replies count `json:"reply_count"`
	} `json:"public_metrics"`
	References []v2Original `json:"referenced_tweets"`
	v2Content
}

type v2Content struct {
	Note struct {
		Text string `json:"text"`
	} `json:"note_tweet"`
	Attachments *struct {
		MediaKeys present `json:"media_keys"`
	} `json:"attachments"`
}

// A v2Original is a post that another refers to: only a type and an id, unless flattened or under includes.
type v2Original struct {
	Type     string     `json:"type"`
	ID       identifier `json:"id"`
	Text     string     `json:"text"`
	AuthorID identifier `json:"author_id"`
	Author   account    `json:"author"`
	v2Content
}

// includes holds, by id, what a response gives beside its posts.
type includes struct {
	originals map[uint64]*v2Original
	users     map[uint64]account
}

type v2Includes struct {
	Tweets []v2Original `json:"tweets"`
	Users  []account    `json:"users"`
}

func (v *v2Includes) index() *includes {
	in := &includes{map[uint64]*v2Original{}, map[uint64]account{}}
	for i := range v.Tweets {
		in.originals[v.Tweets[i].ID.value] = &v.Tweets[i]
	}
	for _, user := range v.Users {
		in.users[user.ID.value] = user
	}
	delete(in.originals, 0)
	delete(in.users, 0)
	return in
}

func (in *includes) author(id identifier, flattened Author) Author {
	a := Author{ID: cmp.Or(id.value, flattened.ID)}
	a.Handle = cmp.Or(flattened.Handle, in.users[a.ID].Handle)
	return a
}

// isV2 goes by the service's keys first: a script may have added a created_at of its own to the service's posts.
func (e *entry) isV2() bool {
	if e.CreatedAt.unix != 0 || e.Likes.known {
		return false
	}
	return e.V2CreatedAt.unix != 0 || e.AuthorID.value != 0 || e.Metrics != nil ||
		e.References != nil || e.v2Content != v2Content{}
}

func (v *v2Fields) fill(p *Post, beside *includes) {
	p.Time = v.V2CreatedAt.orSnowflake(p.ID)
	p.Author = beside.author(v.AuthorID, p.Author)
	p.AuthorName = cmp.Or(p.AuthorName, beside.users[p.Author.ID].Name)
	p.Text = longer(p.Text, v.Note.Text)
	p.Likes, p.Views, p.Reposts, p.Replies = Unknown, Unknown, Unknown, Unknown
	if m := v.Metrics; m != nil {
		p.Likes, p.Views = m.Likes.orUnknown(), m.Views.orUnknown()
		p.Reposts, p.Replies = m.Reposts.orUnknown(), m.Replies.orUnknown()
	}
	// The API leaves attachments out both where there are none and where they were not asked for.
	// Whoever asked for counts is taken to have asked for them too.
	if v.Metrics != nil || v.Attachments != nil {
		p.Media = mediaIf(v.hasMedia())
	}
	for i := range v.References {
		reference := &v.References[i]
		if reference.Type == "replied_to" {
			p.Reply = IsReply
		}
		if reference.Type != "retweeted" {
			continue
		}
		o := cmp.Or(beside.originals[reference.ID.value], reference)
		p.Repost, p.OriginalID = true, o.ID.value
		p.OriginalAuthor = beside.author(o.AuthorID, o.Author.author())
		p.Text = cmp.Or(longer(o.Text, o.Note.Text), p.Text)
		if o.hasMedia() {
			p.Media = HasMedia
		}
	}
}

func (c v2Content) hasMedia() bool { return c.Attachments != nil && bool(c.Attachments.MediaKeys) }
