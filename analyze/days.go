package analyze

import (
	"math"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// days counts a newest-first or imported sample by day. Its first and last days are only partly covered, as are
// those at the edges of a gap.
func (f *flow) days() []summary.Day {
	window := f.cover.window()
	days := make([]summary.Day, window.Days())
	for i := range days {
		date := window.From + calendar.Day(i)
		days[i] = summary.Day{Date: date, Posts: new(0.0), How: store.PartlyRead, ReadAfterDays: readAfter(date, f.fetched)}
		if f.cover.holds(date) {
			days[i].How = store.Counted
		}
	}
	for at := range f.members {
		*days[calendar.DayOf(f.row(at).Time)-window.From].Posts++
	}
	for i, day := range days {
		if *day.Posts == 0 && len(f.cover.gaps) > 0 && f.cover.seconds(day.Date.Unix(), (day.Date+1).Unix()) == 0 {
			days[i] = summary.Day{Date: day.Date, How: store.Missing}
		}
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
		at := int(calendar.DayOf(a.table.Rows[m.Row].Time) - outcome.Window.From)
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

func readAfter(date calendar.Day, fetched int64) *float64 {
	if fetched <= 0 {
		return nil
	}
	return new(math.Round(float64(max(0, fetched-(date+1).Unix()))/calendar.DaySeconds*100) / 100)
}
