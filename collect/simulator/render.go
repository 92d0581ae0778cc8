package simulator

import (
	"math"
	"strconv"
	"time"
)

const repostRunes = 140

var mediaTypes = []string{"photo", "photo", "photo", "video", "animated_gif"}

// render gives a post as the service shows it at a time.
func (s *Service) render(p Post, now time.Time) wirePost {
	w := s.renderAlone(p, p.Text(), now)
	switch {
	case p.Repost:
		original := w
		original.identify(p.originalID(), s.author(p.addressee(), privateHandle(p.addressee())))
		w.Reposted = &original
		text := []rune("RT @" + original.Author.UserName + ": " + original.Text)
		if len(text) > repostRunes {
			text = append(text[:repostRunes-1], '…')
		}
		w.Text = string(text)
	case p.Quote:
		quoted := p.stream.ordinary(p.originalID())
		quoted.AuthorID = p.addressee()
		quoted.Reply = false
		w.Quoted = new(s.renderAlone(quoted, quoted.Text(), now))
		if quoted.Quote {
			w.Quoted.Quoted = &wirePost{Type: "tweet", ID: decimal(quoted.originalID())}
		}
	}
	return w
}

// renderAlone leaves out nested posts.
func (s *Service) renderAlone(p Post, text string, now time.Time) wirePost {
	// Counts rise fast at first, and are settled after a day.
	grown := math.Sqrt(min(max(float64(now.Sub(p.Time))/float64(24*time.Hour), 0), 1))
	likes := int64(float64(p.Likes) * grown)
	d := p.extras().dice()
	w := wirePost{
		Type:      "tweet",
		Text:      text,
		Likes:     likes,
		Reposts:   likes * int64(d.below(30)) / 100,
		Replies:   (likes + 4) * int64(d.below(25)) / 100,
		Quotes:    likes * int64(d.below(5)) / 100,
		Bookmarks: likes * int64(d.below(60)) / 100,
		Language:  p.Language,
		IsReply:   p.Reply,
	}
	w.identify(p.ID, s.author(p.AuthorID, p.Handle()))
	if !p.ViewsHidden {
		w.Views = new(int64(float64(p.Views) * grown))
	}
	if p.Reply {
		w.InReplyToID = new(decimal(p.originalID()))
	} else if d.chance(0.2) {
		w.InReplyToID = new("")
	}
	if p.Media {
		w.Extended.Media = []wireMedia{{Type: d.pick(mediaTypes)}}
	}
	if s.config.Padding {
		w.pad(p)
	}
	return w
}

func (w *wirePost) identify(id uint64, author wireAuthor) {
	w.ID = decimal(id)
	w.Author = author
	w.URL = "https://x.com/" + author.UserName + "/status/" + w.ID
	w.CreatedAt = timeOf(id).Format(time.RubyDate)
}

func (s *Service) author(id uint64, handle string) wireAuthor {
	d := s.seed.with(id).dice()
	a := wireAuthor{ID: decimal(id), UserName: handle, Name: handle, Followers: int64(400 * d.heavyTail())}
	if id >= firstPrivateID {
		a.Name = "Sim Person " + decimal(id-firstPrivateID)
	}
	if s.config.Padding {
		a.pad(&d)
	}
	return a
}

// originalID is that of the post which p answers, quotes or reposts. It is a
// day or two older, and in no stream.
func (p Post) originalID() uint64 {
	millis := millisOf(p.wordsOf) - dayMillis - int64(p.extras()%dayMillis)
	return firstIDAt(millis) | nestedStream<<streamShift | uint64(p.extras()>>(64-causeShift))
}

func decimal(n uint64) string { return strconv.FormatUint(n, 10) }
