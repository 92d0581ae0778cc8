package export

import (
	"context"
	"strconv"

	"xstudy/analyze/estimate"
	"xstudy/analyze/page"
	"xstudy/analyze/report"
	"xstudy/classify"
	"xstudy/collect/store"
)

// WriteIDs lists the posts' ids with their samples, weights and tags, inside the private run folder. It refuses a
// table that is out of date, so that the list is the one behind the report. The caller holds the study's lock.
func WriteIDs(ctx context.Context, run *store.Run) (*Result, error) {
	if _, _, err := load(run); err != nil {
		return nil, err
	}
	study, err := run.LoadStudy()
	if err != nil {
		return nil, err
	}
	built, err := classify.Build(ctx, run, study)
	if err != nil {
		return nil, err
	}
	posts := built.Table
	var records [][]string
	for _, sample := range posts.Samples {
		for _, member := range sample.Members {
			record := []string{strconv.FormatUint(built.ID(member.Row), 10), sample.Name, report.Cell(new(estimate.Round(member.Weight)))}
			for tag := range posts.Tags {
				record = append(record, tagCell(posts.Rows[member.Row].Tags.Has(tag)))
			}
			records = append(records, record)
		}
	}
	data := page.CSV(header(posts.Tags, "id", "sample", "weight"), records)
	return &Result{Path: run.Path(store.IDsFile), Rows: len(records)}, run.WriteFile(store.IDsFile, data)
}
