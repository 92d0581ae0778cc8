package figure

import (
	"slices"

	"xstudy/analyze/disclose"
	"xstudy/classify/table"
	"xstudy/queries/calendar"
)

// clusters sort posts into sets whose posts are alike, and so say less than as many unrelated posts would.
type clusters struct {
	// of gives each post's cluster, counted from 0, and weights each cluster's weight.
	of      []int32
	weights []float64
	// isNamed marks the clusters that are a known account, and named counts them.
	isNamed []bool
	named   int
}

func (c *clusters) open() int32 {
	c.weights = append(c.weights, 0)
	return int32(len(c.weights) - 1)
}

func (c clusters) reweighed(members []table.Member) clusters {
	c.weights = make([]float64, len(c.weights))
	for at, member := range members {
		c.weights[c.of[at]] += member.Weight
	}
	return c
}

// byAccount puts a post that has no author in a cluster of its own.
func (p *Posts) byAccount() clusters {
	// A table numbers its authors from 1, so a list serves as a map. of holds those numbers until the clusters are known.
	c := clusters{of: make([]int32, p.Len())}
	var lastAuthor int32
	for at := range c.of {
		c.of[at] = p.Row(at).Author
		lastAuthor = max(lastAuthor, c.of[at])
	}
	const unseen = -1
	clusterOf := slices.Repeat([]int32{unseen}, int(lastAuthor)+1)
	for at, author := range c.of {
		if author == 0 || clusterOf[author] == unseen {
			clusterOf[author] = c.open()
			c.isNamed = append(c.isNamed, author != 0)
			if author != 0 {
				c.named++
			}
		}
		c.of[at] = clusterOf[author]
	}
	return c.reweighed(p.members)
}

func (p *Posts) byDay() clusters {
	c := clusters{of: make([]int32, p.Len())}
	var cluster int32
	for at := range p.members {
		if at == 0 || calendar.DayOf(p.Row(at).Time) != calendar.DayOf(p.Row(at-1).Time) {
			cluster = c.open()
		}
		c.of[at] = cluster
	}
	return c.reweighed(p.members)
}

// sum adds up the weights of some posts in each cluster.
func (p *Posts) sum(c clusters, posts disclose.Set) []float64 {
	if posts == nil {
		return c.weights
	}
	sums := make([]float64, len(c.weights))
	for at := range posts.All() {
		sums[c.of[at]] += p.members[at].Weight
	}
	return sums
}

// clusterVariance is the variance of a share, judged by how far each cluster's hits lie from its fair part of them.
func clusterVariance(share float64, hits, among []float64) float64 {
	var total, squares, occupied float64
	for i, weight := range among {
		if weight > 0 {
			residual := hits[i] - share*weight
			squares += residual * residual
			total += weight
			occupied++
		}
	}
	if occupied < 2 {
		return 0
	}
	return occupied / (occupied - 1) * squares / (total * total)
}
