package analyze

import (
	"slices"
	"strconv"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

const recentDays = 35

// A flow is a Latest sample or a timeline without its strays: the posts that give rates, and the time they cover.
type flow struct {
	*population
	cover cover
	// fetched is the first fetch, or 0 for an import.
	fetched int64
}

func (a *analysis) flow(outcome *store.Outcome) *flow {
	f := &flow{population: a.population(outcome, a.weighed(outcome)), fetched: a.firstFetch[outcome.Name]}
	if outcome.ByDay() {
		f.cover.byDay = true
		for _, day := range outcome.Days {
			if day.How.Whole() {
				f.cover.days = append(f.cover.days, day.Date)
			}
		}
	} else if len(f.members) > 0 {
		f.cover = stretch(f.row(len(f.members)-1).Time, max(f.fetched, f.row(0).Time), a.table.Origin.Gaps[outcome.Name])
	}
	return f
}

// blur keeps two significant digits of a figure from a handful of people, from which their posts' times would follow.
func (f *flow) blur(x float64) float64 {
	if f.cover.byDay || !f.fewOutside(nil) {
		return x
	}
	blurred, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 2, 64), 64)
	return blurred
}

func (f *flow) spanDays() summary.Number {
	if len(f.members) == 0 {
		return summary.Number{Withheld: summary.NoPosts}
	}
	return summary.NewNumber(f.blur(f.span()))
}

func (f *flow) span() float64 {
	return float64(f.row(0).Time-f.row(len(f.members)-1).Time) / calendar.DaySeconds
}

func (f *flow) spanPerDay() summary.Number {
	switch {
	case len(f.members) == 0:
		return summary.Number{Withheld: summary.NoPosts}
	case f.span() == 0:
		return summary.Number{Withheld: "the posts span no time"}
	case f.cover.byDay && (len(f.cover.days) == 0 || len(f.cover.days) < f.cover.window().Days()):
		return summary.Number{Withheld: "the window has gaps"}
	case len(f.cover.gaps) > 0:
		return summary.Number{Withheld: "the saved files have gaps"}
	}
	return summary.NewNumber(f.blur(f.total / f.span()))
}

func (f *flow) perDay() estimate.Estimate {
	switch {
	case f.cover.byDay && f.cover.length() == 0:
		return estimate.Withhold("no day was read whole")
	case f.cover.byDay:
		return estimate.Rate(f.cover.series(f.population), f.cover.length())
	case len(f.members) == 0:
		return estimate.Withhold(summary.NoPosts)
	case len(f.members) == 1 || f.cover.length() == 0:
		return estimate.Withhold("one moment's posts give no rate")
	}
	series := f.cover.series(f.population)
	// Only one post marks the stretch's start or a gap's end, even where others share its second.
	tied := max(0, len(f.members)-1-len(f.cover.gaps)-series.Seen)
	series.Bins[0], series.Seen = series.Bins[0]+float64(tied), series.Seen+tied
	rate := estimate.Rate(series, f.cover.length())
	low, high := rate.Bounds()
	return estimate.New(f.blur(rate.Value), f.blur(low), f.blur(high))
}

func (a *analysis) latest(outcome *store.Outcome, sample summary.Sample, f *flow) *summary.Latest {
	latest := &summary.Latest{Sample: sample, PerDay: f.perDay(), SpanDays: f.spanDays(), SpanPerDay: f.spanPerDay(), Days: []summary.Day{}}
	end := f.cover.to
	switch {
	case outcome.ByDay():
		latest.Window, latest.Days, end = outcome.Window, a.windowDays(outcome), outcome.Window.To.Unix()
		if whole := len(f.cover.days); 0 < whole && whole < outcome.Window.Days() {
			latest.WholeDays, latest.Covered = whole, f.cover.window()
		}
		if outcome.Window.Days() >= 2*summary.Week {
			latest.Change = new(summary.Compare(latest.Days, outcome.Window.To, summary.Week))
		}
	case len(f.members) > 0:
		latest.Window, latest.Days = f.cover.window(), f.days()
	}
	latest.Last35Days = f.share(f.hits(func(row *table.Row) bool { return row.Time >= end-recentDays*calendar.DaySeconds }))
	return latest
}

// weighed lists the sample's members that are not strays.
func (a *analysis) weighed(outcome *store.Outcome) []table.Member {
	members, stray := a.members[outcome.Name], func(m table.Member) bool { return m.Weight == 0 }
	if !slices.ContainsFunc(members, stray) {
		return members
	}
	return slices.DeleteFunc(slices.Clone(members), stray)
}
