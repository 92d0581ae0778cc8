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

var figureColumns = []string{"value", "low", "high", "withheld"}

// addCSV writes the summary's figures as CSV, one row a figure.
func addCSV(files report.Files, s *summary.Summary) {
	var engagement, topics [][]string
	addSample := func(name string, sample *summary.Sample) {
		topics = append(topics, topicRows(name, s.Method.Tags, sample.Tags)...)
		engagement = append(engagement, engagementRows(name, "all", &sample.Engagement)...)
		engagement = append(engagement, engagementRows(name, "settled", &sample.Settled)...)
	}
	for _, name := range s.Method.Searches {
		found := s.Searches[name]
		search := queries.Search{Name: name}
		topics = append(topics, topicRows(name, s.Method.Tags, found.Tags)...)
		if found.Latest != nil {
			addSample(search.SampleName(queries.Latest), &found.Latest.Sample)
		}
		if found.Top != nil {
			addSample(search.SampleName(queries.Top), found.Top)
		}
	}
	for _, handle := range s.Method.Organizations {
		addSample(queries.Organization{Handle: handle}.SampleName(), &s.Organizations[handle].Sample)
	}
	engagementColumns := append([]string{"sample", "posts", "count", "percentile"}, figureColumns...)
	topicColumns := append([]string{"sample", "tag", "label", "language", "count", "of"}, figureColumns...)
	files["engagement.csv"] = page.CSV(engagementColumns, engagement)
	files["topics.csv"] = page.CSV(topicColumns, topics)
	files["volume.csv"] = volumeCSV(s)
	files["ratios.csv"] = ratiosCSV(s)
	files["cost.csv"] = costCSV(s)
}

func topicRows(sample string, tags []summary.Tag, shares map[string]summary.Share) [][]string {
	var rows [][]string
	for _, tag := range tags {
		share := shares[tag.Name]
		counts := []string{"", ""}
		if share.Known() && share.Of > 0 {
			counts = []string{strconv.Itoa(share.Count), strconv.Itoa(share.Of)}
		}
		names := []string{sample, tag.Name, tag.Label, tag.Language}
		rows = append(rows, slices.Concat(names, counts, report.Cells(share.Estimate)))
	}
	return rows
}

func engagementRows(sample, posts string, e *summary.Engagement) [][]string {
	var rows [][]string
	for _, metric := range e.Metrics() {
		add := func(percentile string, figure estimate.Estimate) {
			rows = append(rows, append([]string{sample, posts, metric.Name, percentile}, report.Cells(figure)...))
		}
		add("p50", metric.P50)
		add("p90", metric.P90)
		add("p99", metric.P99)
	}
	return rows
}

func volumeCSV(s *summary.Summary) []byte {
	var rows [][]string
	for _, name := range s.Method.Searches {
		latest := s.Searches[name].Latest
		if latest == nil {
			continue
		}
		for _, day := range latest.Days {
			rows = append(rows, []string{
				name, day.Date.String(), report.Cell(day.Posts), string(day.How), report.Cell(day.ReadAfterDays),
				report.Cell(day.Low), report.Cell(day.High),
			})
		}
	}
	return page.CSV([]string{"search", "date", "posts", "how", "read_after_days", "low", "high"}, rows)
}

func ratiosCSV(s *summary.Summary) []byte {
	var rows [][]string
	for _, ratio := range s.Ratios {
		rows = append(rows, append([]string{ratio.Of, ratio.To}, report.Cells(ratio.Ratio)...))
	}
	return page.CSV(append([]string{"of", "to"}, figureColumns...), rows)
}

func costCSV(s *summary.Summary) []byte {
	var rows [][]string
	add := func(name string, c summary.Cost) {
		row := []string{name}
		for _, n := range []int{
			c.Requests, c.PostsReturned, c.UniquePosts, c.Duplicates, c.EmptyPages, c.ReusedPages,
			int(c.Credits), int(c.HeldCredits),
		} {
			row = append(row, strconv.Itoa(n))
		}
		rows = append(rows, append(row, report.Cell(&c.USD)))
	}
	for _, sample := range s.Method.Samples {
		add(sample.Name, s.Cost.Samples[sample.Name])
	}
	add("total", s.Cost.Cost)
	return page.CSV([]string{
		"sample", "requests", "posts_returned", "unique_posts", "duplicates", "empty_pages", "reused_pages",
		"credits", "held_credits", "usd",
	}, rows)
}
