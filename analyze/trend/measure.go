package trend

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"xstudy/analyze/change"
	"xstudy/analyze/figure"
	"xstudy/analyze/finding"
	"xstudy/analyze/rules"
	"xstudy/analyze/summary"
	"xstudy/classify/history"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A measurement is what the pages give of one search.
type measurement struct {
	Days    []summary.TrendDay
	Periods []summary.Period
	// Causes has each spike's cause, by all that it was judged from.
	Causes map[string]summary.Cause

	evidence finding.Evidence
}

// measure asks the history for the figures of each search. The cache spares the months that have not changed.
func (b *builder) measure(
	ctx context.Context, past *history.History, current *outline,
) (map[string]*measurement, error) {
	if past == nil || len(past.Months()) == 0 {
		b.cache = &cache{}
		return nil, nil
	}
	old := b.cache
	b.cache = &cache{Basis: b.basis(current), Months: past.Months(), Searches: map[string]*measurement{}}
	if old.Basis != b.cache.Basis {
		old = &cache{}
	}
	b.cache.stale = !slices.Equal(old.Months, b.cache.Months)
	load := sync.OnceValues(func() (*table.Table, error) { return past.Table(ctx, calendar.Window{}) })

	for i, search := range b.study.Searches {
		if !slices.Contains(current.searches, search.Name) {
			continue
		}
		posts := sync.OnceValues(func() (*figure.Posts, error) {
			t, err := load()
			if err != nil {
				return nil, err
			}
			return figure.Of(t, &t.Samples[i], b.study, search.Query), ctx.Err()
		})
		before, cached := old.Searches[search.Name]
		if before == nil {
			cached = false
			before = &measurement{}
		}
		m := &measurement{Days: before.Days, Periods: before.Periods, Causes: map[string]summary.Cause{}}
		if !cached || b.cache.stale {
			all, err := posts()
			if err != nil {
				return nil, err
			}
			unchanged := slices.DeleteFunc(slices.Clone(before.Periods), func(period summary.Period) bool {
				return old.stamp(period.Window) != b.cache.stamp(period.Window)
			})
			m.fill(all, unchanged, past.Days(search.Name), current, search)
		}
		m.evidence = b.evidence(posts, before.Causes, m.Causes)
		b.cache.Searches[search.Name] = m
	}
	return b.cache.Searches, nil
}

func (m *measurement) fill(
	posts *figure.Posts, unchanged []summary.Period, read []table.Day, current *outline, search queries.Search,
) {
	m.Days = nil
	for i, day := range posts.Days() {
		fingerprint := current.rules[search.Name]
		if day.Posts == nil {
			fingerprint = ""
		}
		m.Days = append(m.Days, summary.TrendDay{
			Day: day, Run: read[i].Run, Imported: read[i].Imported, Rules: fingerprint,
		})
	}
	m.Periods = posts.Periods(unchanged...)
	rulesOf := current.figureRules(search.Name)
	for _, period := range m.Periods {
		for i, figure := range period.Figures {
			period.Figures[i].Rules = rulesOf(figure)
		}
	}
}

// evidence examines only the spikes whose causes are not already known, and notes every cause that it gives.
func (b *builder) evidence(
	posts func() (*figure.Posts, error), known, given map[string]summary.Cause,
) finding.Evidence {
	return func(spike change.Spike) (summary.Cause, error) {
		key := fmt.Sprint(spike.Date, spike.Usual, b.cache.stamp(finding.EvidenceWindow(spike)))
		cause, cached := known[key]
		if !cached {
			all, err := posts()
			if err != nil {
				return "", err
			}
			cause, err = finding.Examine(all, b.study.MinAuthors)(spike)
			if err != nil {
				return "", err
			}
		}
		given[key] = cause
		return cause, nil
	}
}

// basis stands for all that figures follow from, but for the posts.
func (b *builder) basis(current *outline) string {
	parts := []string{store.Version, string(b.study.Source)}
	for _, name := range current.searches {
		parts = append(parts, current.rules[name])
	}
	for _, tag := range current.tags {
		parts = append(parts, tag.Fingerprint)
	}
	return rules.Combine(parts...)
}
