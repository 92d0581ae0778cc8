package figure

import (
	"cmp"
	"math"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
)

// Accuracies measure each keyword list against the posts that were labelled. Tags without answers are left out.
func (p *Posts) Accuracies() map[string]summary.Accuracy {
	if len(p.table.Origin.Labels) == 0 {
		return nil
	}
	found := map[string]summary.Accuracy{}
	for tag, g := range p.grouped(summary.TagShare) {
		answered, onTopic := p.labelled(tag, g)
		if answered.Len() > 0 && p.absent(g) == "" {
			share, _ := p.share(g)
			tagged := func(row *table.Row, _ table.Member) bool { return row.Tags.Has(tag) }
			found[g.name] = accuracy(answered, share.Estimate, tagged, onTopic)
		}
	}
	return found
}

// labelled returns the posts that have an answer for a tag, weighted by how they were drawn, and the answers.
func (p *Posts) labelled(tag int, g *group) (*Posts, test) {
	labels := map[int32]table.Label{}
	for _, label := range p.table.Origin.Labels {
		if label.Yes.Has(tag) || label.No.Has(tag) {
			labels[label.Row] = label
		}
	}
	var members []table.Member
	for at, member := range p.members {
		if label, answered := labels[member.Row]; answered && holds(g.among(), at) {
			member.Weight /= cmp.Or(label.Boost, 1)
			members = append(members, member)
		}
	}
	return p.posts(members), func(_ *table.Row, member table.Member) bool {
		label := labels[member.Row]
		return label.Yes.Has(tag)
	}
}

// accuracy gives whole percentages and no counts: nobody outside knows which posts were drawn, but one or two
// mistakes should still not be countable.
func accuracy(answered *Posts, keywordShare estimate.Estimate, tagged, onTopic test) summary.Accuracy {
	result := summary.Accuracy{Labelled: answered.Len()}
	none := func(figure estimate.Estimate) summary.Accuracy {
		return summary.Accuracy{Labelled: answered.Len(), Precision: figure, Recall: figure, Corrected: figure}
	}
	if !keywordShare.Known() {
		return none(keywordShare)
	}
	if picked(answered, keywordShare.Value, tagged) {
		return none(estimate.Withhold("the answered posts are not a random sample: answer every row, the noes too"))
	}
	untagged := func(row *table.Row, member table.Member) bool { return !tagged(row, member) }
	among := func(side, pass test, what string) estimate.Estimate {
		posts := answered.where(side)
		if !posts.Describable() {
			return estimate.Withhold("too few labelled posts are " + what)
		}
		return posts.labelledShare(pass)
	}
	precision := among(tagged, onTopic, "tagged")
	recall := among(onTopic, tagged, "on the topic")
	omission := among(untagged, onTopic, "untagged")
	result.Precision = precision.Coarse(0.01)
	result.Recall = recall.Coarse(0.01)

	// A side that holds no posts at all needs no labels.
	anything := estimate.New(0.5, 0, 1)
	if keywordShare.Value == 0 {
		precision = anything
	}
	if keywordShare.Value == 1 {
		omission = anything
	}
	switch {
	case !precision.Known():
		result.Corrected = precision
		result.MoreNeeded = answered.where(tagged).shortfall(1)
		result.MoreOfTag = true
	case !omission.Known():
		result.Corrected = omission
		result.MoreNeeded = answered.where(untagged).shortfall(1 - keywordShare.Value)
	default:
		result.Corrected = estimate.Corrected(keywordShare, precision, omission).Coarse(0.001)
		if !recall.Known() && precision.Value > 0 && keywordShare.Value > 0 {
			result.MoreNeeded = answered.where(onTopic).shortfall(precision.Value)
			result.MoreOfTag = true
		}
	}
	return result
}

// labelledShare leaves the cells out of its interval, since labelled posts are drawn one at a time.
func (p *Posts) labelledShare(pass test) estimate.Estimate {
	drawn := p.posts(p.members)
	drawn.cells = func() []sampledDay { return nil }
	return drawn.fraction(drawn.set(pass), nil).estimate()
}

// shortfall is how many more posts to draw, in tens, if each has this chance of joining these. It asks for twice the
// authors that a figure needs, since draws vary.
func (p *Posts) shortfall(chance float64) int {
	wanted := 2*max(1, p.rule.MinAuthors) - p.accounts().named
	return 10 * int(math.Ceil(float64(wanted)/chance/10))
}

// picked reports whether the answered posts are tagged far more or less often than chance allows, as when only the
// yeses were filled in. share is the keywords' share of all posts.
func picked(answered *Posts, share float64, tagged test) bool {
	const deviations, rounding = 4, 0.025
	var total, squares float64
	for _, member := range answered.members {
		total += member.Weight
		squares += member.Weight * member.Weight
	}
	size := estimate.Kish(total, squares)
	seen := answered.labelledShare(tagged).Value
	return math.Abs(seen-share) > deviations*math.Sqrt(share*(1-share)/size)+2/size+rounding
}
