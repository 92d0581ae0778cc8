package finding

import (
	"cmp"
	"slices"

	"xstudy/analyze/change"
	"xstudy/analyze/estimate"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

// topicsBehind labels the tags that gained enough posts in a spike's week to make up most of it, largest gain first.
// It compares the published figures of that week and the one before, so it reveals nothing more.
func (f finder) topicsBehind(spell calendar.Window, peak change.Spike, cause summary.Cause) []string {
	const mostTopics = 3
	week := f.weekOf(peak.Date)
	earlier := f.weekOf(peak.Date - summary.Week)
	if cause == summary.FewAccounts || week == nil || earlier == nil || !earlier.Whole() {
		return nil
	}
	spell = spell.Intersect(week.Window)
	during, _ := summary.TotalOf(f.Days, spell)
	excess := during.Value - peak.Usual*float64(spell.Days())
	weeksRead := float64(len(summary.Within(f.Days, week.Window))) / summary.Week

	gains := map[string]float64{}
	var risen []summary.Tag
	for _, tag := range f.tags {
		if !shareDoubled(earlier, week, tag.Name) {
			continue
		}
		before := figureOf(earlier, summary.TagPosts, tag.Name).Estimate
		after := figureOf(week, summary.TagPosts, tag.Name).Estimate
		gains[tag.Name] = after.Value - before.Value*weeksRead
		if before.Known() && after.Known() && gains[tag.Name] > excess/2 {
			risen = append(risen, tag)
		}
	}
	slices.SortStableFunc(risen, func(a, b summary.Tag) int { return cmp.Compare(gains[b.Name], gains[a.Name]) })
	var labels []string
	for _, tag := range report.First(risen, mostTopics) {
		labels = append(labels, cmp.Or(tag.Label, tag.Name))
	}
	return labels
}

// shareDoubled reports whether a tag's share clearly doubled under the same rules. A tag that most posts always have
// gains posts in any spike, and says nothing of it.
func shareDoubled(earlier, later *summary.Period, tag string) bool {
	before := figureOf(earlier, summary.TagShare, tag)
	after := figureOf(later, summary.TagShare, tag)
	return before.Rules == after.Rules && before.Estimate.Known() && after.Estimate.Known() &&
		after.Estimate.Exceeds(before.Estimate) && after.Estimate.Value >= 2*before.Estimate.Value
}

// weekOf gives the week that holds a day, or nil.
func (f finder) weekOf(date calendar.Day) *summary.Period {
	at := slices.IndexFunc(f.Periods, func(p summary.Period) bool { return p.By == calendar.Week && p.Contains(date) })
	if at < 0 {
		return nil
	}
	return &f.Periods[at]
}

// figureOf gives one of a period's figures, which is withheld if the period lacks it.
func figureOf(period *summary.Period, measure summary.Measure, name string) summary.Figure {
	at := slices.IndexFunc(period.Figures, func(f summary.Figure) bool { return f.Measure == measure && f.Name == name })
	if at < 0 {
		return summary.Figure{Estimate: estimate.Withhold(estimate.NoPosts)}
	}
	return period.Figures[at]
}
