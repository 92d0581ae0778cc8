// Package inspect shows a researcher the posts behind a figure: which they are, what they say, and what set some days
// apart. All that it returns is private, since it holds people's names and words. Nothing that publishes may use it.
package inspect

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"xstudy/classify"
	"xstudy/classify/phrases"
	"xstudy/classify/table"
	"xstudy/queries"
	"xstudy/queries/calendar"
	"xstudy/queries/usage"
)

// A Source is the posts of a run, or of some days of the history, with the study that tagged them.
type Source struct {
	*classify.Result
	Study *queries.Study
	// Run is the run's id, and is empty for the history.
	Run string
}

// A Filter picks posts. An empty field picks all.
type Filter struct {
	// Search is the name of a search, a sample or an organization.
	Search   string
	Tag      string
	Language string
	Window   calendar.Window
}

// Names reports whether a name that a person typed picks a sample: the sample's own, or its search's or organization's.
func Names(name, sample string) bool {
	owner, _, _ := strings.Cut(strings.TrimPrefix(sample, "@"), ".")
	return name == "" || strings.EqualFold(name, sample) || strings.EqualFold(name, owner)
}

// A selection is what a filter picked.
type selection struct {
	// rows lists each post once, newest first.
	rows []int32
	// samples hold only the members that passed.
	samples []table.Sample
	// tag is the index of the filter's tag, or -1.
	tag int
}

func (s Source) pick(filter Filter) (*selection, error) {
	tag := slices.IndexFunc(s.Table.Tags, func(name string) bool { return strings.EqualFold(name, filter.Tag) })
	if filter.Tag != "" && tag < 0 {
		return nil, s.unknown("tag", filter.Tag, "tags", s.Table.Tags)
	}
	picked := &selection{tag: tag}
	var names []string
	for _, sample := range s.Table.Samples {
		names = append(names, sample.Name)
		if !Names(filter.Search, sample.Name) {
			continue
		}
		var members []table.Member
		for _, member := range sample.Members {
			if s.passes(member.Row, filter, tag) {
				members = append(members, member)
				picked.rows = append(picked.rows, member.Row)
			}
		}
		sample.Members = members
		picked.samples = append(picked.samples, sample)
	}
	if filter.Search != "" && len(picked.samples) == 0 {
		return nil, s.unknown("search", filter.Search, "samples", names)
	}
	slices.Sort(picked.rows)
	picked.rows = slices.Compact(picked.rows)
	return picked, nil
}

func (s Source) passes(at int32, filter Filter, tag int) bool {
	row := &s.Table.Rows[at]
	return (filter.Window.Days() == 0 || filter.Window.Contains(calendar.DayOf(row.Time))) &&
		(tag < 0 || row.Tags.Has(tag)) &&
		(filter.Language == "" || filter.Language == queries.AnyLanguage || s.language(at) == filter.Language)
}

func (s Source) unknown(what, name, plural string, known []string) error {
	holder := "study"
	if s.Run != "" {
		holder = "run"
	}
	return &usage.Error{
		Problem: fmt.Sprintf("the %s has no %s %q", holder, what, name),
		Mend:    fmt.Sprintf("its %s are %s", plural, cmp.Or(strings.Join(known, ", "), "none")),
	}
}

func (s Source) language(row int32) string { return s.Table.Languages[s.Table.Rows[row].Language] }

func (s Source) searches() []string {
	var searches []string
	for _, search := range s.Study.Searches {
		searches = append(searches, search.Query)
	}
	return searches
}

// texts reads a seeded sample of the rows' posts, without reposts. It takes one post of every author before a second
// of any, so that a busy account cannot use the sample up.
func (s Source) texts(ctx context.Context, rows []int32) ([]phrases.Text, error) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row int32) bool { return s.Table.Rows[row].Repost })
	random := rand.New(rand.NewPCG(uint64(len(rows)), 0))
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	var rounds [][]int32
	taken := map[int32]int{}
	for _, row := range rows {
		author := s.Table.Rows[row].Author
		round := taken[author]
		if author != 0 {
			taken[author]++
		}
		if round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[round] = append(rounds[round], row)
	}
	rows = slices.Concat(rounds...)[:min(len(rows), phrases.MaxTexts)]
	posts, err := s.Posts(ctx, rows)
	if err != nil {
		return nil, err
	}
	texts := make([]phrases.Text, len(rows))
	for i, row := range rows {
		texts[i] = phrases.Text{Author: s.Table.Rows[row].Author, Language: s.language(row), Body: posts[i].Text}
	}
	return texts, nil
}
