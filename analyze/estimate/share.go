package estimate

import "math"

// Wilson estimates a share p that was seen among n posts. For weighted posts, n is the effective sample size.
func Wilson(p, n float64) Estimate {
	p = min(1, max(0, p))
	centre := (p + z*z/(2*n)) / (1 + z*z/n)
	half := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return New(p, max(0, centre-half), min(1, centre+half))
}

// A Cluster is the weight of the posts that were drawn together, and of those among them that count.
type Cluster struct {
	Weight, Hits float64
}

// ClusteredSize is the effective sample size of a share p, judged by how much clusters differ.
// It is +Inf where they cannot tell.
func ClusteredSize(p float64, clusters []Cluster) float64 {
	var total, squares float64
	for _, c := range clusters {
		total += c.Weight
		squares += (c.Hits - p*c.Weight) * (c.Hits - p*c.Weight)
	}
	k := float64(len(clusters))
	if k < 2 || p <= 0 || p >= 1 || squares == 0 {
		return math.Inf(1)
	}
	return p * (1 - p) / (k / (k - 1) * squares / (total * total))
}

// Corrected estimates the true share q·PPV + (1−q)·FOR from the keyword share q, the true share among tagged posts
// and the true share among the rest. The three intervals are combined by their distances to each bound.
func Corrected(q, precision, omission Estimate) Estimate {
	value := q.Value*precision.Value + (1-q.Value)*omission.Value
	down, up := combine([]Estimate{q, precision, omission}, []float64{precision.Value - omission.Value, q.Value, 1 - q.Value})
	return New(value, max(0, value-down), min(1, value+up))
}

// combine returns how far below and above its value a weighted sum of independent estimates may lie.
func combine(terms []Estimate, slopes []float64) (down, up float64) {
	for i, term := range terms {
		low, high := term.Bounds()
		below, above := slopes[i]*(term.Value-low), slopes[i]*(high-term.Value)
		if slopes[i] < 0 {
			below, above = above, below
		}
		down, up = math.Hypot(down, below), math.Hypot(up, above)
	}
	return down, up
}
