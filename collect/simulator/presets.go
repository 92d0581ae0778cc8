package simulator

import (
	"strings"
	"time"
)

// Realistic is a topic that is as hard to measure as a real one, and in which
// nothing changes. Its subject is its query. Set Spikes, Rises, StepAt, Themes
// or MediaLikes on it to plant something to be found.
func Realistic(query string, perDay float64) Topic {
	return Topic{
		Query:         query,
		Subject:       query,
		PerDay:        perDay,
		Cycle:         0.65,
		WeekendDip:    0.4,
		MinuteBursts:  0.22,
		Drift:         0.25,
		ProlificShare: 0.27,
		Habits:        true,
		CopyShare:     0.05,
		OffTopicShare: 0.05,
		RepostShare:   0.08,
	}
}

// Keyword is a theme that its name, used as a keyword, finds without error.
func Keyword(name string, share float64) Theme {
	return Theme{Name: name, Share: share, Wordings: []string{"Also " + name + "."}}
}

// FlatThemes gives twenty [Keyword] themes that never move, with shares from 3% to 22%.
func FlatThemes() []Theme {
	const names = "apples bridges candles deserts engines forests gardens harbors islands jackets " +
		"kettles ladders meadows needles oceans pencils quilts rivers saddles towers"
	var themes []Theme
	for i, name := range strings.Fields(names) {
		themes = append(themes, Keyword(name, float64(3+i)/100))
	}
	return themes
}

// Phrase is a theme, named by its text, that nobody uses before a time. From then
// on, a share of the posts in its language carry it.
func Phrase(text, language string, from time.Time, share float64) Theme {
	wordings := map[string][]string{
		"en": {"So, the _.", "The _ is here.", "What about the _?", "There is a _."},
		"ja": {"_が出た。", "あの_を見た。", "また_の話。", "これは_だ。"},
		"zh": {"_来了。", "我看到_。", "这个_不错。", "都在说_吗？"},
	}
	theme := Theme{Name: text, Language: language, Moves: []Move{{From: from, Share: share}}}
	for _, wording := range wordings[language] {
		theme.Wordings = append(theme.Wordings, strings.Replace(wording, "_", text, 1))
	}
	if theme.Wordings == nil {
		theme.Wordings = []string{text}
	}
	return theme
}
