package inspect

import (
	"context"
	"fmt"
	"slices"

	"xstudy/classify/keyword"
	"xstudy/classify/phrases"
	"xstudy/classify/table"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

const (
	// daysBefore is the length of the period that some days are set against.
	daysBefore   = 28
	mostPhrases  = 10
	mostCopied   = 3
	mostLiked    = 5
	leastRepeats = 3
)

// WithWeeksBefore returns all the days that [Source.Why] reads to explain a window.
func WithWeeksBefore(window calendar.Window) calendar.Window {
	return calendar.Window{From: window.From - daysBefore, To: window.To}
}

// An Explanation says what set some days apart from the four weeks before them.
type Explanation struct {
	Days     calendar.Window `json:"days"`
	Before   calendar.Window `json:"before"`
	Searches []*Contrast     `json:"searches"`
	// Tag is a section to paste into the study, for the phrase that stands out most. It is empty if none does.
	Tag string `json:"tag"`
}

// A Contrast is one search's part of an explanation. Where the days were never read, it holds only how they were read.
type Contrast struct {
	Search string   `json:"search"`
	Days   Coverage `json:"days"`
	Before Coverage `json:"before"`
	// PerDay and PerDayBefore average the whole days, and are nil where there are none.
	PerDay       *float64 `json:"posts_per_day"`
	PerDayBefore *float64 `json:"posts_per_day_before"`
	Authors      int      `json:"authors"`
	Posters      []Poster `json:"posters"`
	// Makeup has the shares of copies, reposts, replies and off_topic posts, and that of the accounts in Posters.
	Makeup []Shift  `json:"makeup"`
	Copied []Copied `json:"copied"`
	// Tags and Languages are those whose shares moved most.
	Tags      []Shift `json:"tags"`
	Languages []Shift `json:"languages"`
	// Phrases rose. With no earlier posts to set them against, Common has the commonest instead.
	Phrases []phrases.Rise   `json:"phrases"`
	Common  []phrases.Phrase `json:"common"`
	Posts   []Post           `json:"posts"`
}

// Copied is a text that was posted several times.
type Copied struct {
	Text    string `json:"text"`
	Posts   int    `json:"posts"`
	Authors int    `json:"authors"`
}

// Why explains the filter's days for each search that it picks. The source must hold the weeks before them too.
func (s Source) Why(ctx context.Context, filter Filter) (*Explanation, error) {
	earlier := filter
	earlier.Window = calendar.Window{From: WithWeeksBefore(filter.Window).From, To: filter.Window.From}
	now, err := s.pick(filter)
	if err != nil {
		return nil, err
	}
	before, err := s.pick(earlier)
	if err != nil {
		return nil, err
	}
	why := &Explanation{Days: filter.Window, Before: earlier.Window}
	for i := range now.samples {
		c := &Contrast{
			Days:   s.coverage(&now.samples[i], why.Days),
			Before: s.coverage(&before.samples[i], why.Before),
		}
		c.Search = c.Days.Search
		c.PerDay = c.Days.perDay()
		c.PerDayBefore = c.Before.perDay()
		if c.Days.Read() && c.Days.Seen > 0 {
			err = s.describe(ctx, c, &now.samples[i], &before.samples[i])
		}
		if err != nil {
			return nil, err
		}
		why.Searches = append(why.Searches, c)
	}
	why.Tag, err = s.tagToPaste(why)
	return why, err
}

func (s Source) describe(ctx context.Context, c *Contrast, now, before *table.Sample) (err error) {
	rows := rowsOf(now)
	authors := s.groups(rows, authorOf)
	c.Authors = len(authors)
	authors = slices.DeleteFunc(authors, func(posts []int32) bool { return len(posts) == 1 })
	c.Posters, err = s.posters(ctx, authors)
	if err != nil {
		return err
	}
	both := periods{s, now, before}
	c.Makeup = both.makeup(authors[:len(c.Posters)])
	c.Tags = both.tags()
	c.Languages = both.languages()
	c.Copied, err = s.copied(ctx, rows)
	if err != nil {
		return err
	}
	c.Posts, err = s.mostLiked(ctx, rows, mostLiked)
	if err != nil {
		return err
	}
	texts, err := s.texts(ctx, rows)
	if err != nil {
		return err
	}
	earlier, err := s.texts(ctx, rowsOf(before))
	if err != nil {
		return err
	}
	if len(earlier) == 0 {
		c.Common, err = phrases.Common(ctx, texts, s.searches(), mostPhrases)
		return err
	}
	c.Phrases, err = phrases.Rising(ctx, texts, earlier, s.searches(), mostPhrases)
	return err
}

func rowsOf(sample *table.Sample) []int32 {
	rows := make([]int32, len(sample.Members))
	for i, member := range sample.Members {
		rows[i] = member.Row
	}
	return rows
}

func (s Source) copied(ctx context.Context, rows []int32) ([]Copied, error) {
	groups := s.groups(rows, func(row *table.Row) int32 { return row.CopyGroup })
	groups = slices.DeleteFunc(groups, func(group []int32) bool { return len(group) < leastRepeats })
	posts, err := s.firsts(ctx, groups, mostCopied)
	var copied []Copied
	for i, p := range posts {
		copied = append(copied, Copied{p.Text, len(groups[i]), len(s.groups(groups[i], authorOf))})
	}
	return copied, err
}

// tagToPaste takes the clearest phrase that no tag catches yet, or else the clearest of all.
func (s Source) tagToPaste(why *Explanation) (string, error) {
	var rises []phrases.Rise
	for _, c := range why.Searches {
		rises = append(rises, c.Phrases...)
		if len(c.Common) > 0 {
			rises = append(rises, phrases.Rise{Phrase: c.Common[0]})
		}
	}
	matcher, err := keyword.Compile(s.Study.Tags)
	if err != nil || len(rises) == 0 {
		return "", err
	}
	slices.SortStableFunc(rises, phrases.ClearestFirst)
	scanner := matcher.Scanner()
	untagged := slices.IndexFunc(rises, func(r phrases.Rise) bool {
		return r.Clear == rises[0].Clear && scanner.Match(r.Words) == keyword.Set{}
	})
	rise := rises[max(0, untagged)]

	name := "from-" + why.Days.From.String()
	for n := 2; slices.Contains(s.Table.Tags, name); n++ {
		name = fmt.Sprintf("from-%s-%d", why.Days.From, n)
	}
	tag := fmt.Sprintf("[tags.%s]\nlabel = %q\nkeywords = [%q]\n", name, rise.Words, rise.Words)
	code, known := queries.LanguageCode(rise.Language)
	if known && s.Study.Language != queries.AnyLanguage && s.Study.Language != code {
		tag += fmt.Sprintf("language = %q\n", code)
	}
	return tag, nil
}
