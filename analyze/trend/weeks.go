package trend

import (
	"cmp"
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

const notCovered = "not every day of the week is covered"

// A Week is seven days of a series. Weeks are counted back from the study's last whole day.
type Week struct {
	calendar.Window
	Posts   estimate.Estimate `json:"posts"`
	Sampled bool              `json:"sampled,omitzero"`
	// Share is of the sum of the searches that are still run.
	Share estimate.Estimate `json:"share"`
}

// A Ratio compares two searches week by week.
type Ratio struct {
	Of    string  `json:"of"`
	To    string  `json:"to"`
	Weeks []Point `json:"weeks"`
}

func (t *Trend) addWeeks(ratios []summary.Ratio) {
	days := map[string][]summary.Day{}
	var first, end calendar.Day
	for name, series := range t.Series {
		if days[name] = plain(series); len(series) > 0 {
			first, end = min(series[0].Date, cmp.Or(first, series[0].Date)), max(end, lastWhole(days[name]))
		}
	}
	// The total is of the searches that reach the last week, so that one which was dropped does not void it.
	current := slices.DeleteFunc(slices.Clone(t.Searches), func(name string) bool { return lastWhole(days[name]) <= end-summary.Week })
	for _, ratio := range ratios {
		t.Ratios = append(t.Ratios, Ratio{Of: ratio.Of, To: ratio.To, Weeks: []Point{}})
	}
	for from := first + max(0, end-first)%summary.Week; from < end; from += summary.Week {
		t.addWeek(calendar.Window{From: from, To: from + summary.Week}, days, current)
	}
}

func (t *Trend) addWeek(window calendar.Window, days map[string][]summary.Day, current []string) {
	whole := map[string]estimate.Series{}
	for name := range days {
		if series, ok := summary.SeriesOf(days[name], window); ok {
			whole[name] = series
		}
	}
	var parts []estimate.Series
	for _, name := range current {
		if series, ok := whole[name]; ok {
			parts = append(parts, series)
		}
	}
	for _, name := range t.Searches {
		week := Week{Window: window, Posts: estimate.Withhold(notCovered), Share: estimate.Withhold("not every search covers the week")}
		if series, ok := whole[name]; ok {
			week.Posts, week.Sampled = estimate.Rate(series, 1), series.Total() != float64(series.Seen)
		}
		if at := slices.Index(current, name); at >= 0 && len(parts) == len(current) && len(parts) > 1 {
			week.Share = estimate.Part(parts, at)
		}
		t.Weeks[name] = append(t.Weeks[name], week)
	}
	for i := range t.Ratios {
		ratio, point := &t.Ratios[i], Point{Window: window, Figure: estimate.Withhold(notCovered)}
		of, hasOf := whole[ratio.Of]
		if to, hasTo := whole[ratio.To]; hasOf && hasTo {
			point.Figure = estimate.Ratio(of, to)
		}
		ratio.Weeks = append(ratio.Weeks, point)
	}
}
