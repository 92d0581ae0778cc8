package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"xstudy/analyze/report"
	"xstudy/classify/inspect"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// filterFlags are the flags by which why, posts and phrases pick posts.
type filterFlags struct {
	search, tag, language string
	day, from, to         calendar.Day
}

func (f *filterFlags) add(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.search, "search", "", "only this search")
	flags.Var(postDayFlag(&f.day), "day", "only this UTC day")
	flags.Var(postDayFlag(&f.from), "from", "the first UTC day")
	flags.Var(postDayFlag(&f.to), "to", "the last UTC day, included (default: today)")
	flags.Var(parsedFlag{"CODE", f.setLanguage}, "language", "only posts in this language, such as en or ja")
}

// postDayFlag takes only a day on which there could be posts.
func postDayFlag(day *calendar.Day) parsedFlag {
	return parsedFlag{"DATE", func(text string) error {
		err := day.UnmarshalText([]byte(text))
		if err == nil && (day.Time().Year() < 2006 || day.Time().Year() > 2200) {
			return errors.New("that is outside the years that X has posts for")
		}
		return err
	}}
}

func (f *filterFlags) setLanguage(text string) error {
	code, ok := queries.LanguageCode(text)
	if text == "und" || text == queries.AnyLanguage {
		code = text
	} else if !ok {
		return errors.New("give two letters, such as en, ja or zh")
	}
	f.language = code
	return nil
}

func (f *filterFlags) filter() (inspect.Filter, error) {
	filter := inspect.Filter{Search: f.search, Tag: f.tag, Language: f.language}
	last := f.to
	if last == 0 {
		last = max(f.from, calendar.DayOf(time.Now().Unix()))
	}
	switch {
	case f.day != 0 && (f.from != 0 || f.to != 0):
		return filter, misuse("--day cannot go with --from or --to", "give one day, or the first and the last")
	case f.day != 0:
		filter.Window = calendar.Window{From: f.day, To: f.day + 1}
	case f.to != 0 && f.from == 0:
		return filter, misuse("--to needs --from", "give the first day too")
	case last < f.from:
		return filter, misuse("--to is before --from", "give the earlier date to --from")
	case f.from != 0:
		filter.Window = calendar.Window{From: f.from, To: last + 1}
	}
	return filter, nil
}

// coverageNotes say, a line each, where the posts in hand are not all that there were.
func coverageNotes(coverages ...inspect.Coverage) []string {
	var notes []string
	for _, c := range coverages {
		note := func(format string, args ...any) { notes = append(notes, c.Search+": "+fmt.Sprintf(format, args...)) }
		if len(c.Unread) > 0 && c.Run != "" {
			note("never read by this run: %s. The study's name, with dates, reads all its runs.", stretches(c.Unread))
		} else if len(c.Unread) > 0 {
			note("never read, or the pages are gone: %s.", stretches(c.Unread))
		}
		if c.Sampled > 0 {
			note("%s sampled, so the posts in hand are a sample: %d that stand for about %.0f.",
				daysWere(c.Sampled), c.Seen, c.Posts)
		}
		if c.Partial > 0 {
			note("%s read only in part.", daysWere(c.Partial))
		}
		if c.Imported > 0 {
			note("%s imported, and the files may not hold every post.", daysWere(c.Imported))
		}
	}
	return notes
}

func daysWere(days int) string {
	if days == 1 {
		return "1 day was"
	}
	return report.Plural(days, "day") + " were"
}

// stretches writes dates as the flags take them, with both ends included.
func stretches(windows []calendar.Window) string {
	const most = 6
	var written []string
	for _, w := range windows[:min(most, len(windows))] {
		text := w.From.String()
		if w.Days() > 1 {
			text += " to " + (w.To - 1).String()
		}
		written = append(written, text)
	}
	if len(windows) > most {
		written = append(written, fmt.Sprintf("and %d more (--json lists them)", len(windows)-most))
	}
	return strings.Join(written, ", ")
}
