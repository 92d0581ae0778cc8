package analyze

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries"
)

var fromOperator = regexp.MustCompile(`(?i)(^|[\s(])from:`)

func (a *analysis) population(outcome *store.Outcome, members []table.Member) *population {
	if outcome.Kind == queries.Timeline {
		return newPopulation(a.table, members, 0)
	}
	p := newPopulation(a.table, members, a.study.MinAuthors)
	// Posts cannot stand in for authors where the query itself says that they are a few people's.
	p.anonymous = p.anonymous && !fromOperator.MatchString(outcome.Query)
	return p
}

// described is the posts that a sample's shares and percentiles are of. A stray is still a post that search
// returned, unless a window was asked for.
func (a *analysis) described(outcome *store.Outcome) *population {
	if outcome.Window.Days() > 0 {
		return a.population(outcome, a.weighed(outcome))
	}
	return a.population(outcome, union(a.members[outcome.Name], nil))
}

// union lists the rows of both, once each and unweighted.
func union(a, b []table.Member) []table.Member {
	all := slices.Concat(a, b)
	for i := range all {
		all[i].Weight = 1
	}
	if len(b) > 0 {
		slices.SortFunc(all, func(x, y table.Member) int { return cmp.Compare(x.Row, y.Row) })
	}
	return slices.Compact(all)
}

func (a *analysis) sample(outcome *store.Outcome, p *population, denominators []*denominator) summary.Sample {
	sample := summary.Sample{Posts: len(a.members[outcome.Name]), Stop: outcome.Stop, Tags: a.tagShares(denominators)}
	known := p.where(func(row *table.Row) bool { return row.Media != post.MediaUnknown })
	if sample.Media = known.share(known.hits(func(row *table.Row) bool { return row.Media == post.HasMedia })); len(known.members) == 0 && len(p.members) > 0 {
		sample.Media = summary.NoShare(summary.NotInData)
	}
	sample.Engagement, sample.Settled = engagement(p)
	return sample
}

func (a *analysis) organization(outcome *store.Outcome) *summary.Organization {
	p := a.described(outcome)
	return &summary.Organization{Sample: a.sample(outcome, p, a.denominators(p)), SpanDays: a.flow(outcome).spanDays()}
}

// search describes a search from its samples, either of which may be nil.
func (a *analysis) search(name string, latest, top *store.Outcome) *summary.Search {
	first := cmp.Or(latest, top)
	search := &summary.Search{Query: a.study.Mask(first.Query), Fingerprint: fingerprint(name, first.Query), QueryTags: a.queryTags(first.Query)}
	pool := a.described(first)
	denominators := a.denominators(pool)
	sample := a.sample(first, pool, denominators)
	search.Tags = maps.Clone(sample.Tags)
	everyone := pool
	if latest == nil {
		search.Top = &sample
	} else {
		a.flows[name] = a.flow(latest)
		search.Latest = a.latest(latest, sample, a.flows[name])
	}
	if latest != nil && top != nil {
		ranked := a.described(top)
		search.Top = new(a.sample(top, ranked, a.denominators(ranked)))
		everyone = a.population(latest, union(a.members[latest.Name], a.members[top.Name]))
		// A window's weights hold only for Latest, so Top stays out of its pool.
		if !latest.ByDay() {
			pool, denominators = everyone, a.denominators(everyone)
			search.Tags = a.tagShares(denominators)
			guardSubtraction(search.Tags, &search.Latest.Sample, search.Top)
		}
	} else if first.Window.Days() > 0 {
		everyone = a.population(first, a.members[first.Name])
	}
	search.Posts, search.Authors = len(everyone.members), authors(everyone)
	search.InLanguage, search.Labels = a.inLanguage(pool), a.accuracies(denominators, search.Tags)
	if everyone.fewOutside(nil) {
		search.Withheld = everyone.tooFew()
	}
	return search
}

func authors(p *population) summary.Number {
	switch {
	case len(p.members) > 0 && p.anonymous:
		return summary.Number{Withheld: summary.NotInData}
	case p.fewOutside(nil):
		return summary.Number{Withheld: p.tooFew()}
	}
	// Authors are numbered from 1, and there are no more of them than rows.
	seen, count := make([]bool, len(p.rows)+1), 0
	for at := range p.members {
		if author := p.row(at).Author; author != 0 && !seen[author] {
			seen[author], count = true, count+1
		}
	}
	return summary.NewNumber(float64(count))
}
