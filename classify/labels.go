package classify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"xstudy/classify/sheet"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
	"xstudy/queries/usage"
)

// attachLabels ties the sheet's answers to rows. They are keyed by post, so they outlive a change of keywords.
func (r *Result) attachLabels(data []byte) error {
	if r.Table.Origin.Sheet == "" {
		return nil
	}
	path := r.run.Path(store.SheetFile)
	parsed, err := sheet.Parse(data, r.Table.Tags)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	r.Notes = parsed.Notes
	answers := make(map[uint64]sheet.Answer, len(parsed.Answers))
	for _, answer := range parsed.Answers {
		answers[answer.ID] = answer
	}
	for row, key := range r.keys {
		if answer, ok := answers[key.id]; ok {
			r.Table.Origin.Labels = append(r.Table.Origin.Labels, table.Label{Row: int32(row), Yes: answer.Yes, No: answer.No})
		}
	}
	if lost := len(answers) - len(r.Table.Origin.Labels); lost > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%d labelled rows are of posts that are not in the table, and are left out", lost))
	}
	return nil
}

// WriteSheet draws a random sample of the searches' posts for a person to label, and returns how many it drew.
// It never replaces a sheet that has answers. The caller holds the study's lock.
func WriteSheet(ctx context.Context, run *store.Run, study *queries.Study, size int) (int, error) {
	if len(study.Tags) == 0 {
		return 0, &usage.Error{Problem: "the run's study has no tags to label", Mend: "add a [tags.NAME] table, then run `xstudy classify RUN --study FILE`"}
	}
	path := run.Path(store.SheetFile)
	if existing, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		if parsed, unreadable := sheet.Parse(existing, study.TagNames()); err != nil || unreadable != nil || parsed.Marked {
			return 0, hint.With(fmt.Errorf("%s already has answers", path), "run `xstudy classify` and `xstudy analyze` to use them, or move the file away to start again")
		}
	}
	result, err := Build(ctx, run, study)
	if err != nil {
		return 0, err
	}
	rows := slices.DeleteFunc(result.searchRows(), func(row int32) bool {
		code := result.Table.Languages[result.Table.Rows[row].Language]
		return !slices.ContainsFunc(study.Tags, func(tag queries.Tag) bool { return tag.Language == queries.AnyLanguage || tag.Language == code })
	})
	if len(rows) == 0 {
		return 0, hint.With(errors.New("the run has no posts from a search in the tags' language"), `set language = "any", or collect more`)
	}
	posts, err := result.Posts(ctx, result.draw(rows, size))
	if err != nil {
		return 0, err
	}
	entries := make([]sheet.Entry, len(posts))
	for i, p := range posts {
		entries[i] = sheet.Entry{ID: p.ID, Text: p.Text}
	}
	var out bytes.Buffer
	if err := sheet.Write(&out, study.TagNames(), entries); err != nil {
		return 0, err
	}
	return len(entries), run.WriteFile(store.SheetFile, out.Bytes())
}
