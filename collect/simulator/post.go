package simulator

import (
	"cmp"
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
	// Copy means that the text is a campaign's, even if it is the first to be posted.
	Copy     bool
	OffTopic bool
	// Prolific and Popular describe the author: one of the regulars, and one of
	// those whose posts get the most likes, about a fifth of authors.
	Prolific, Popular bool
	// Spike is the cause of the spike that added the post, if one did.
	Spike Cause

	stream *stream
	// wordsOf is the id that seeds the text and themes: the post's own, unless
	// it shares them with other copies or reposts.
	wordsOf uint64
}

const (
	replyShare  = 0.2
	repostShare = 0.12
	// campaignDays is how long a campaign repeats its text.
	campaignDays = 3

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
	p := s.ordinary(id)
	day := millisOf(id) / dayMillis
	kind := s.seedOf(id, forKind).unit()
	switch {
	case p.Spike == Copies:
		p.copyOf(sharedID(day, Copies))
	case p.Spike == Reposts:
		p.repostOf(sharedID(day, Reposts))
	case p.Spike == OffTopic:
		p.OffTopic = true
	case p.Spike == FewAccounts:
	case kind < s.topic.CopyShare:
		p.copyOf(sharedID(day-day%campaignDays, NoSpike))
	case kind < s.topic.CopyShare+s.topic.RepostShare:
		p.repostOf(id)
	case kind < s.topic.CopyShare+s.topic.RepostShare+s.topic.OffTopicShare:
		p.OffTopic = true
	}
	return p
}

// sharedID seeds words that many posts share, from the start of a day on.
func sharedID(day int64, cause Cause) uint64 {
	return firstIDAt(day*dayMillis) | uint64(cause)<<causeShift
}

func (p *Post) copyOf(id uint64) {
	p.Copy = true
	p.takeWords(id)
}

func (p *Post) repostOf(id uint64) {
	p.Repost = true
	original := p.takeWords(id)
	p.Likes = original.Likes
	p.Views = original.Views
	p.Media = original.Media
}

func (p *Post) takeWords(id uint64) (source Post) {
	source = p.stream.ordinary(id)
	p.wordsOf = id
	p.Language = source.Language
	p.Reply = false
	p.Quote = false
	return source
}

// ordinary is the post as it would be in its author's own words.
func (s *stream) ordinary(id uint64) Post {
	d := s.seedOf(id, forPost).dice()
	kind := d.unit()
	p := Post{ID: id, Time: timeOf(id), Spike: causeOf(id), stream: s, wordsOf: id}
	p.Reply = kind < cmp.Or(s.topic.ReplyShare, replyShare)
	p.Quote = kind > 0.5 && kind < 0.62
	reach := float64(d.heavyTail() * 3)
	if s.account == nil {
		by := s.authorOf(id, d.unit())
		p.AuthorID = by.id
		p.Prolific = by.prolific
		p.Popular = by.popular
		p.Language = s.language(by.id, d.unit())
		reach = float64(reach * by.popularity)
	} else {
		p.AuthorID = s.accountID()
		p.Language = "en"
		p.Repost = kind >= 1-repostShare
		reach = float64(reach*90) + 150
	}
	viewsPerLike := float64(30 + d.below(120))
	p.ViewsHidden = d.chance(0.01)
	p.Media = d.chance(0.25)
	if p.Media {
		reach = float64(reach * cmp.Or(s.topic.MediaLikes, 1))
	}
	p.Likes = int64(reach)
	p.Views = int64((reach + 0.5) * viewsPerLike)
	return p
}

func (s *stream) accountID() uint64 { return firstAccountID + s.number }

// source is the post whose words p has, which is mostly p itself.
func (p Post) source() Post {
	if p.wordsOf == p.ID {
		return p
	}
	return p.stream.ordinary(p.wordsOf)
}

// onTheme says whether a post in its own words is on the theme of that number.
func (s *stream) onTheme(p *Post, theme int) bool {
	t := &s.topic.Themes[theme]
	wrongLanguage := t.Language != "" && t.Language != p.Language
	if p.OffTopic || wrongLanguage || t.PopularOnly && !p.Popular {
		return false
	}
	purpose := forTheme + uint64(theme)
	draw := s.seedOf(p.ID, purpose)
	if s.topic.Habits && draw.with(forAuthor).unit() < loyalty {
		draw = s.authorSeed(p.AuthorID).with(purpose)
	}
	swing := 1 + float64(t.HourSwing*s.wave(millisOf(p.ID)))
	return draw.unit() < t.ShareAt(p.Time)*swing
}

// themes names what the post is about.
func (p Post) themes() []string {
	source := p.source()
	var names []string
	for i := range p.stream.topic.Themes {
		if p.stream.onTheme(&source, i) {
			names = append(names, p.stream.topic.Themes[i].Name)
		}
	}
	return names
}
