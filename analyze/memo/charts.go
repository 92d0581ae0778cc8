package memo

import (
	"xstudy/analyze/chart"
	"xstudy/analyze/report"
)

// mostChartTopics keeps the chart legible. The table beneath it has every topic.
const mostChartTopics = 15

// VolumeChart draws posts by day. Like the other charts, it is empty where there is nothing to draw.
func (s *search) VolumeChart() (string, error) {
	if s.Latest.Posts == 0 {
		return "", nil
	}
	bars := make([]chart.Bar, len(s.Latest.Days))
	for i, day := range s.Latest.Days {
		bars[i] = report.Bar(day)
	}
	return s.doc.Chart("volume-"+s.Name, s.Name+": posts a day", func(title string) ([]byte, error) { return chart.Volume(title, bars, 1) })
}

// EngagementChart draws the median and the 90th percentile of likes and views.
func (s *search) EngagementChart() (string, error) {
	var rows []chart.Range
	for _, sample := range s.Samples() {
		for _, metric := range sample.Metrics()[:2] {
			if metric.P50.Known() {
				rows = append(rows, report.Count(metric.P50).Range(sample.Name+", median "+metric.Name))
			}
			if metric.P90.Known() {
				rows = append(rows, report.Count(metric.P90).Range(sample.Name+", 90th percentile "+metric.Name))
			}
		}
	}
	if len(rows) == 0 {
		return "", nil
	}
	return s.doc.Chart("engagement-"+s.Name, s.Name+": likes and views a post", func(title string) ([]byte, error) { return chart.Spread(title, rows) })
}

// TopicChart draws the largest shares, without those that the query itself brings in.
func (s *search) TopicChart() (string, error) {
	var rows []chart.Range
	for _, t := range s.Contenders() {
		rows = append(rows, report.Percent(t.Share).Range(t.Label))
	}
	if len(rows) == 0 {
		return "", nil
	}
	return s.doc.Chart("topics-"+s.Name, s.Name+": share of posts on each topic", func(title string) ([]byte, error) {
		return chart.Shares(title, rows[:min(len(rows), mostChartTopics)])
	})
}
