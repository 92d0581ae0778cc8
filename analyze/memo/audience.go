package memo

import (
	"cmp"
	"maps"
	"slices"

	chart "xstudy/analyze/chart/next"
	"xstudy/analyze/estimate"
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

// An authorCheck is what comparing within the accounts that posted both kinds adds to a comparison.
type authorCheck string

const (
	// agrees: the same author sees the same kind of difference.
	agrees authorCheck = "agrees"
	// vanishes: the same author sees no clear difference.
	vanishes authorCheck = "vanishes"
	// unsettled: the same author may see no difference, or all of it.
	unsettled authorCheck = "unsettled"
	reverses  authorCheck = "reverses"
	// alone: only the same author sees a clear difference.
	alone   authorCheck = "alone"
	unknown authorCheck = "unknown"
)

// A comparison is one that shows a clear difference in likes.
type comparison struct {
	summary.Comparison
	// Kind follows "posts", as in "posts in French".
	Kind  string
	Check authorCheck
}

func checkOf(c summary.Comparison) authorCheck {
	switch {
	case !c.SameAuthor.Known():
		return unknown
	case !isClear(c.SameAuthorVerdict) && holds(c.SameAuthor, 1) && !holds(c.SameAuthor, c.Ratio.Value):
		return vanishes
	case !isClear(c.SameAuthorVerdict):
		return unsettled
	case !isClear(c.RatioVerdict):
		return alone
	case c.SameAuthorVerdict == c.RatioVerdict:
		return agrees
	}
	return reverses
}

// holds reports whether a value lies in an estimate's interval.
func holds(e estimate.Estimate, value float64) bool {
	low, high := e.Bounds()
	return low <= value && value <= high
}

func isClear(lean summary.Lean) bool { return lean == summary.Higher || lean == summary.Lower }

func showsDifference(c summary.Comparison) bool {
	return isClear(c.RatioVerdict) || isClear(c.SameAuthorVerdict)
}

// kindOf words the posts that a comparison is about.
func (v *view) kindOf(c summary.Comparison) string {
	switch c.By {
	case summary.ByMedia:
		return "with a photo or video"
	case summary.ByLanguage:
		return "in " + report.Language(c.Name)
	}
	at := slices.IndexFunc(v.Method.Tags, func(tag summary.Tag) bool { return tag.Name == c.Name })
	if at < 0 {
		return "on “" + c.Name + "”"
	}
	return "on “" + v.Method.Tags[at].Label + "”"
}

// Differences lists the comparisons that show a clear difference.
func (s *search) Differences() []comparison {
	var all []comparison
	for _, c := range s.Comparisons {
		if c.Ratio.Known() && showsDifference(c) {
			all = append(all, comparison{c, s.view.kindOf(c), checkOf(c)})
		}
	}
	return report.First(all, s.view.topicRows())
}

// NoDifference names the kinds of post whose likes cannot be told from the others'.
func (s *search) NoDifference() string {
	var kinds []string
	for _, c := range s.Comparisons {
		if c.Ratio.Known() && !showsDifference(c) {
			kinds = append(kinds, s.view.kindOf(c))
		}
	}
	return report.List(kinds, mostNamed)
}
