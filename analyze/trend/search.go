package trend

import (
	"maps"
	"slices"

	"xstudy/analyze/change"
	"xstudy/analyze/estimate"
	"xstudy/analyze/finding"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// A search is one search's past, from its pages where they are left and from the reports where they are not.
type search struct {
	name    string
	retired bool
	// days are consecutive, and plain is the same days without their sources.
	days  []summary.TrendDay
	plain []summary.Day
	// gone has the days that are known only from the reports.
	gone map[calendar.Day]bool
	// periods are the weeks and then the months, each oldest first.
	periods []summary.Period
	// evidence is nil where no page is left.
	evidence finding.Evidence
}

// searches joins what the pages give with what was published. The study's searches come first.
func (b *builder) searches(current *outline, measured map[string]*measurement) []*search {
	oldDays := b.published.days(current)
	oldPeriods := b.published.periods(current)
	names := slices.Clone(current.searches)
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(oldDays)), slices.Sorted(maps.Keys(oldPeriods))) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	searches := make([]*search, len(names))
	for i, name := range names {
		fresh := measured[name]
		if fresh == nil {
			fresh = &measurement{}
		}
		s := &search{name: name, retired: i >= len(current.searches), evidence: fresh.evidence}
		s.joinDays(fresh.Days, oldDays[name])
		s.joinPeriods(fresh.Periods, oldPeriods[name])
		searches[i] = s
	}
	return searches
}

func (s *search) joinDays(fresh []summary.TrendDay, published map[calendar.Day]summary.TrendDay) {
	days := map[calendar.Day]summary.TrendDay{}
	s.gone = map[calendar.Day]bool{}
	for date, day := range published {
		days[date] = day
		s.gone[date] = true
	}
	for _, day := range fresh {
		old, has := published[day.Date]
		if !has && day.Run != "" || has && !outlives(old, day) {
			days[day.Date] = day
			delete(s.gone, day.Date)
		}
	}
	s.days = []summary.TrendDay{}
	dates := slices.Sorted(maps.Keys(days))
	if len(dates) == 0 {
		return
	}
	for date := dates[0]; date <= dates[len(dates)-1]; date++ {
		day, has := days[date]
		if !has {
			day.Day = summary.Day{Date: date, How: store.Missing}
		}
		s.days = append(s.days, day)
		s.plain = append(s.plain, day.Day)
	}
	for _, days := range s.stretches() {
		for _, spike := range change.Spikes(days) {
			s.days[spike.Date-dates[0]].Spike = true
		}
	}
}

// outlives reports whether a published day says more than the pages that are left do.
func outlives(old, fresh summary.TrendDay) bool {
	switch {
	case fresh.Run == "":
		return true
	case old.Posts == nil || fresh.Run == old.Run:
		return false
	case fresh.Posts == nil:
		// An outage overrules the zero that it was taken for.
		return !fresh.Outage || *old.Posts > 0
	case old.Whole() != fresh.Whole():
		return old.Whole()
	}
	return fresh.Imported && !old.Imported && old.Rules == fresh.Rules
}

func (s *search) window() calendar.Window {
	if len(s.days) == 0 {
		return calendar.Window{}
	}
	return calendar.Window{From: s.days[0].Date, To: s.days[len(s.days)-1].Date + 1}
}

func (s *search) daysIn(window calendar.Window) []summary.TrendDay {
	all := s.window()
	window = window.Intersect(all)
	if window.Days() == 0 {
		return nil
	}
	return s.days[window.From-all.From : window.To-all.From]
}

// hasPages reports whether any day comes from pages.
func (s *search) hasPages() bool {
	return slices.ContainsFunc(s.days, func(day summary.TrendDay) bool { return day.Posts != nil && !s.gone[day.Date] })
}

func (s *search) hasTag(name string) bool {
	return slices.ContainsFunc(s.periods, func(period summary.Period) bool {
		return find(&period, summary.TagShare, name) != nil
	})
}

// ruleChanges lists the first day under each new query or filter.
func (s *search) ruleChanges() []calendar.Day {
	var dates []calendar.Day
	var last *summary.TrendDay
	for i, day := range s.days {
		if day.Posts == nil {
			continue
		}
		if last != nil && day.Rules != last.Rules {
			dates = append(dates, day.Date)
		}
		last = &s.days[i]
	}
	return dates
}

// stretches are the runs of days that may be compared.
func (s *search) stretches() [][]summary.Day { return change.Stretches(s.plain, s.ruleChanges()) }

// breaks lists where the search's days cannot be compared, and where only one tag's figures cannot.
func (s *search) breaks() []summary.Break {
	var breaks []summary.Break
	changes := s.ruleChanges()
	for i, days := range s.stretches() {
		b := summary.Break{Search: s.name, Date: days[0].Date, Cause: summary.SourceChanged}
		if slices.Contains(changes, b.Date) {
			b.Cause = summary.RulesChanged
		}
		if i > 0 {
			breaks = append(breaks, b)
		}
	}

	type marks struct{ search, tag string }
	last := map[string]marks{}
	for _, week := range s.periods {
		if week.By != calendar.Week {
			break
		}
		// The median rests on the search's rules alone, and was made together with the tags' figures.
		median := find(&week, summary.Median, "likes")
		for _, figure := range week.Figures {
			if figure.Measure != summary.TagShare || median == nil {
				continue
			}
			now := marks{median.Rules, figure.Rules}
			if last[figure.Name].search == now.search && last[figure.Name].tag != now.tag {
				breaks = append(breaks, summary.Break{
					Search: s.name, Tag: figure.Name, Date: week.From, Cause: summary.RulesChanged,
				})
			}
			last[figure.Name] = now
		}
	}
	return breaks
}

// lastChange compares the last whole days with those before them.
func (s *search) lastChange(period int) summary.Change {
	var end calendar.Day
	for _, day := range s.days {
		if day.Whole() {
			end = day.Date + 1
		}
	}
	var start calendar.Day
	for _, date := range s.ruleChanges() {
		if date < end {
			start = date
		}
	}
	moved := change.Compare(summary.Within(s.plain, calendar.Window{From: start, To: end}), end, period)
	if start > 0 && start > end-calendar.Day(2*period) {
		moved.Ratio = estimate.Withhold(acrossRules)
		moved.Before.Withheld = acrossRules
		moved.After.Withheld = acrossRules
	}
	return moved
}

const acrossRules = "the rules changed between the two periods"
