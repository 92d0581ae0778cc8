package memo

import (
	"cmp"
	"maps"
	"slices"

	"xstudy/analyze/chart"
	"xstudy/analyze/finding"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
)

// Languages shows the largest languages of the searches that have more than one.
func (v *view) Languages() []report.Section {
	const mostLanguages = 8
	var sections []report.Section
	for _, s := range v.Described {
		if len(s.Languages) < 2 {
			continue
		}
		codes := slices.SortedFunc(maps.Keys(s.Languages), func(a, b string) int {
			return cmp.Or(cmp.Compare(s.Languages[b].Value, s.Languages[a].Value), cmp.Compare(a, b))
		})
		table := report.NewTable(report.Words("Posts in"), report.Numbers("Share of all posts"))
		for _, code := range report.First(codes, mostLanguages) {
			table.Add(report.Text(report.Language(code)), shareEntry(s.Languages, code))
		}
		sections = report.AddSection(sections, s.Name, len(v.Found), table.String())
	}
	return sections
}

// Makeup shows who is talking.
func (v *view) Makeup() []report.Section {
	var sections []report.Section
	for _, s := range v.Described {
		table := report.NewTable(report.Words("Kind of post"), report.Numbers("Share of all posts"))
		for _, part := range report.Makeup {
			table.Add(report.Text(part.Label), shareEntry(s.Makeup, part.Key))
		}
		sections = report.AddSection(sections, s.Name, len(v.Found), table.String())
	}
	return sections
}

// A sample is a search's Latest or Top.
type sample struct {
	*summary.Sample
	Name string
}

// Table gives the sample's percentiles.
func (s sample) Table() string { return engagementTable(s.Sample) }

// Samples lists those of Latest and Top that have some figure of engagement.
func (s *search) Samples() []sample {
	var samples []sample
	if s.Latest != nil {
		samples = append(samples, sample{&s.Latest.Sample, "Latest"})
	}
	if s.Top != nil {
		samples = append(samples, sample{s.Top, "Top"})
	}
	return slices.DeleteFunc(samples, func(one sample) bool { return one.Posts == 0 || one.Table() == "" })
}

// Engaged lists the searches that have some figure of engagement.
func (v *view) Engaged() []*search {
	return slices.DeleteFunc(slices.Clone(v.Described), func(s *search) bool { return len(s.Samples()) == 0 })
}

func engagementTable(s *summary.Sample) string {
	table := report.NewTable(report.Words("Per post"), report.Numbers("Median"), report.Numbers("90th percentile"),
		report.Numbers("99th percentile"), report.Numbers("Settled median"))
	settled := s.Settled.Metrics()
	for i, metric := range s.Metrics() {
		table.Add(report.Text(metric.Name), report.Count(metric.P50).Entry(), report.Count(metric.P90).Entry(),
			report.Count(metric.P99).Entry(), report.Count(settled[i].P50).Entry())
	}
	return table.String()
}

// EngagementChart draws the median and the 90th percentile of likes and views.
func (s *search) EngagementChart() string {
	var bars []chart.Bar
	add := func(label string, figure report.Figure) {
		if s.charted && figure.Known() {
			bars = append(bars, figure.Bar(label))
		}
	}
	for _, one := range s.Samples() {
		add(one.Name+", median likes", report.Count(one.Likes.P50))
		add(one.Name+", 90th percentile of likes", report.Count(one.Likes.P90))
		add(one.Name+", median views", report.Count(one.Views.P50))
		add(one.Name+", 90th percentile of views", report.Count(one.Views.P90))
	}
	return s.view.doc.LogBars("engagement-"+s.Name, s.Name+": likes and views a post, on a log scale", bars)
}

// Differences words the comparisons that show a clear difference in likes.
func (s *search) Differences() []string {
	var all []string
	for _, c := range s.Comparisons {
		if c.Ratio.Known() && c.RatioVerdict != summary.Level {
			all = append(all, finding.Comparison(s.Name, c, s.view.Method.Tags))
		}
	}
	return report.First(all, s.view.topicRows())
}

// NoDifference names the kinds of post whose likes cannot be told from the others'. It follows the word "posts".
func (s *search) NoDifference() string {
	var media, languages, topics []string
	for _, c := range s.Comparisons {
		switch {
		case !c.Ratio.Known() || c.RatioVerdict != summary.Level:
		case c.By == summary.ByMedia:
			media = []string{"with a photo or video"}
		case c.By == summary.ByLanguage:
			languages = append(languages, "in "+report.Language(c.Name))
		default:
			topics = append(topics, "on “"+report.FindTag(s.view.Method.Tags, c.Name).Label+"”")
		}
	}
	const most = 6
	return report.List(slices.Concat(media, topics, languages), most)
}
