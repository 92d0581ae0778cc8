// Package figure is the one engine that estimates figures from a table, for a run's memo and for the history alike.
//
// A figure is asked of some Posts: a sample, narrowed to some days. Whatever it returns has passed the disclosure gate.
package figure

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"xstudy/analyze/disclose"
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A source is the sample that some posts were taken from.
type source struct {
	table  *table.Table
	sample *table.Sample
	study  *queries.Study
	query  string
	rule   disclose.Rule
}

// Posts are the posts that a figure is about, newest first, each with the number of posts that it stands for.
// They are not safe for concurrent use, except that Periods, which has a gate of its own, may run beside the rest.
type Posts struct {
	*source
	members []table.Member
	// decision is the gate's answer for a group of these posts.
	decision func(key) disclose.Decision

	groups, relativeGroups func() []*group
	accounts               func() clusters
	days                   func() clusters
	cells                  func() []sampledDay
}

// Of takes a sample's posts, without its strays. query is the search's, and is not used for an organization.
func Of(t *table.Table, sample *table.Sample, study *queries.Study, query string) *Posts {
	s := &source{table: t, sample: sample, study: study, query: query}
	listed := func(o queries.Organization) bool { return strings.EqualFold(o.SampleName(), sample.Name) }
	if !slices.ContainsFunc(study.Organizations, listed) {
		s.rule = disclose.NewRule(study.MinAuthors, query, t.Rows, sample.Members)
	}
	return s.posts(sample.Members).where(func(_ *table.Row, m table.Member) bool { return m.Weight > 0 })
}

func (s *source) posts(members []table.Member) *Posts {
	p := &Posts{source: s, members: members}
	p.decision = func(k key) disclose.Decision {
		// Posts that are no part of a longer list get a gate of their own, once one is needed.
		whole := disclose.Stretch{To: len(members)}
		p.answerTo(newLedger(p, []disclose.Stretch{whole}), whole)
		return p.decision(k)
	}
	p.groups = sync.OnceValue(p.findGroups)
	p.relativeGroups = sync.OnceValue(p.findRelativeGroups)
	p.accounts = sync.OnceValue(p.byAccount)
	p.days = sync.OnceValue(p.byDay)
	p.cells = sync.OnceValue(p.sampledDays)
	return p
}

// Returned is every post that the sample returned, strays included, each standing for itself alone.
func (p *Posts) Returned() *Posts {
	unweighted := !slices.ContainsFunc(p.members, func(m table.Member) bool { return m.Weight != 1 })
	if unweighted && p.Len() == len(p.sample.Members) {
		return p.posts(p.members)
	}
	members := slices.Clone(p.sample.Members)
	for i := range members {
		members[i].Weight = 1
	}
	return p.posts(members)
}

// During narrows the posts to some days.
func (p *Posts) During(window calendar.Window) *Posts {
	stretch := p.locate(window)
	return p.posts(p.members[stretch.From:stretch.To])
}

func (p *Posts) locate(window calendar.Window) disclose.Stretch {
	firstBefore := func(day calendar.Day) int {
		return sort.Search(len(p.members), func(at int) bool { return p.Row(at).Time < day.Unix() })
	}
	return disclose.Stretch{From: firstBefore(window.To), To: firstBefore(window.From)}
}

// A test picks posts.
type test func(*table.Row, table.Member) bool

func (p *Posts) where(pass test) *Posts {
	fails := func(m table.Member) bool { return !pass(&p.table.Rows[m.Row], m) }
	if !slices.ContainsFunc(p.members, fails) {
		return p
	}
	return p.posts(slices.DeleteFunc(slices.Clone(p.members), fails))
}

func (p *Posts) set(pass test) disclose.Set {
	set := disclose.NewSet(len(p.members))
	for at, member := range p.members {
		if pass(p.Row(at), member) {
			set.Add(at)
		}
	}
	return set
}

// Len counts the posts that were read.
func (p *Posts) Len() int { return len(p.members) }

// Row is the post at a position, counted from the newest.
func (p *Posts) Row(at int) *table.Row { return &p.table.Rows[p.members[at].Row] }

// Member is that post's place in its sample.
func (p *Posts) Member(at int) table.Member { return p.members[at] }

// Describable reports whether there are posts, and from enough people that more than their number may be said.
func (p *Posts) Describable() bool { return p.unfit() == "" }

// Few reports whether there are posts, and from too few people to describe.
func (p *Posts) Few() bool { return p.rule.Few(p.table.Rows, p.members) }

// unfit is the reason that nothing may be said of the posts, or "".
func (p *Posts) unfit() string {
	switch {
	case len(p.members) == 0:
		return estimate.NoPosts
	case p.Few():
		return estimate.FewAuthors
	}
	return ""
}

// Authors counts the accounts that wrote the posts.
func (p *Posts) Authors() summary.Number {
	if p.Few() {
		return summary.Number{Withheld: estimate.FewAuthors}
	}
	named := p.accounts().named
	if named == 0 && p.Len() > 0 {
		return summary.Number{Withheld: estimate.NotInData}
	}
	return summary.NewNumber(float64(named))
}

// perAccount weighs the posts so that each account's add up to one.
func (p *Posts) perAccount() *Posts {
	accounts := p.accounts()
	members := slices.Clone(p.members)
	for at := range members {
		members[at].Weight /= accounts.weights[accounts.of[at]]
	}
	even := p.posts(members)
	even.accounts = sync.OnceValue(func() clusters { return accounts.reweighed(members) })
	even.cells = func() []sampledDay { return nil }
	return even
}
