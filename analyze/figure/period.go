package figure

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"xstudy/analyze/disclose"
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// Periods gives the figures of each calendar week that has a day read, oldest first, and then of each month. Volume is
// left to the caller, which has the days. The gate sees them in that order, so later days change no earlier decision.
//
// unchanged holds periods of an earlier call whose posts are still the same. Their figures are not estimated again,
// unless the gate now decides otherwise.
func (p *Posts) Periods(unchanged ...summary.Period) []summary.Period {
	var periods []summary.Period
	var stretches []disclose.Stretch
	for _, unit := range []calendar.Unit{calendar.Week, calendar.Month} {
		for window := range unit.Periods(p.window()) {
			period := summary.Period{By: unit, Window: window, Read: p.wholeDays(window)}
			if stretch := p.locate(window); period.Read > 0 || stretch.From < stretch.To {
				periods = append(periods, period)
				stretches = append(stretches, stretch)
			}
		}
	}
	earlier := map[calendar.Window]summary.Period{}
	for _, period := range unchanged {
		earlier[period.Window] = period
	}

	l := newLedger(p, stretches)
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range periods {
		period := &periods[i]
		decisions := l.decideAll(stretches[i])
		period.Decisions = digest(decisions)
		if old, found := earlier[period.Window]; found && old.Decisions == period.Decisions {
			period.Figures = old.Figures
			continue
		}
		workers.Go(func() error {
			part := p.During(period.Window)
			part.decision = func(k key) disclose.Decision { return decisions[k] }
			period.Figures = part.overTime()
			return nil
		})
	}
	_ = workers.Wait() // No worker fails.
	return periods
}

// digest stands for the decisions that hold something back.
func digest(decisions map[key]disclose.Decision) string {
	var lines []string
	for k, decision := range decisions {
		if decision != disclose.Exact {
			lines = append(lines, fmt.Sprintln(k, decision))
		}
	}
	slices.Sort(lines)
	return store.Digest([]byte(strings.Join(lines, "")))[:16]
}

func (s *source) wholeDays(window calendar.Window) int {
	whole := 0
	for _, day := range s.daysIn(window) {
		if day.How.Whole() {
			whole++
		}
	}
	return whole
}

// overTime is the one place that lists the measures that are followed over time.
func (p *Posts) overTime() []summary.Figure {
	var figures []summary.Figure
	add := func(measure summary.Measure, name string, value estimate.Estimate) {
		figures = append(figures, summary.Figure{Measure: measure, Name: name, Estimate: value})
	}
	tags := p.grouped(summary.TagShare)
	for _, g := range tags {
		add(summary.TagPosts, g.name, p.groupPosts(g))
	}
	for _, g := range slices.Concat(tags, p.grouped(summary.LanguageShare), p.grouped(summary.Makeup)) {
		if p.listed(g) {
			figures = append(figures, p.comparableShare(g))
		}
	}
	ofGroup := p.GroupShares()
	perAccount := p.TagsPerAccount()
	for _, g := range tags {
		if share, grouped := ofGroup[g.name]; grouped {
			add(summary.GroupShare, g.name, share.Estimate)
		}
		add(summary.PerAccountShare, g.name, perAccount[g.name].Estimate)
	}
	add(summary.Median, "likes", p.percentiles(likes, false, 50)[0])
	add(summary.Median, "views", p.percentiles(views, false, 50)[0])
	add(summary.PerAccountMedian, "likes", p.LikesPerAccount())
	return figures
}

// comparableShare adds the size with which a share is set against another period's. Posts of one day are alike too.
func (p *Posts) comparableShare(g *group) summary.Figure {
	share, size := p.share(g)
	if share.Known() {
		byDay := clusterVariance(share.Value, p.sum(p.days(), g.posts), p.sum(p.days(), g.among()))
		size = min(size, estimate.EffectiveSize(share.Value, byDay))
	}
	return summary.Figure{Measure: g.measure, Name: g.name, Estimate: share.Estimate, Size: size}
}
