package figure

import (
	"slices"

	"xstudy/analyze/disclose"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
)

// A ledger puts the groups of a list of posts before one gate, so that figures about its parts are judged together.
type ledger struct {
	counts map[key]*disclose.Count
	// keys are in the order in which the gate is asked.
	keys []key
}

func newLedger(all *Posts, stretches []disclose.Stretch) *ledger {
	gate := disclose.NewGate(all.rule, all.table.Rows, all.members, stretches)
	l := &ledger{counts: map[key]*disclose.Count{}}
	byMeasure := map[summary.Measure][]*disclose.Count{}
	for _, g := range all.groups() {
		var of *disclose.Count
		if g.of != nil {
			of = l.counts[g.of.key]
		}
		l.counts[g.key] = gate.Count(g.posts, of)
		l.keys = append(l.keys, g.key)
		byMeasure[g.measure] = append(byMeasure[g.measure], l.counts[g.key])
	}
	disclose.Nested(byMeasure[summary.TagShare])
	disclose.Exclusive(byMeasure[summary.LanguageShare])
	return l
}

// decideAll asks the gate about every group in a stretch.
func (l *ledger) decideAll(stretch disclose.Stretch) map[key]disclose.Decision {
	decisions := make(map[key]disclose.Decision, len(l.keys))
	for _, k := range l.keys {
		decisions[k] = l.counts[k].Decide(stretch)
	}
	return decisions
}

// decide asks the gate about a group's share.
func (p *Posts) decide(g *group) disclose.Decision {
	if !g.relative {
		return p.decision(g.key)
	}
	whole := disclose.Stretch{To: p.Len()}
	gate := disclose.NewGate(p.rule, p.table.Rows, p.members, []disclose.Stretch{whole})
	var of *disclose.Count
	if g.of != nil {
		of = gate.Count(g.of.posts, nil)
	}
	return gate.Count(g.posts, of).Decide(whole)
}

func (p *Posts) answerTo(l *ledger, stretch disclose.Stretch) {
	p.decision = func(k key) disclose.Decision { return l.counts[k].Decide(stretch) }
}

// Pool returns the posts that are in either of a search's two samples, once each and unweighted. From then on the
// figures of all three are judged together, so ask first for those that matter most.
func Pool(latest, top *Posts) *Posts {
	var latestOnly, both, topOnly, all []table.Member
	for i, j := 0, 0; i < latest.Len() || j < top.Len(); {
		var member table.Member
		switch {
		case j == top.Len() || i < latest.Len() && latest.members[i].Row < top.members[j].Row:
			member = latest.members[i]
			latestOnly = append(latestOnly, member)
			i++
		case i == latest.Len() || top.members[j].Row < latest.members[i].Row:
			member = top.members[j]
			topOnly = append(topOnly, member)
			j++
		default:
			member = latest.members[i]
			both = append(both, member)
			i++
			j++
		}
		member.Weight = 1
		all = append(all, member)
	}
	joint := *latest.source
	joint.rule = disclose.NewRule(latest.rule.MinAuthors, latest.query, latest.table.Rows, all)
	pool := joint.posts(all)

	// In this order Latest, Top and the pool are each a stretch of one list.
	inLatest := disclose.Stretch{To: latest.Len()}
	inTop := disclose.Stretch{From: len(latestOnly), To: len(all)}
	l := newLedger(joint.posts(slices.Concat(latestOnly, both, topOnly)), []disclose.Stretch{inLatest, inTop})
	pool.answerTo(l, disclose.Stretch{To: pool.Len()})
	latest.answerTo(l, inLatest)
	top.answerTo(l, inTop)
	return pool
}
