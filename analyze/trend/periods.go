package trend

import (
	"cmp"
	"maps"
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/analyze/rules"
	"xstudy/analyze/summary"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

var units = []calendar.Unit{calendar.Week, calendar.Month}

type periodKey struct {
	by   calendar.Unit
	from calendar.Day
}

func keyOf(period summary.Period) periodKey { return periodKey{period.By, period.From} }

func find(period *summary.Period, measure summary.Measure, name string) *summary.Figure {
	at := slices.IndexFunc(period.Figures, func(f summary.Figure) bool {
		return f.Measure == measure && f.Name == name
	})
	if at < 0 {
		return nil
	}
	return &period.Figures[at]
}

// fromDays reports whether a measure follows from the days' volumes alone.
func fromDays(measure summary.Measure) bool {
	return measure == summary.Posts || measure == summary.PostsShare || measure == summary.PostsRatio
}

func (s *search) joinPeriods(fresh []summary.Period, published map[periodKey]summary.Period) {
	measured := map[periodKey]summary.Period{}
	for _, period := range fresh {
		measured[keyOf(period)] = period
	}
	keys := map[periodKey]bool{}
	for key := range published {
		keys[key] = true
	}
	for _, unit := range units {
		for window := range unit.Periods(s.window()) {
			if slices.ContainsFunc(s.daysIn(window), func(day summary.TrendDay) bool { return day.Posts != nil }) {
				keys[periodKey{unit, window.From}] = true
			}
		}
	}
	order := func(a, b periodKey) int {
		return cmp.Or(cmp.Compare(slices.Index(units, a.by), slices.Index(units, b.by)), cmp.Compare(a.from, b.from))
	}
	for _, key := range slices.SortedFunc(maps.Keys(keys), order) {
		s.periods = append(s.periods, s.joinPeriod(key, measured[key], published[key]))
	}
}

// joinPeriod takes the volume from the days. The other figures come from the pages, unless those that were published
// rest on more days. Either period may be empty.
func (s *search) joinPeriod(key periodKey, fresh, old summary.Period) summary.Period {
	period := summary.Period{By: key.by, Window: key.by.Period(key.from)}
	days, fingerprint := s.wholeDays(period.Window)
	period.Read = len(days)
	outages := 0
	for _, day := range s.daysIn(period.Window) {
		if day.Outage {
			outages++
		}
	}
	if old.Read > period.Read+outages || len(old.Figures) > 0 && fingerprint == "" && period.Read == 0 {
		return old
	}

	// What was seen of a partly read day counts here, as it does in a tag's posts.
	var posts estimate.Total
	for _, day := range s.daysIn(period.Window) {
		if day.Rules == fingerprint {
			posts = posts.Plus(day.Total())
		}
	}
	period.Figures = []summary.Figure{{Measure: summary.Posts, Estimate: posts.Per(1), Rules: fingerprint}}
	details := slices.DeleteFunc(slices.Clone(old.Figures), func(f summary.Figure) bool { return fromDays(f.Measure) })
	read := 0
	if len(details) > 0 {
		read = old.Read - details[0].Short
	}
	if len(fresh.Figures) > 0 && fresh.Read+outages >= read {
		details = s.stillWithheld(fresh, old)
		read = fresh.Read
	}
	for _, figure := range details {
		figure.Short = max(0, period.Read-read)
		period.Figures = append(period.Figures, figure)
	}
	return period
}

// stillWithheld gives a period's new figures. Once pages are gone the gate cannot see all that has been published, so
// a figure that it withheld for revealing another stays withheld.
func (s *search) stillWithheld(fresh, old summary.Period) []summary.Figure {
	figures := slices.Clone(fresh.Figures)
	if len(s.gone) == 0 || fresh.Read != old.Read {
		return figures
	}
	for _, before := range old.Figures {
		if before.Estimate.Withheld != estimate.Revealing {
			continue
		}
		now := find(&summary.Period{Figures: figures}, before.Measure, before.Name)
		if now != nil && now.Rules == before.Rules {
			now.Estimate = before.Estimate
		}
	}
	return figures
}

// wholeDays lists the days of a window that were read whole, with their rules. Days under different rules cannot be
// added up, so those of the rules with the most days are taken, and of equals the later.
func (s *search) wholeDays(window calendar.Window) (days []summary.Day, fingerprint string) {
	byRules := map[string][]summary.Day{}
	for _, day := range s.daysIn(window) {
		if day.Whole() {
			byRules[day.Rules] = append(byRules[day.Rules], day.Day)
		}
		if day.Posts != nil && len(byRules[day.Rules]) >= len(byRules[fingerprint]) {
			fingerprint = day.Rules
		}
	}
	return byRules[fingerprint], fingerprint
}

func totalOf(days []summary.Day) estimate.Total {
	var total estimate.Total
	for _, day := range days {
		total = total.Plus(day.Total())
	}
	return total
}

// addSideBySide adds to each period the search's share of all the searches' posts, and its ratios to others.
func addSideBySide(searches []*search, ratios []queries.Ratio) {
	current := slices.DeleteFunc(slices.Clone(searches), func(s *search) bool { return s.retired })
	totals := map[periodKey]commonTotals{}
	for i, s := range current {
		for p := range s.periods {
			period := &s.periods[p]
			if len(current) > 1 {
				all, known := totals[keyOf(*period)]
				if !known {
					all = common(current, period.Window)
					totals[keyOf(*period)] = all
				}
				all.add(period, summary.PostsShare, "", estimate.PartOf(all.totals, i))
			}
			for _, ratio := range ratios {
				other := slices.IndexFunc(current, func(s *search) bool { return s.name == ratio.To })
				if ratio.Of == s.name && other >= 0 {
					both := common([]*search{s, current[other]}, period.Window)
					both.add(period, summary.PostsRatio, ratio.To, both.totals[0].Over(both.totals[1]))
				}
			}
		}
	}
}

// commonTotals are some searches' posts on the days that all of them read whole.
type commonTotals struct {
	totals []estimate.Total
	days   int
	rules  string
}

func common(searches []*search, window calendar.Window) commonTotals {
	whole := make([][]summary.Day, len(searches))
	fingerprints := make([]string, len(searches))
	readers := map[calendar.Day]int{}
	for i, s := range searches {
		whole[i], fingerprints[i] = s.wholeDays(window)
		for _, day := range whole[i] {
			readers[day.Date]++
		}
	}
	c := commonTotals{rules: rules.Combine(slices.Sorted(slices.Values(fingerprints))...)}
	for _, days := range whole {
		days = slices.DeleteFunc(days, func(day summary.Day) bool { return readers[day.Date] < len(searches) })
		c.totals = append(c.totals, totalOf(days))
		c.days = len(days)
	}
	return c
}

// add puts a figure after the period's other volumes, unless the period was kept as published and has it already.
func (c commonTotals) add(period *summary.Period, measure summary.Measure, name string, value estimate.Estimate) {
	if find(period, measure, name) != nil {
		return
	}
	figure := summary.Figure{Measure: measure, Name: name, Estimate: value, Short: period.Read - c.days, Rules: c.rules}
	if c.days == 0 {
		figure.Estimate = estimate.Withhold("the searches cover no common day")
	}
	at := slices.IndexFunc(period.Figures, func(f summary.Figure) bool { return !fromDays(f.Measure) })
	if at < 0 {
		at = len(period.Figures)
	}
	period.Figures = slices.Insert(period.Figures, at, figure)
}
