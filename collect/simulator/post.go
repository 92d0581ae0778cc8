package simulator

import (
	"strconv"
	"time"
)

// Post is the truth about one post. Its words are made on demand, by
// [Post.Text] and [Post.Handle].
type Post struct {
	ID uint64
	// Time is in whole seconds and UTC, as the service states it.
	Time     time.Time
	AuthorID uint64
	Language string
	// Likes and Views are the settled counts; a repost's are its original's.
	Likes, Views int64
	// Themes names what the post is really about, however it is worded.
	Themes []string
	// ViewsHidden means that the service gives null for the views.
	ViewsHidden bool

	Media, Quote, Reply, Repost bool

	stream *stream
}

const (
	replyShare  = 0.2
	repostShare = 0.12

	firstPrivateID = 7_100_000_000
	firstAccountID = 5_100_000_000
)

// Handle is the author's: an account's own, or one like sim_user123.
func (p Post) Handle() string {
	if p.AuthorID < firstPrivateID {
		return p.stream.account.Handle
	}
	return privateHandle(p.AuthorID)
}

func privateHandle(authorID uint64) string {
	return "sim_user" + strconv.FormatUint(authorID-firstPrivateID, 10)
}

// seedOf leaves out the stream's number, so that adding a topic to a world
// changes nothing in the others but ids.
func (s *stream) seedOf(id uint64, purpose uint64) seed {
	return s.seed.with(purpose).with(id>>timeShift<<streamShift | id&sequenceMask)
}

// post is all of a post but its themes.
func (s *stream) post(id uint64) Post {
	d := s.seedOf(id, forPost).dice()
	kind := d.unit()
	p := Post{ID: id, Time: timeOf(id), Reply: kind < replyShare, stream: s}
	reach := float64(d.heavyTail() * 3)
	if s.account == nil {
		p.AuthorID, p.Language = s.author(d.unit()), language(d.unit())
	} else {
		p.AuthorID, p.Language = s.accountID(), "en"
		p.Repost = kind >= 1-repostShare
		reach = float64(reach*90) + 150
	}
	p.Likes = int64(reach)
	p.Views = int64((reach + 0.5) * float64(30+d.below(120)))
	p.ViewsHidden = d.chance(0.01)
	p.Media = d.chance(0.25)
	p.Quote = kind > 0.5 && kind < 0.62
	return p
}

func (s *stream) accountID() uint64 { return firstAccountID + s.number }

func (s *stream) author(u float64) uint64 {
	if s.topic.Authors > 0 {
		return firstPrivateID + 1 + uint64(u*float64(s.topic.Authors))
	}
	return firstPrivateID + 1 + uint64(u*u*100*(s.topic.PerDay+40))
}

func language(u float64) string {
	switch {
	case u < 0.70:
		return "en"
	case u < 0.83:
		return "ja"
	case u < 0.90:
		return "es"
	case u < 0.96:
		return "zh"
	}
	return "und"
}

func (s *stream) onTheme(id uint64, theme int) bool {
	t := &s.topic.Themes[theme]
	share := t.Share * (1 + float64(t.HourSwing*s.wave(millisOf(id))))
	return s.seedOf(id, forTheme+uint64(theme)).unit() < share
}
