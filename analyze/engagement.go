package analyze

import (
	"cmp"
	"slices"
	"sync"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/post"
	"xstudy/queries/calendar"
)

// counts are in the order of Engagement.Metrics.
var counts = []func(*table.Row) int64{
	func(row *table.Row) int64 { return row.Likes },
	func(row *table.Row) int64 { return row.Views },
	func(row *table.Row) int64 { return row.Reposts },
	func(row *table.Row) int64 { return row.Replies },
}

// engagement describes the posts, and those among them whose counts had a day to settle.
func engagement(p *population) (all, settled summary.Engagement) {
	originals := p.where(func(row *table.Row) bool { return !row.Repost })
	all = describe(originals)
	switch old := originals.where(func(row *table.Row) bool { return row.Fetched-row.Time >= calendar.DaySeconds }); {
	case old == originals:
		return all, all
	case originals.row(0).Fetched == 0:
		for _, metric := range settled.Metrics() {
			*metric.Percentiles = noPercentiles(summary.NotInData)
		}
		return all, settled
	default:
		return all, describe(old)
	}
}

func describe(p *population) (e summary.Engagement) {
	var metrics sync.WaitGroup
	for i, metric := range e.Metrics() {
		metrics.Go(func() { *metric.Percentiles = percentiles(p, counts[i]) })
	}
	metrics.Wait()
	return e
}

func percentiles(p *population, count func(*table.Row) int64) summary.Percentiles {
	known := p.where(func(row *table.Row) bool { return count(row) != post.Unknown })
	if reason := known.unfit(); reason == summary.NoPosts && len(p.members) > 0 {
		return noPercentiles(summary.NotInData)
	} else if reason != "" {
		return noPercentiles(reason)
	}
	values := sortedValues(known, count)
	return summary.Percentiles{P50: values.Percentile(50), P90: values.Percentile(90), P99: values.Percentile(99)}
}

func sortedValues(p *population, count func(*table.Row) int64) estimate.Values {
	values, members := estimate.Values{Sorted: make([]float64, len(p.members))}, p.members
	if p.weighted {
		members, values.Weights = slices.Clone(members), make([]float64, len(members))
		slices.SortStableFunc(members, func(a, b table.Member) int { return cmp.Compare(count(&p.rows[a.Row]), count(&p.rows[b.Row])) })
		for i, m := range members {
			values.Weights[i] = m.Weight
		}
	}
	for i, m := range members {
		values.Sorted[i] = float64(count(&p.rows[m.Row]))
	}
	slices.Sort(values.Sorted)
	return values
}

func noPercentiles(reason string) summary.Percentiles {
	none := estimate.Withhold(reason)
	return summary.Percentiles{P50: none, P90: none, P99: none}
}
