package figure

import (
	"slices"

	"xstudy/analyze/disclose"
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/queries/calendar"
)

const noCommonTime = "the searches cover no common time"

// Imported reports whether the posts came from saved files.
func (p *Posts) Imported() bool {
	return slices.ContainsFunc(p.sample.Days, func(day table.Day) bool { return day.Imported })
}

// Averaged reports whether the sample's rate is the mean of the days that were asked about, as in a window or a week
// or more of saved posts. Any other sample's time only stands in for the topic.
func (p *Posts) Averaged() bool {
	return p.cover().byDay || p.Imported() && p.wholeDays(p.window()) >= summary.Week
}

// blur hides the times of a few people's posts, from which the ends of a span come.
func (p *Posts) blur(x float64) float64 {
	if p.sample.Span.To != 0 && p.Few() {
		return disclose.Blur(x)
	}
	return x
}

// PerDay is the sample's posts a day.
func (p *Posts) PerDay() estimate.Estimate {
	c := p.cover()
	switch {
	case len(p.sample.Days) == 0:
		return estimate.Withhold(estimate.NoPosts)
	case c.byDay && c.length() == 0:
		return estimate.Withhold("no day was read whole")
	case c.byDay:
		return p.total(nil).Per(c.length())
	case p.Len() == 0:
		return estimate.Withhold(estimate.NoPosts)
	case p.Len() == 1 || c.length() == 0:
		return estimate.Withhold("one moment's posts give no rate")
	}
	_, series := p.within(c)
	// Only one post marks the span's start or a gap's end, even where others share its second.
	marks := map[int64]bool{}
	for at := range p.members {
		if second := p.Row(at).Time; c.isMark(second) {
			marks[second] = true
		}
	}
	tied := p.Len() - series.Seen - len(marks)
	series.Bins[0] += float64(tied)
	series.Seen += tied
	rate := estimate.Rate(series, c.length())
	if p.Averaged() {
		rate = estimate.Total{Value: series.Total()}.Per(c.length())
	}
	low, high := rate.Bounds()
	return estimate.New(p.blur(rate.Value), p.blur(low), p.blur(high))
}

func (p *Posts) spanDays() float64 {
	return float64(p.Row(0).Time-p.Row(p.Len()-1).Time) / calendar.DaySeconds
}

// SpanDays is the time from the oldest post to the newest.
func (p *Posts) SpanDays() summary.Number {
	if p.Len() == 0 {
		return summary.Number{Withheld: estimate.NoPosts}
	}
	return summary.NewNumber(p.blur(p.spanDays()))
}

// SpanPerDay divides the posts by that time, as quick studies do.
func (p *Posts) SpanPerDay() summary.Number {
	c := p.cover()
	switch {
	case p.Len() == 0:
		return summary.Number{Withheld: estimate.NoPosts}
	case p.spanDays() == 0:
		return summary.Number{Withheld: "the posts span no time"}
	case c.byDay && (len(c.days) == 0 || len(c.days) < c.window().Days()):
		return summary.Number{Withheld: "the window has gaps"}
	case len(c.span.Gaps) > 0:
		return summary.Number{Withheld: "the saved files have gaps"}
	}
	return summary.NewNumber(p.blur(p.total(nil).Value / p.spanDays()))
}

// Covered gives how many days were read whole, and the window from the first of them to the last.
func (p *Posts) Covered() (days int, window calendar.Window) {
	c := p.cover()
	if len(c.days) == 0 {
		return 0, window
	}
	c.byDay = true
	return len(c.days), c.window()
}

// Ratio compares two searches' volumes over the time that both cover. It leaves the names to the caller.
func Ratio(of, to *Posts) summary.Ratio {
	ratio := summary.Ratio{SpanRatio: summary.Number{Withheld: "one of the searches has no rate over its span"}}
	if x, y := of.SpanPerDay(), to.SpanPerDay(); x.Known() && y.Known() && y.Value > 0 {
		ratio.SpanRatio = summary.NewNumber(x.Value / y.Value)
	}
	common := of.cover().and(to.cover())
	if common.length() == 0 {
		ratio.Ratio = estimate.Withhold(noCommonTime)
		if of.Len() == 0 || to.Len() == 0 {
			ratio.Ratio = estimate.Withhold("one of the searches has no posts")
		}
		return ratio
	}
	ofPosts, ofSeries := of.within(common)
	toPosts, toSeries := to.within(common)
	ratio.Window = common.window()
	ratio.Days = estimate.Round(of.blur(to.blur(common.length())))
	ratio.Ratio = estimate.Ratio(ofSeries, toSeries)
	// Even where every post was counted, one search is called louder only by more than chance would give.
	ratio.Verdict = leanOf(ratio.Ratio)
	if of.Averaged() && to.Averaged() {
		ratio.Ratio = ofPosts.total(nil).Over(toPosts.total(nil))
	}
	if leanOf(ratio.Ratio) != ratio.Verdict {
		ratio.Verdict = summary.Level
	}
	return ratio
}

func leanOf(ratio estimate.Estimate) summary.Lean {
	switch low, high := ratio.Bounds(); {
	case low > 1:
		return summary.Higher
	case high < 1:
		return summary.Lower
	}
	return summary.Level
}

// VolumeShares gives each of two or more searches its part of their summed volume, over the time that they all cover.
func VolumeShares(searches []*Posts) []estimate.Estimate {
	common := searches[0].cover()
	averaged := true
	for _, p := range searches {
		common = common.and(p.cover())
		averaged = averaged && p.Averaged()
	}
	if common.length() == 0 {
		return slices.Repeat([]estimate.Estimate{estimate.Withhold(noCommonTime)}, len(searches))
	}
	series := make([]estimate.Series, len(searches))
	totals := make([]estimate.Total, len(searches))
	for i, p := range searches {
		var inside *Posts
		inside, series[i] = p.within(common)
		totals[i] = inside.total(nil)
	}
	shares := make([]estimate.Estimate, len(searches))
	for i := range searches {
		if averaged {
			shares[i] = estimate.PartOf(totals, i)
		} else {
			shares[i] = estimate.Part(series, i)
		}
	}
	return shares
}
