package simulator

import (
	"strconv"
	"strings"
)

// Text is the post's text as the service gives it, with any &amp; escapes. For
// a repost it is the original's whole text.
func (p Post) Text() string {
	s := p.stream
	source := p.source()
	d := s.seedOf(source.ID, forText).dice()
	var parts []string
	if p.Reply {
		parts = append(parts, "@"+privateHandle(p.addressee()))
	}
	parts = append(parts, p.opening(&d))
	for i := range s.topic.Themes {
		phrase := s.topic.Themes[i].phrase(s.onTheme(&source, i), &d)
		if phrase != "" && !p.OffTopic {
			parts = append(parts, phrase)
		}
	}
	parts = append(parts, remark(p.Language, s.seedOf(source.ID, forRemark)))
	if p.Language == "en" && s.account == nil && d.chance(0.5) {
		parts = append(parts, d.pick(closings))
	}
	linked := d.chance(0.15)
	if p.Media || linked {
		parts = append(parts, p.link())
	}
	text := strings.Join(parts, " ")
	if d.chance(0.5) {
		return escaper.Replace(text)
	}
	return text
}

func (p Post) opening(d *dice) string {
	if p.stream.account != nil {
		return d.pick(announcements)
	}
	subject := p.stream.topic.Subject
	if subject == "" || p.OffTopic {
		subject = "this"
	}
	return strings.Replace(d.pick(openings[p.Language]), "_", subject, 1)
}

func (t *Theme) phrase(onTheme bool, d *dice) string {
	switch {
	case onTheme && d.chance(t.HiddenShare):
		return d.pick(t.Hidden)
	case onTheme:
		return d.pick(t.Wordings)
	case d.chance(t.DecoyShare):
		return d.pick(t.Decoys)
	}
	return ""
}

// addressee is the private author whom the post answers, quotes or reposts.
func (p Post) addressee() uint64 { return firstPrivateID + 1 + uint64(p.extras()%4000) }

// extras seeds the details that no figure depends on. The reposts of one post share them.
func (p Post) extras() seed {
	if p.Repost {
		return p.stream.seedOf(p.wordsOf, forExtras)
	}
	return p.stream.seedOf(p.ID, forExtras)
}

func (p Post) link() string {
	return "https://t.co/sim" + strconv.FormatUint(uint64(p.extras()>>28), 36)
}

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// These words are bland on purpose: no theme's keywords should find them. In
// an opening, _ stands for the subject.
var (
	openings = map[string][]string{
		"en": {
			"Spent the morning with _.", "Finally tried _.", "A week in with _.", "Still thinking about _.",
			"Honest take on _:", "So I gave _ another go.", "Anyone else using _?", "Back to _ today.",
			"I keep hearing about _.", "Wrote up what I learned about _.", "Mixed feelings about _.",
			"Okay, _ surprised me.", "Late to _, I know.", "Showed _ to a friend.", "Up too late with _ again.",
			"Q&A on _:", "Ups & downs of _:", "Not sold on _ yet.", "Changed my mind about _.", "More on _ 🧵",
		},
		"ja":  {"今日は_を試してみた。", "最近_が気になる。", "週末に_を触った感想。", "やっと_の使い方が分かった。"},
		"es":  {"Hoy probé _.", "Llevo una semana con _.", "¿Alguien más usa _?", "Mi opinión sobre _:"},
		"zh":  {"今天试了一下_。", "关于_的一些想法。", "用了一周_的感受。", "有人在用_吗？"},
		"und": {"_ 👀", "_ 🔥🔥", "🤔 _"},
	}
	closings = []string{
		"More soon.", "We'll see.", "Curious what others found.", "Would do it again.", "Make of that what you will.",
		"Slow & steady.", "It's early.", "Ask me again later.", "Not bad at all.", "I <3 it.",
	}
	announcements = []string{
		"New today.", "Now available.", "Rolling out this week.", "From our blog:", "In case you missed it:",
		"You asked, we listened.", "Here is what changed.", "Join our live Q&A.",
	}
)
