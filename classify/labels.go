package classify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"xstudy/classify/keyword"
	"xstudy/classify/sheet"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
	"xstudy/queries/usage"
)

// attachLabels ties the answers of a sheet, which is nil if the run has none, to rows. They are keyed by post, so they
// outlive a change of keywords. What is wrong with the sheet goes into the notes, and stops nothing.
func (r *Result) attachLabels(data []byte) {
	if data == nil {
		return
	}
	const without = "the memo goes without precision, recall and corrected shares"
	parsed, unreadable := sheet.Parse(data, r.Table.Tags)
	design, damaged := loadDesign(r.run)
	problem := cmp.Or(unreadable, damaged)
	if problem != nil {
		r.Notes = append(r.Notes, fmt.Sprintf("%v, so %s: %s", problem, without, hint.Of(problem)))
		return
	}
	r.Notes = append(r.Notes, parsed.Notes...)
	if len(parsed.Answers) == 0 {
		r.Notes = append(r.Notes, "the label sheet has no answers, so "+without+": fill it in, or restore it")
		return
	}
	answers := make(map[uint64]sheet.Answer, len(parsed.Answers))
	for _, answer := range parsed.Answers {
		answers[answer.ID] = answer
	}
	var labels []table.Label
	for row := range int32(len(r.Table.Rows)) {
		answer, ok := answers[r.ID(row)]
		if ok {
			labels = append(labels, table.Label{Row: row, Yes: answer.Yes, No: answer.No})
		}
	}
	if len(labels) < len(answers) {
		r.Notes = append(r.Notes, fmt.Sprintf(
			"%d labelled rows are of posts that are not in the table, and are left out", len(answers)-len(labels)))
	}
	r.Table.Origin.Labels = r.boosted(labels, design)
}

// Drawn says what [DrawLabels] did.
type Drawn struct {
	// Posts counts the rows that were added, and Tagged those of them that were drawn from a tag's posts.
	Posts  int `json:"posts"`
	Tagged int `json:"tagged"`
	// Kept counts the rows that the sheet had already.
	Kept int `json:"kept"`
}

// DrawLabels adds size random posts of the searches to the run's label sheet, from those with a tag if one is named.
// A new sheet always starts with ordinary posts, since only they can show what a tag misses. A sheet that has only
// ordinary posts and no answers is drawn afresh. The caller holds the study's lock.
func DrawLabels(ctx context.Context, run *store.Run, study *queries.Study, size int, tagName string) (Drawn, error) {
	tag, err := tagToLabel(study, tagName)
	if err != nil {
		return Drawn{}, err
	}
	saved, present, design, err := openSheet(run, study, tag >= 0)
	if err != nil {
		return Drawn{}, err
	}
	result, err := Build(ctx, run, study)
	if err != nil {
		return Drawn{}, err
	}
	design.Languages = labelledLanguages(study)
	order := result.shuffled(result.drawable(design))
	if len(order) == 0 {
		return Drawn{}, hint.With(errors.New("the run has no posts from a search in the tags' language"),
			`set language = "any", or collect more`)
	}
	var kept, free []int32
	for _, row := range order {
		_, onSheet := slices.BinarySearch(present, result.ID(row))
		if onSheet {
			kept = append(kept, row)
		} else {
			free = append(free, row)
		}
	}
	var ordinary, tagged []int32
	if tag < 0 || len(present) == 0 {
		ordinary = free[:min(size, len(free))]
	}
	if tag >= 0 {
		lacksTag := func(row int32) bool { return !result.counts(row, study, tag) }
		pool := slices.DeleteFunc(slices.Clone(order), lacksTag)
		if len(pool) == 0 {
			return Drawn{}, hint.With(fmt.Errorf("no post of the run has the tag %s", tagName),
				"widen its keywords and classify again, or leave out --tag to find what it misses")
		}
		design.add(result, study.Tags[tag].Name, pool)
		tagged = slices.DeleteFunc(slices.Clone(free[len(ordinary):]), lacksTag)
		tagged = tagged[:min(size, len(tagged))]
	}
	drawn := Drawn{Posts: len(ordinary) + len(tagged), Tagged: len(tagged), Kept: len(present)}
	if drawn.Posts == 0 {
		return drawn, nil
	}
	return drawn, result.saveSheet(ctx, saved, slices.Concat(kept, ordinary, tagged), design)
}

// tagToLabel returns the index of a tag, or -1 for no name.
func tagToLabel(study *queries.Study, name string) (int, error) {
	names := study.TagNames()
	tag := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
	mend := "add a [tags.NAME] table, then run `xstudy classify RUN --study FILE`"
	switch {
	case len(names) == 0:
		return 0, &usage.Error{Problem: "the run's study has no tags to label", Mend: mend}
	case name != "" && tag < 0:
		return 0, &usage.Error{
			Problem: fmt.Sprintf("the run has no tag %q", name),
			Mend:    "use one of " + strings.Join(names, ", ") + "; or " + mend,
		}
	}
	return tag, nil
}

// openSheet returns the sheet to add to, the sorted ids on it, and how they were drawn.
func openSheet(run *store.Run, study *queries.Study, forTag bool) ([]byte, []uint64, *labelDesign, error) {
	path := run.Path(store.SheetFile)
	saved, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil, err
	}
	parsed, err := sheet.Parse(saved, study.TagNames())
	if err != nil {
		return nil, nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(parsed.Posts) == 0 && !parsed.Marked {
		return nil, nil, &labelDesign{}, nil
	}
	design, err := loadDesign(run)
	if err != nil {
		return nil, nil, nil, err
	}
	if !parsed.Marked && !forTag && len(design.Pools) == 0 {
		return nil, nil, design, nil
	}
	return saved, parsed.Posts, design, nil
}

// saveSheet stores the design first, so that no row is ever on the sheet without it.
func (r *Result) saveSheet(ctx context.Context, saved []byte, rows []int32, design *labelDesign) error {
	posts, err := r.Posts(ctx, rows)
	if err != nil {
		return err
	}
	entries := make([]sheet.Entry, len(posts))
	for i, p := range posts {
		entries[i] = sheet.Entry{ID: p.ID, Text: keyword.Unescape(p.Text)}
	}
	data, err := sheet.Extend(saved, r.Table.Tags, entries)
	if err != nil {
		return err
	}
	err = design.save(r.run)
	if err != nil {
		return err
	}
	return r.run.WriteFile(store.SheetFile, data)
}

// counts reports whether a row counts towards a tag's share.
func (r *Result) counts(at int32, study *queries.Study, tag int) bool {
	row := &r.Table.Rows[at]
	language := study.Tags[tag].Language
	return row.Tags.Has(tag) && (language == queries.AnyLanguage || language == r.Table.Languages[row.Language])
}

// shuffled puts rows in a random order that is seeded from the pages.
func (r *Result) shuffled(rows []int32) []int32 {
	var seed [32]byte
	copy(seed[:], r.Table.Origin.Pages)
	rand.New(rand.NewChaCha8(seed)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return rows
}
