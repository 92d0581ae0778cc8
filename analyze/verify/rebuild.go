package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"xstudy/analyze"
	"xstudy/analyze/disclose"
	"xstudy/analyze/memo"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/analyze/trend"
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
	// trend is nil for a study that has none.
	trend *trend.Result
	// explained is set where the table is missing or stale, which accounts for any difference in the report.
	explained bool
}

func (r *rebuilt) wording() wording {
	own := wording{}
	if r.summary != nil {
		own.add(r.files, shownIn(r.summary))
	}
	if r.trend != nil {
		own.add(r.trend.Files, shownInTrend(r.trend.Trend))
	}
	return own
}

// rebuild checks the pages, and makes the table, the report and the trend again in memory. Where the pages are gone
// or damaged it starts from the stored table.
func (c *check) rebuild(ctx context.Context) (*rebuilt, error) {
	ctx = classify.WithWatcher(ctx, c.watch.see)
	built, err := c.classify(ctx)
	if err != nil {
		return nil, err
	}
	stored, current, err := c.storedTable()
	if err != nil {
		return nil, err
	}
	made := &rebuilt{explained: !current}
	var scans []*classify.Scan
	switch {
	case built != nil:
		made.table = built.Table
		scans = built.Scans
		// Another format's table has other columns. Its report is then another version's, and fails as such.
		if current && stored.Origin.Format == store.Format {
			c.compareTables(stored, built.Table)
		}
	case current:
		made.table = stored
	}
	if made.table != nil {
		if err := c.summarize(made); err != nil {
			return nil, err
		}
	}
	return made, c.rebuildTrend(ctx, made, scans)
}

// classify returns nil where the pages are gone or damaged.
func (c *check) classify(ctx context.Context) (*classify.Result, error) {
	if c.pagesGone {
		c.note("the run has no raw pages, so the figures were checked from the table, " +
			"and only mentions, links to posts and names that were masked before were looked for as leaks")
		return nil, nil
	}
	built, failure := classify.Build(ctx, c.run, c.study)
	if err := c.checkPages(ctx); err != nil || c.counts[Page] > 0 {
		return nil, err
	}
	return built, failure
}

func (c *check) summarize(made *rebuilt) (err error) {
	made.summary, err = analyze.Summarize(c.run, c.study, made.table)
	if errors.Is(err, disclose.ErrPrivateName) {
		c.failOnName(err)
		return nil
	}
	if err != nil {
		return err
	}
	made.files, err = memo.Render(made.summary)
	return err
}

func (c *check) failOnName(err error) {
	const cause = "the name of the study, of a search or of a tag is a private account's"
	failure := Failure{Kind: Leak, File: c.ws.Reports(c.run.Study), Cause: cause, Mend: hint.Of(err)}
	if !slices.Contains(c.Failures, failure) {
		c.fail(failure)
	}
}

// storedTable reads the table, and reports whether it was made from the run's present inputs.
func (c *check) storedTable() (stored *table.Table, current bool, err error) {
	if c.trendOnly {
		return nil, false, nil
	}
	redo := c.mend("classify", "analyze")
	stored, unusable := classify.LoadTable(c.run)
	if unusable != nil {
		mend := cmp.Or(hint.Of(unusable), redo)
		c.fail(Failure{Kind: Table, File: c.run.Path(store.TableFile), Cause: unusable.Error(), Mend: mend})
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
		cause += " (its keywords or wording)"
		c.fail(Failure{Kind: Study, File: c.run.Path(store.StudyFile), Cause: cause, Mend: "undo the edit, or " + redo})
	case classify.ChangedSheet:
		c.fail(Failure{Kind: Labels, File: c.run.Path(store.SheetFile), Cause: cause, Mend: redo})
	default:
		return stored, true, nil
	}
	return stored, false, nil
}

func (c *check) compareTables(stored, built *table.Table) {
	where := firstTableDifference(stored, built)
	if where == "" {
		return
	}
	failure := Failure{
		Kind:  Table,
		File:  c.run.Path(store.TableFile),
		Cause: "it differs from what the pages give, in " + where,
		Mend:  c.mend("classify", "analyze"),
	}
	if stored.Origin.Version != store.Version {
		failure.Kind = Version
		failure.Cause += "; " + otherVersion(stored.Origin.Version)
	}
	c.fail(failure)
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
	sameMembers := func(x, y table.Sample) bool { return x.Name == y.Name && slices.Equal(x.Members, y.Members) }
	switch {
	case !slices.Equal(a.Languages, b.Languages) || !slices.Equal(a.Tags, b.Tags):
		return "its languages or tags"
	case !slices.EqualFunc(a.Samples, b.Samples, sameMembers):
		return "its samples or their weights"
	case a.Origin.Excluded != b.Origin.Excluded || !slices.Equal(a.Origin.Labels, b.Origin.Labels):
		return "its labels or excluded posts"
	}
	return ""
}
