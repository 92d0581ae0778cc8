package post

import "cmp"

// A Flaw is the reason why an entry of a list gives no post. It quotes nothing of the entry.
type Flaw string

const (
	sound    Flaw = ""
	notAPost Flaw = "not a post"
	filler   Flaw = "a filler row"
	badID    Flaw = "a post whose id is missing or has lost digits, as when it is saved as a float"
	noText   Flaw = "a post without text"
	noTime   Flaw = "a post without a usable date"
	legacy   Flaw = "a post in the format of X API v1.1, which is not supported"
)

// An entry is an object that may be a post. The vocabularies' own keys do not collide, so one pass reads either.
type entry struct {
	Type   string     `json:"type"`
	ID     identifier `json:"id"`
	Text   *string    `json:"text"`
	Lang   string     `json:"lang"`
	Author account    `json:"author"`
	// Scripts and pandas flatten the author.
	Handle       string     `json:"userName"`
	DottedHandle string     `json:"author.userName"`
	DottedID     identifier `json:"author.id"`
	// LegacyLikes gives away X API v1.1, which would otherwise pass for v2 without counts or reposts.
	LegacyLikes count `json:"favorite_count"`
	serviceFields
	v2Fields
}

// An account is an author in either vocabulary: keys match in any case, so userName is also v2's username.
type account struct {
	ID     identifier `json:"id"`
	Handle string     `json:"userName"`
	Name   string     `json:"name"`
}

func (a account) author() Author { return Author{ID: a.ID.value, Handle: a.Handle} }

// read fills p from the entry. Originals and authors that a v2 post only refers to are looked up in beside.
func (e *entry) read(p *Post, beside *includes) Flaw {
	*p = Post{ID: e.ID.value, Author: e.Author.author(), AuthorName: e.Author.Name, Language: language(e.Lang)}
	if e.Text != nil {
		p.Text = *e.Text
	}
	if e.isV2() {
		e.v2Fields.fill(p, beside)
	} else {
		e.serviceFields.fill(p)
	}

	hasText := e.Text != nil || p.Text != ""
	hasCounts := p.Likes != Unknown || p.Reposts != Unknown
	hasDate := e.CreatedAt.unix != 0 || e.V2CreatedAt.unix != 0
	switch {
	case e.Type == "mock_tweet", e.ID.blank && (hasText || hasCounts):
		return filler
	case e.LegacyLikes.known:
		return legacy
	case !hasText && hasCounts && hasDate && p.ID != 0:
		return noText
	case !hasText:
		return notAPost
	case !hasCounts && e.CreatedAt.unix == 0 && p.Author == Author{} && p.ID < firstSnowflake && !e.ID.mangled:
		// Many records that are no posts have a text, an id and a created_at.
		return notAPost
	case p.ID == 0:
		return badID
	case p.Time == 0:
		return noTime
	}
	p.Author = Author{ID: cmp.Or(p.Author.ID, e.DottedID.value), Handle: cmp.Or(p.Author.Handle, e.DottedHandle, e.Handle)}
	return sound
}

func longer(a, b string) string {
	if len(b) > len(a) {
		return b
	}
	return a
}

func mediaIf(has bool) Media {
	if has {
		return HasMedia
	}
	return NoMedia
}
