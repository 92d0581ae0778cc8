package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"xstudy/analyze"
	"xstudy/analyze/memo"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/classify"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries/hint"
)

// rebuilt is a run's report as it should be. Where that cannot be made, a failure says why and the fields are nil.
type rebuilt struct {
	table   *table.Table
	summary *summary.Summary
	files   report.Files
	// explained is set where the table is missing or stale, which accounts for any difference in the report.
	explained bool
}

// rebuild classifies and analyzes again, in memory. Where the pages are gone or damaged it starts from the table.
func (c *check) rebuild(ctx context.Context) (*rebuilt, error) {
	stored, current, err := c.storedTable()
	if err != nil {
		return nil, err
	}
	made := &rebuilt{explained: !current}
	switch {
	case !c.pagesGone && c.counts[Page] == 0:
		built, err := classify.Build(ctx, c.run, c.study)
		if err != nil {
			return nil, err
		}
		if made.table = built.Table; current {
			c.compareTables(stored, built.Table)
		}
	case current:
		made.table = stored
	default:
		return made, nil
	}
	if made.summary, err = analyze.Summarize(c.run, c.study, made.table); err != nil {
		return nil, err
	}
	made.files, err = memo.Render(made.summary)
	return made, err
}

// storedTable reads the table, and reports whether it was made from the run's present inputs.
func (c *check) storedTable() (stored *table.Table, current bool, err error) {
	redo := c.mend("classify", "analyze")
	stored, unusable := analyze.LoadTable(c.run)
	if unusable != nil {
		c.fail(Failure{Kind: Table, File: c.run.Path(store.TableFile), Cause: unusable.Error(), Mend: cmp.Or(hint.Of(unusable), redo)})
		return nil, false, nil //nolint:nilerr // a missing or damaged table is a finding
	}
	change, err := classify.Changed(stored.Origin, c.run, c.study, c.attempts)
	if err != nil {
		return nil, false, err
	}
	cause := "the table is out of date: " + string(change)
	switch change {
	case classify.ChangedPages:
		c.fail(Failure{Kind: Page, File: c.run.Path(store.LogFile), Cause: cause, Mend: redo})
	case classify.ChangedStudy:
		c.fail(Failure{Kind: Study, File: c.run.Path(store.StudyFile), Cause: cause + " (its keywords or wording)", Mend: "undo the edit, or " + redo})
	case classify.ChangedSheet:
		c.fail(Failure{Kind: Labels, File: c.run.Path(store.SheetFile), Cause: cause, Mend: redo})
	default:
		return stored, true, nil
	}
	return stored, false, nil
}

func (c *check) compareTables(stored, built *table.Table) {
	where := firstTableDifference(stored, built)
	failure := Failure{Kind: Table, File: c.run.Path(store.TableFile), Cause: "it differs from what the pages give, in " + where, Mend: c.mend("classify", "analyze")}
	if stored.Origin.Version != store.Version {
		failure.Kind, failure.Cause = Version, failure.Cause+"; "+otherVersion(stored.Origin.Version)
	}
	if where != "" {
		c.fail(failure)
	}
}

func firstTableDifference(a, b *table.Table) string {
	if len(a.Rows) != len(b.Rows) {
		return fmt.Sprintf("its number of posts: %d against %d", len(a.Rows), len(b.Rows))
	}
	for i := range a.Rows {
		if a.Rows[i] != b.Rows[i] {
			return fmt.Sprint("row ", i+1)
		}
	}
	switch {
	case !slices.Equal(a.Languages, b.Languages) || !slices.Equal(a.Tags, b.Tags):
		return "its languages or tags"
	case !slices.EqualFunc(a.Samples, b.Samples, func(x, y table.Sample) bool { return x.Name == y.Name && slices.Equal(x.Members, y.Members) }):
		return "its samples or their weights"
	case a.Origin.Excluded != b.Origin.Excluded || !slices.Equal(a.Origin.Labels, b.Origin.Labels):
		return "its labels or excluded posts"
	case !maps.EqualFunc(a.Origin.Gaps, b.Origin.Gaps, slices.Equal):
		return "its gaps"
	}
	return ""
}
