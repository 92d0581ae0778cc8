package report

import (
	"fmt"
	"slices"
	"strings"

	"xstudy/analyze/summary"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// Plural words a count of things.
func Plural(n int, noun string) string { return Count(n).Of(noun) }

// Dates gives a window's first and last days as commands take them.
func Dates(w calendar.Window) string {
	if w.Days() == 1 {
		return w.From.String()
	}
	return fmt.Sprintf("%s to %s", w.From, w.To-1)
}

// Date words a day for a reader, as in "31 July 2026".
func Date(day calendar.Day) string { return day.Time().Format("2 January 2006") }

// Span words a window for a reader, as in "27 July to 2 August 2026", or "July 2026" for a whole month.
func Span(w calendar.Window) string {
	first := w.From.Time()
	last := (w.To - 1).Time()
	switch {
	case w.Days() == 1:
		return Date(w.From)
	case w == calendar.Month.Period(w.From):
		return first.Format("January 2006")
	case first.Year() != last.Year():
		return Date(w.From) + " to " + Date(w.To-1)
	case first.Month() != last.Month():
		return first.Format("2 January") + " to " + Date(w.To-1)
	}
	return first.Format("2") + " to " + Date(w.To-1)
}

// List joins items as a sentence does. Past the first few, it gives only how many more there are.
func List(items []string, most int) string {
	if len(items) > most {
		items = append(items[:most:most], Count(len(items)-most).String()+" more")
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// First is the start of a list that may be too long to show.
func First[T any](items []T, most int) []T { return items[:min(len(items), most)] }

// languageNames has the codes that X gives most. Those that start with q, and zxx, are for posts without words.
var languageNames = map[string]string{
	"ar": "Arabic", "de": "German", "en": "English", "es": "Spanish", "fa": "Persian", "fr": "French", "hi": "Hindi",
	"id": "Indonesian", "in": "Indonesian", "it": "Italian", "ja": "Japanese", "ko": "Korean", "nl": "Dutch",
	"pl": "Polish", "pt": "Portuguese", "ru": "Russian", "sv": "Swedish", "th": "Thai", "tl": "Tagalog",
	"tr": "Turkish", "uk": "Ukrainian", "ur": "Urdu", "vi": "Vietnamese", "zh": "Chinese",
	"und": "an unknown language", "qam": "mentions alone", "qct": "cashtags alone", "qht": "hashtags alone",
	"qme": "media alone", "qst": "very few words", "zxx": "no language", queries.AnyLanguage: "any language",
}

// Language words a code so that "posts in" can go before it.
func Language(code string) string {
	name, ok := languageNames[code]
	if !ok {
		return "the language " + code
	}
	return name
}

// PostsIn names what a topic's share is a share of, given its tag's language.
func PostsIn(code string) string {
	if code == queries.AnyLanguage || code == "" {
		return "posts"
	}
	return "posts in " + Language(code)
}

// FindTag finds a tag by name. One that is not among them is labelled with its name.
func FindTag(tags []summary.Tag, name string) summary.Tag {
	at := slices.IndexFunc(tags, func(tag summary.Tag) bool { return tag.Name == name })
	if at < 0 {
		return summary.Tag{Name: name, Label: name}
	}
	return tags[at]
}

// TopicLabel names a topic among others whose shares are of posts in the usual language.
func TopicLabel(tag summary.Tag, usual string) string {
	if tag.Language == usual || tag.Language == "" {
		return tag.Label
	}
	return fmt.Sprintf("%s (of posts in %s)", tag.Label, Language(tag.Language))
}

// A Part is a key of a search's makeup, with its name on a page.
type Part struct{ Key, Label string }

// Makeup lists the parts in the order in which pages show them.
var Makeup = []Part{
	{summary.MakeupTopAccounts, "By the ten most active accounts"},
	{summary.MakeupCopies, "Copies of an earlier post"},
	{summary.MakeupOffTopic, "Without the query's words"},
	{summary.MakeupReplies, "Replies"},
	{summary.MakeupReposts, "Reposts"},
}
