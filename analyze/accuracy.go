package analyze

import (
	"math"
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
)

// accuracies measure each keyword list against the labelled posts of one search. Tags without answers are left out.
func (a *analysis) accuracies(denominators []*denominator, shares map[string]summary.Share) map[string]summary.Accuracy {
	labels := make(map[*table.Row]*table.Label, len(a.table.Origin.Labels))
	for i := range a.table.Origin.Labels {
		label := &a.table.Origin.Labels[i]
		labels[&a.table.Rows[label.Row]] = label
	}
	if len(labels) == 0 {
		return nil
	}
	found := map[string]summary.Accuracy{}
	drawn := map[*denominator]*population{}
	for tag, d := range denominators {
		if drawn[d] == nil {
			drawn[d] = d.where(func(row *table.Row) bool { return labels[row] != nil })
		}
		answered := drawn[d].where(func(row *table.Row) bool { return labels[row].Yes.Has(tag) || labels[row].No.Has(tag) })
		if name := a.study.Tags[tag].Name; len(answered.members) > 0 && d.absent == "" {
			found[name] = accuracy(answered, shares[name].Estimate,
				func(row *table.Row) bool { return row.Tags.Has(tag) },
				func(row *table.Row) bool { return labels[row].Yes.Has(tag) })
		}
	}
	return found
}

// accuracy gives whole percentages and no counts: nobody outside knows which posts were drawn, but one or two
// mistakes should still not be countable.
func accuracy(answered *population, keywordShare estimate.Estimate, tagged, onTopic func(*table.Row) bool) summary.Accuracy {
	among := func(p *population, pass func(*table.Row) bool, what string) estimate.Estimate {
		if p.unfit() != "" {
			return estimate.Withhold("too few labelled posts are " + what)
		}
		return p.part(p.hits(pass))
	}
	if picked(answered, keywordShare, tagged) {
		none := estimate.Withhold("the answered posts are not a random sample: answer every row, the noes too")
		return summary.Accuracy{Labelled: len(answered.members), Precision: none, Recall: none, Corrected: none}
	}
	precision := among(answered.where(tagged), onTopic, "tagged")
	recall := among(answered.where(onTopic), tagged, "on the topic")
	omission := among(answered.where(func(row *table.Row) bool { return !tagged(row) }), onTopic, "untagged")
	// A side that holds no posts at all needs no labels.
	unbounded := estimate.New(0.5, 0, 1)
	terms := []estimate.Estimate{keywordShare, precision, omission}
	if keywordShare.Value == 0 && !precision.Known() {
		terms[1] = unbounded
	}
	if keywordShare.Value == 1 && !omission.Known() {
		terms[2] = unbounded
	}
	result := summary.Accuracy{Labelled: len(answered.members), Precision: precision.Coarse(0.01), Recall: recall.Coarse(0.01)}
	if at := slices.IndexFunc(terms, func(e estimate.Estimate) bool { return !e.Known() }); at == 0 {
		result.Precision, result.Recall, result.Corrected = keywordShare, keywordShare, keywordShare
	} else if at > 0 {
		result.Corrected = terms[at]
	} else {
		result.Corrected = estimate.Corrected(terms[0], terms[1], terms[2]).Coarse(0.001)
	}
	return result
}

// picked reports whether the answered posts are tagged far more or less often than chance allows, as when only the
// yeses were filled in.
func picked(answered *population, keywordShare estimate.Estimate, tagged func(*table.Row) bool) bool {
	const deviations = 4
	q, n := keywordShare.Value, estimate.Kish(answered.total, answered.squares)
	seen := answered.part(answered.hits(tagged)).Value
	return keywordShare.Known() && math.Abs(seen-q) > deviations*math.Sqrt(q*(1-q)/n)+2/n+0.025
}
