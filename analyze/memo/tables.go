package memo

import (
	"slices"
	"strconv"

	"xstudy/analyze/estimate"
	"xstudy/analyze/page"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/queries"
)

// addTables writes the summary's figures as CSV, one row a figure.
func addTables(files report.Files, s *summary.Summary) {
	var volume, engagement, topics, ratios, cost [][]string
	addTopics := func(sample string, shares map[string]summary.Share) {
		for _, tag := range s.Method.Tags {
			share, counts := shares[tag.Name], []string{"", ""}
			if share.Known() && share.Of > 0 {
				counts = []string{strconv.Itoa(share.Count), strconv.Itoa(share.Of)}
			}
			topics = append(topics, slices.Concat([]string{sample, tag.Name, tag.Label, tag.Language}, counts, report.Cells(share.Estimate)))
		}
	}
	addSample := func(name string, sample *summary.Sample) {
		addTopics(name, sample.Tags)
		engagement = slices.Concat(engagement, engagementRows(name, "all", &sample.Engagement), engagementRows(name, "settled", &sample.Settled))
	}
	for _, name := range s.Method.Searches {
		found, search := s.Searches[name], queries.Search{Name: name}
		addTopics(name, found.Tags)
		if found.Latest != nil {
			addSample(search.SampleName(queries.Latest), &found.Latest.Sample)
			for _, day := range found.Latest.Days {
				volume = append(volume, []string{name, day.Date.String(), report.Cell(day.Posts), string(day.How), report.Cell(day.ReadAfterDays)})
			}
		}
		if found.Top != nil {
			addSample(search.SampleName(queries.Top), found.Top)
		}
	}
	for _, handle := range s.Method.Organizations {
		addSample(queries.Organization{Handle: handle}.SampleName(), &s.Organizations[handle].Sample)
	}
	for _, ratio := range s.Ratios {
		ratios = append(ratios, append([]string{ratio.Of, ratio.To}, report.Cells(ratio.Ratio)...))
	}
	for _, sample := range s.Method.Samples {
		cost = append(cost, costRow(sample.Name, s.Cost.Samples[sample.Name]))
	}
	figure := []string{"value", "low", "high", "withheld"}
	files["volume.csv"] = page.CSV([]string{"search", "date", "posts", "how", "read_after_days"}, volume)
	files["engagement.csv"] = page.CSV(append([]string{"sample", "posts", "count", "percentile"}, figure...), engagement)
	files["topics.csv"] = page.CSV(append([]string{"sample", "tag", "label", "language", "count", "of"}, figure...), topics)
	files["ratios.csv"] = page.CSV(append([]string{"of", "to"}, figure...), ratios)
	files["cost.csv"] = page.CSV([]string{"sample", "requests", "posts_returned", "unique_posts", "duplicates", "empty_pages", "reused_pages", "credits", "held_credits", "usd"},
		append(cost, costRow("total", s.Cost.Cost)))
}

func engagementRows(sample, posts string, e *summary.Engagement) (rows [][]string) {
	for _, metric := range e.Metrics() {
		for i, figure := range []estimate.Estimate{metric.P50, metric.P90, metric.P99} {
			rows = append(rows, append([]string{sample, posts, metric.Name, []string{"p50", "p90", "p99"}[i]}, report.Cells(figure)...))
		}
	}
	return rows
}

func costRow(name string, c summary.Cost) []string {
	row := []string{name}
	for _, n := range []int{c.Requests, c.PostsReturned, c.UniquePosts, c.Duplicates, c.EmptyPages, c.ReusedPages, int(c.Credits), int(c.HeldCredits)} {
		row = append(row, strconv.Itoa(n))
	}
	return append(row, report.Cell(&c.USD))
}
