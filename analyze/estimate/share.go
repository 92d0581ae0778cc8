package estimate

import "math"

// Wilson estimates a share p that was seen among n posts. For weighted or related posts, n is the effective size.
func Wilson(p, n float64) Estimate {
	p = min(1, max(0, p))
	centre := (p + z*z/(2*n)) / (1 + z*z/n)
	half := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return New(p, max(0, centre-half), min(1, centre+half))
}

// Kish is the effective size of a sample whose weights have this sum and this sum of squares.
func Kish(total, squares float64) float64 { return total * total / squares }

// EffectiveSize is how many independent posts would give a share p this variance. It is +Inf where that cannot be told.
func EffectiveSize(p, variance float64) float64 {
	// Less than this is rounding error in a sum that should be zero.
	const negligible = 1e-15
	if p <= 0 || p >= 1 || variance < negligible {
		return math.Inf(1)
	}
	return p * (1 - p) / variance
}

// Corrected estimates the true share q·PPV + (1−q)·FOR from the keyword share q, the true share among tagged posts
// and the true share among the rest. The three intervals are combined by their distances to each bound.
func Corrected(q, precision, omission Estimate) Estimate {
	value := q.Value*precision.Value + (1-q.Value)*omission.Value
	terms := []Estimate{q, precision, omission}
	slopes := []float64{precision.Value - omission.Value, q.Value, 1 - q.Value}
	down, up := combine(terms, slopes)
	return New(value, max(0, value-down), min(1, value+up))
}

// combine returns how far below and above its value a weighted sum of independent estimates may lie.
func combine(terms []Estimate, slopes []float64) (down, up float64) {
	for i, term := range terms {
		low, high := term.Bounds()
		below := slopes[i] * (term.Value - low)
		above := slopes[i] * (high - term.Value)
		if slopes[i] < 0 {
			below, above = above, below
		}
		down = math.Hypot(down, below)
		up = math.Hypot(up, above)
	}
	return down, up
}
