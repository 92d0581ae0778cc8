package figure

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

// A count reads one measure of engagement from a post.
type count func(*table.Row) int64

func likes(row *table.Row) int64   { return row.Likes }
func views(row *table.Row) int64   { return row.Views }
func reposts(row *table.Row) int64 { return row.Reposts }
func replies(row *table.Row) int64 { return row.Replies }

// Engagement describes the posts, and those among them whose counts had a day to settle before they were read.
func (p *Posts) Engagement() (all, settled summary.Engagement) {
	all = p.engagement()
	old := p.where(func(row *table.Row, _ table.Member) bool { return row.Fetched-row.Time >= calendar.DaySeconds })
	switch {
	case old == p:
		return all, all
	case p.Describable() && p.Row(0).Fetched == 0:
		none := estimate.Withhold(estimate.NotInData)
		for _, metric := range settled.Metrics() {
			*metric.Percentiles = summary.Percentiles{P50: none, P90: none, P99: none}
		}
		return all, settled
	case !p.Describable():
		return all, all
	}
	return all, old.engagement()
}

func (p *Posts) engagement() summary.Engagement {
	var e summary.Engagement
	var workers sync.WaitGroup
	describe := func(into *summary.Percentiles, of count) {
		workers.Go(func() {
			found := p.percentiles(of, false, 50, 90, 99)
			*into = summary.Percentiles{P50: found[0], P90: found[1], P99: found[2]}
		})
	}
	describe(&e.Likes, likes)
	describe(&e.Views, views)
	describe(&e.Reposts, reposts)
	describe(&e.Replies, replies)
	workers.Wait()
	return e
}

// LikesPerAccount is the median likes with each account counting once, however much it posted.
func (p *Posts) LikesPerAccount() estimate.Estimate {
	if p.Describable() && p.accounts().named == 0 {
		return estimate.Withhold(estimate.NotInData)
	}
	return p.percentiles(likes, true, 50)[0]
}

// withOwn keeps the posts that have a count of their own. A repost's is its original's.
func (p *Posts) withOwn(of count) *Posts {
	return p.where(func(row *table.Row, _ table.Member) bool { return !row.Repost && of(row) != post.Unknown })
}

func (p *Posts) percentiles(of count, perAccount bool, percents ...float64) []estimate.Estimate {
	known := p.withOwn(of)
	reason := cmp.Or(p.unfit(), known.unfit())
	if reason == estimate.NoPosts && p.Len() > 0 {
		reason = estimate.NotInData
	}
	if reason != "" {
		return slices.Repeat([]estimate.Estimate{estimate.Withhold(reason)}, len(percents))
	}
	if perAccount {
		known = known.perAccount()
	}
	values := known.values(of)
	found := make([]estimate.Estimate, len(percents))
	for i, percent := range percents {
		found[i] = values.Percentile(percent)
	}
	return found
}

func (p *Posts) values(of count) estimate.Values {
	values := estimate.Values{Sorted: make([]float64, p.Len())}
	values.SizeAt = func(value float64) float64 {
		below := p.set(func(row *table.Row, _ table.Member) bool { return float64(of(row)) <= value })
		return p.fraction(below, nil).size
	}
	for at := range p.members {
		values.Sorted[at] = float64(of(p.Row(at)))
	}
	if !slices.ContainsFunc(p.members, func(m table.Member) bool { return m.Weight != p.members[0].Weight }) {
		sortCounts(values.Sorted)
		return values
	}
	type weighted struct{ value, weight float64 }
	pairs := make([]weighted, p.Len())
	for at, member := range p.members {
		pairs[at] = weighted{values.Sorted[at], member.Weight}
	}
	slices.SortFunc(pairs, func(a, b weighted) int { return cmp.Compare(a.value, b.value) })
	values.Weights = make([]float64, len(pairs))
	for i, pair := range pairs {
		values.Sorted[i] = pair.value
		values.Weights[i] = pair.weight
	}
	return values
}

// sortCounts sorts one or more whole numbers. Most are small, and tallying those is far quicker than comparing them.
func sortCounts(counts []float64) {
	least := slices.Min(counts)
	tally := make([]int32, len(counts))
	var large []float64
	for _, count := range counts {
		if count-least < float64(len(tally)) {
			tally[int(count-least)]++
		} else {
			large = append(large, count)
		}
	}
	sorted := counts[:0]
	for above, times := range tally {
		for range times {
			sorted = append(sorted, least+float64(above))
		}
	}
	slices.Sort(large)
	copy(counts[len(sorted):], large)
}
