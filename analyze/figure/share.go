package figure

import (
	"math"
	"slices"

	"xstudy/analyze/disclose"
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/queries"
)

// A fraction is the weighted share that some posts make of others, before the gate has seen it.
type fraction struct {
	value float64
	// size is the effective sample size, allowing for weights, repeat authors and sampling.
	size      float64
	count, of int
}

// fraction needs among to hold a post. A nil among is all of them.
func (p *Posts) fraction(hits, among disclose.Set) fraction {
	f := fraction{count: hits.Len()}
	var total, squares, hitWeight float64
	for at, member := range p.members {
		if holds(among, at) {
			total += member.Weight
			squares += member.Weight * member.Weight
			f.of++
		}
	}
	for at := range hits.All() {
		hitWeight += p.members[at].Weight
	}
	f.value = hitWeight / total
	bySampling := p.samplingVariance(func(at int) float64 {
		return indicator(hits.Has(at)) - f.value*indicator(holds(among, at))
	})
	byAuthor := clusterVariance(f.value, p.sum(p.accounts(), hits), p.sum(p.accounts(), among))
	variance := max(byAuthor, bySampling/(total*total))
	f.size = min(estimate.Kish(total, squares), estimate.EffectiveSize(f.value, variance))
	return f
}

func (f fraction) estimate() estimate.Estimate { return estimate.Wilson(f.value, f.size) }

// absent is the reason that a group has no share, whatever the gate would say, or "".
func (p *Posts) absent(g *group) string {
	switch {
	case !p.Describable():
		return p.unfit()
	case g.notInData():
		return estimate.NotInData
	case g.of != nil && g.of.posts.Len() == 0:
		return estimate.NoPosts
	}
	return ""
}

// share is what may be published of a group's share, and its effective size where that may be used.
func (p *Posts) share(g *group) (share summary.Share, size float64) {
	if reason := p.absent(g); reason != "" {
		return summary.NoShare(reason), 0
	}
	decision := p.decide(g)
	if !decision.Shown() {
		return summary.NoShare(decision.Reason()), 0
	}
	f := p.fraction(g.posts, g.among())
	share.Estimate = decision.Apply(f.estimate(), f.of)
	if decision == disclose.Exact {
		share.Count = f.count
		share.Of = f.of
	}
	return share, f.size
}

// listed reports whether a group gets an entry at all. That a few people wrote in some language is not said.
func (p *Posts) listed(g *group) bool {
	if g.measure != summary.LanguageShare {
		return true
	}
	return g.posts.Len() > 0 && p.Describable() && p.decide(g) != disclose.FewInside
}

// Shares gives the shares of one measure by name: summary.TagShare, LanguageShare or Makeup.
func (p *Posts) Shares(measure summary.Measure) map[string]summary.Share {
	shares := map[string]summary.Share{}
	for _, g := range p.grouped(measure) {
		if p.listed(g) {
			shares[g.name], _ = p.share(g)
		}
	}
	return shares
}

// InLanguage is the share in the study's language, among the posts whose input gives a code, "und" included.
func (p *Posts) InLanguage() summary.Share {
	if p.study.Language == queries.AnyLanguage {
		return summary.NoShare("the study names no language")
	}
	share, _ := p.share(p.grouped(summary.LanguageShare)[0])
	return share
}

// Media is the share with a photo or a video.
func (p *Posts) Media() summary.Share {
	share, _ := p.share(p.grouped(mediaMeasure)[0])
	return share
}

// Since is the share that was posted from a Unix second on.
func (p *Posts) Since(second int64) summary.Share {
	recent := p.set(func(row *table.Row, _ table.Member) bool { return row.Time >= second })
	share, _ := p.share(&group{posts: recent, relative: true})
	return share
}

// GroupShares gives each grouped tag's share of its group's mentions. A post with two of the tags counts for both.
func (p *Posts) GroupShares() map[string]summary.Share {
	byGroup := map[string][]*group{}
	for i, g := range p.grouped(summary.TagShare) {
		if name := p.study.Tags[i].Group; name != "" {
			byGroup[name] = append(byGroup[name], g)
		}
	}
	shares := map[string]summary.Share{}
	for _, tags := range byGroup {
		for i, share := range p.sharesOfGroup(tags) {
			shares[tags[i].name] = summary.Share{Estimate: share}
		}
	}
	return shares
}

// sharesOfGroup withholds all the shares if one tag's count is withheld, since it would follow from the others.
func (p *Posts) sharesOfGroup(tags []*group) []estimate.Estimate {
	none := func(reason string) []estimate.Estimate {
		return slices.Repeat([]estimate.Estimate{estimate.Withhold(reason)}, len(tags))
	}
	mentions := 0.0
	mentioning := disclose.NewSet(p.Len())
	for _, tag := range tags {
		if reason := p.absent(tag); reason != "" {
			return none(reason)
		}
		if p.decide(tag) != disclose.Exact {
			return none(estimate.Revealing)
		}
		for at := range tag.posts.All() {
			mentions += p.members[at].Weight
			mentioning.Add(at)
		}
	}
	if mentions == 0 {
		return none(estimate.NoPosts)
	}
	shares := make([]estimate.Estimate, len(tags))
	for i, tag := range tags {
		shares[i] = estimate.Wilson(p.total(tag.posts).Value/mentions, p.fraction(tag.posts, mentioning).size)
	}
	return shares
}

// TagsPerAccount gives the tags' shares with each account counting once, however much it posted.
func (p *Posts) TagsPerAccount() map[string]summary.Share {
	shares := map[string]summary.Share{}
	even := p.perAccount()
	for _, g := range p.grouped(summary.TagShare) {
		switch reason := p.absent(g); {
		case reason != "":
			shares[g.name] = summary.NoShare(reason)
		case p.accounts().named == 0:
			shares[g.name] = summary.NoShare(estimate.NotInData)
		default:
			f := even.fraction(g.posts, g.among())
			shares[g.name] = summary.Share{Estimate: p.decide(g).Apply(f.estimate(), f.of)}
		}
	}
	return shares
}

// groupPosts estimates how many posts a group stands for.
func (p *Posts) groupPosts(g *group) estimate.Estimate {
	// A sampled total needs about this many posts seen. Seeing none rules out more than three at their weight.
	const fewestSeen, ruleOfThree = 10, 3
	if reason := p.absent(g); reason != "" {
		return estimate.Withhold(reason)
	}
	if decision := p.decide(g); decision != disclose.Exact {
		return estimate.Withhold(decision.Reason())
	}
	total := p.total(g.posts)
	switch {
	case len(p.cells()) == 0 || total.Seen >= fewestSeen:
		return total.Per(1)
	case total.Seen > 0:
		return estimate.Withhold(estimate.FewPosts)
	}
	return estimate.New(0, 0, math.Ceil(ruleOfThree*(p.total(nil).Value/float64(p.Len())-1)))
}
