package analyze

import (
	"fmt"
	"maps"
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/queries/calendar"
)

// A population is the posts that a figure is about, with the rule for when they are too few people to describe.
type population struct {
	rows    []table.Row
	members []table.Member
	// minAuthors is 0 for an organization.
	minAuthors int
	// anonymous is set where the input names no authors, so that posts stand in for them.
	anonymous      bool
	total, squares float64
	weighted       bool
}

func newPopulation(t *table.Table, members []table.Member, minAuthors int) *population {
	p := population{rows: t.Rows, minAuthors: minAuthors}
	p.anonymous = !slices.ContainsFunc(members, func(m table.Member) bool { return t.Rows[m.Row].Author != 0 })
	return p.with(members)
}

// with is another population under the same rule.
func (p population) with(members []table.Member) *population {
	p.members, p.total, p.squares, p.weighted = members, 0, 0, false
	for _, m := range members {
		p.total, p.squares, p.weighted = p.total+m.Weight, p.squares+m.Weight*m.Weight, p.weighted || m.Weight != members[0].Weight
	}
	return &p
}

func (p *population) row(at int) *table.Row { return &p.rows[p.members[at].Row] }

// hits lists the positions of the posts that pass.
func (p *population) hits(pass func(*table.Row) bool) []int32 {
	var hits []int32
	for at := range p.members {
		if pass(p.row(at)) {
			hits = append(hits, int32(at))
		}
	}
	return hits
}

func (p *population) where(pass func(*table.Row) bool) *population {
	if !slices.ContainsFunc(p.members, func(m table.Member) bool { return !pass(&p.rows[m.Row]) }) {
		return p
	}
	return p.with(slices.DeleteFunc(slices.Clone(p.members), func(m table.Member) bool { return !pass(&p.rows[m.Row]) }))
}

// A headcount finds out whether some posts come from too few people.
type headcount struct {
	of      *population
	posts   int
	authors map[int32]bool
}

func (p *population) headcount() *headcount { return &headcount{of: p, authors: map[int32]bool{}} }

// add counts a post, and reports whether more are needed.
func (h *headcount) add(at int) bool {
	if h.posts++; h.of.anonymous {
		h.authors[int32(at)] = true
	} else if author := h.of.row(at).Author; author != 0 {
		h.authors[author] = true
	}
	return h.few()
}

// few is false for no posts at all: zero may be shown.
func (h *headcount) few() bool { return h.posts > 0 && len(h.authors) < h.of.minAuthors }

func (p *population) fewAmong(hits []int32) bool {
	h := p.headcount()
	for i := 0; i < len(hits) && h.add(int(hits[i])); i++ {
		continue
	}
	return h.few()
}

func (p *population) fewOutside(hits []int32) bool {
	h := p.headcount()
	for at := range p.members {
		if len(hits) > 0 && int(hits[0]) == at {
			hits = hits[1:]
		} else if !h.add(at) {
			break
		}
	}
	return h.few()
}

func (p *population) tooFew() string { return fmt.Sprintf("fewer than %d authors", p.minAuthors) }

// unfit is the reason that nothing may be said of the population, or "".
func (p *population) unfit() string {
	switch {
	case len(p.members) == 0:
		return summary.NoPosts
	case p.fewOutside(nil):
		return p.tooFew()
	}
	return ""
}

// share is the part that the hits make up, unless that would describe a handful of people.
func (p *population) share(hits []int32) summary.Share {
	if reason := p.unfit(); reason != "" {
		return summary.NoShare(reason)
	}
	if p.fewAmong(hits) || p.fewOutside(hits) {
		return summary.NoShare(p.tooFew() + " on one side")
	}
	return summary.Share{Estimate: p.part(hits), Count: len(hits), Of: len(p.members)}
}

// part estimates the weighted share of the hits, whoever posted them.
func (p *population) part(hits []int32) estimate.Estimate {
	weight := 0.0
	for _, at := range hits {
		weight += p.members[at].Weight
	}
	value, size := weight/p.total, estimate.Kish(p.total, p.squares)
	if p.weighted {
		// Posts read together are alike, so the days' disagreement may show the sample to be worth less.
		size = min(size, estimate.ClusteredSize(value, p.byDay(hits)))
	}
	return estimate.Wilson(value, size)
}

func (p *population) byDay(hits []int32) []estimate.Cluster {
	days := map[calendar.Day]estimate.Cluster{}
	for at, m := range p.members {
		date := calendar.DayOf(p.row(at).Time)
		day := days[date]
		if day.Weight += m.Weight; len(hits) > 0 && int(hits[0]) == at {
			day.Hits, hits = day.Hits+m.Weight, hits[1:]
		}
		days[date] = day
	}
	var clusters []estimate.Cluster
	for _, date := range slices.Sorted(maps.Keys(days)) {
		clusters = append(clusters, days[date])
	}
	return clusters
}
