package inspect

import (
	"context"
	"slices"
	"strings"

	"xstudy/classify/keyword"
	"xstudy/classify/phrases"
	"xstudy/queries"
)

// Suggestions are keywords that the study's lists lack.
type Suggestions struct {
	// Read is how many posts were searched for phrases. It is nil where the dates were never read.
	Read       *int               `json:"read"`
	Phrases    []phrases.Phrase   `json:"phrases"`
	NearMisses []phrases.NearMiss `json:"near_misses"`
	Days       Coverages          `json:"days"`
}

// Suggest finds up to limit phrases that are common among the posts that no tag caught, or that have the filter's tag,
// and as many names and hashtags that a tag nearly matches. Unless the filter gives a language, phrases come from the
// posts that the study or the tag counts.
func (s Source) Suggest(ctx context.Context, filter Filter, limit int) (*Suggestions, error) {
	picked, err := s.pick(filter)
	if err != nil {
		return nil, err
	}
	found := &Suggestions{Days: s.coverages(picked, filter.Window)}
	tags := s.Study.Tags
	language := s.Study.Language
	if picked.tag >= 0 {
		tags = tags[picked.tag : picked.tag+1]
		language = tags[0].Language
	}
	// What a tag misses is among the posts that lack it.
	filter.Tag = ""
	all, err := s.pick(filter)
	if err != nil || len(all.rows) == 0 && found.Days.Unread() {
		return found, err
	}
	rows := searchRows(picked, filter)
	if picked.tag < 0 {
		rows, err = s.untagged(rows)
	}
	if err != nil {
		return nil, err
	}
	if filter.Language == "" && language != queries.AnyLanguage {
		rows = slices.DeleteFunc(rows, func(row int32) bool {
			return s.language(row) != language && s.language(row) != ""
		})
	}
	texts, err := s.texts(ctx, rows)
	if err != nil {
		return nil, err
	}
	found.Read = new(len(texts))
	found.Phrases, err = phrases.Common(ctx, texts, s.searches(), limit)
	if err != nil {
		return nil, err
	}
	texts, err = s.texts(ctx, searchRows(all, filter))
	if err != nil {
		return nil, err
	}
	misses, err := phrases.NearMisses(texts, tags)
	found.NearMisses = misses[:min(limit, len(misses))]
	return found, err
}

// searchRows leaves out organizations' own posts, unless the filter asks for one by name.
func searchRows(picked *selection, filter Filter) []int32 {
	var rows []int32
	for _, sample := range picked.samples {
		if filter.Search == "" && strings.HasPrefix(sample.Name, "@") {
			continue
		}
		for _, member := range sample.Members {
			rows = append(rows, member.Row)
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// untagged keeps the rows that no tag caught. It disregards the tags that a query itself would get, which catch nearly
// every post of that search and so say nothing about what a post is on.
func (s Source) untagged(rows []int32) ([]int32, error) {
	matcher, err := keyword.Compile(s.Study.Tags)
	if err != nil {
		return nil, err
	}
	var disregarded keyword.Set
	scanner := matcher.Scanner()
	for _, query := range s.searches() {
		disregarded.AddAll(scanner.Match(query))
	}
	return slices.DeleteFunc(rows, func(row int32) bool {
		return s.Table.Rows[row].Tags.Without(disregarded) != keyword.Set{}
	}), nil
}
