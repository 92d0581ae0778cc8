package analyze

import (
	"math"
	"slices"
	"strconv"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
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
		f.cover.from, f.cover.to = f.row(len(f.members)-1).Time, max(f.fetched, f.row(0).Time)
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
	return float64(f.row(0).Time-f.row(len(f.members)-1).Time) / queries.DaySeconds
}

func (f *flow) spanPerDay() summary.Number {
	switch {
	case len(f.members) == 0:
		return summary.Number{Withheld: summary.NoPosts}
	case f.span() == 0:
		return summary.Number{Withheld: "the posts span no time"}
	case f.cover.byDay && len(f.cover.days) < f.cover.window().Days():
		return summary.Number{Withheld: "the window has gaps"}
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
	// Only one post marks the stretch's start, even where others share its second.
	tied := len(f.members) - 1 - series.Seen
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
		if outcome.Window.Days() >= 2*summary.Week {
			latest.Change = new(summary.Compare(latest.Days, outcome.Window.To, summary.Week))
		}
	case len(f.members) > 0:
		latest.Window, latest.Days = f.cover.window(), f.days()
	}
	latest.Last35Days = f.share(f.hits(func(row *table.Row) bool { return row.Time >= end-recentDays*queries.DaySeconds }))
	return latest
}

// days counts a newest-first or imported sample by day. Its first and last days are only partly covered.
func (f *flow) days() []summary.Day {
	window := f.cover.window()
	days := make([]summary.Day, window.Days())
	for i := range days {
		date := window.From + queries.Day(i)
		days[i] = summary.Day{Date: date, Posts: new(0.0), How: store.PartlyRead, ReadAfterDays: readAfter(date, f.fetched)}
		if f.cover.holds(date) {
			days[i].How = store.Counted
		}
	}
	for at := range f.members {
		*days[queries.DayOf(f.row(at).Time)-window.From].Posts++
	}
	return days
}

func (a *analysis) windowDays(outcome *store.Outcome) []summary.Day {
	days := make([]summary.Day, len(outcome.Days))
	for i, day := range outcome.Days {
		if days[i] = (summary.Day{Date: day.Date, How: day.How, Outage: day.Stop == store.EmptyDay}); day.How != store.Missing {
			days[i].Posts, days[i].ReadAfterDays, days[i].Rebought = new(0.0), readAfter(day.Date, day.Read.Unix()), day.Rebought
		}
	}
	for _, m := range a.members[outcome.Name] {
		at := int(queries.DayOf(a.table.Rows[m.Row].Time) - outcome.Window.From)
		if at < 0 || at >= len(days) || days[at].How == store.Missing {
			continue
		}
		switch day := &days[at]; {
		case day.How != store.Sampled:
			*day.Posts++
		case m.Weight > 0:
			*day.Posts, day.Seen = *day.Posts+m.Weight, day.Seen+1
		}
	}
	for _, day := range days {
		if day.Posts != nil {
			*day.Posts = estimate.Round(*day.Posts)
		}
	}
	return days
}

func readAfter(date queries.Day, fetched int64) *float64 {
	if fetched <= 0 {
		return nil
	}
	return new(math.Round(float64(max(0, fetched-(date+1).Unix()))/queries.DaySeconds*100) / 100)
}

// weighed lists the sample's members that are not strays.
func (a *analysis) weighed(outcome *store.Outcome) []table.Member {
	members, stray := a.members[outcome.Name], func(m table.Member) bool { return m.Weight == 0 }
	if !slices.ContainsFunc(members, stray) {
		return members
	}
	return slices.DeleteFunc(slices.Clone(members), stray)
}
