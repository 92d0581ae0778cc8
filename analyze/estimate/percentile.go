package estimate

import (
	"math"
	"sort"

	"github.com/montanaflynn/stats"
	"gonum.org/v1/gonum/stat/distuv"
)

// beyond is how many posts must lie past a percentile. With fewer it is little more than one post's count.
const beyond = 5

// Values are counts in rising order. Weights is nil where all weigh the same.
type Values struct {
	Sorted, Weights []float64
	// SizeAt, if set, gives the effective sample size of the share of posts at or below a value, where posts are related.
	SizeAt func(value float64) float64
}

func (v Values) size() float64 {
	if v.Weights == nil {
		return float64(len(v.Sorted))
	}
	var total, squares float64
	for _, w := range v.Weights {
		total += w
		squares += w * w
	}
	return Round(Kish(total, squares))
}

// Percentile estimates a percentile with Woodruff's interval: the values at the ranks that bound its share of the
// posts. A bound that would be the smallest or largest value is left out, since that is one post's count.
func (v Values) Percentile(percent float64) Estimate {
	size := math.Floor(v.size())
	if len(v.Sorted) == 0 || size < beyond*100/(100-percent) {
		return Withhold(FewPosts)
	}
	value := v.at(percent)
	if v.Weights == nil {
		value, _ = stats.Percentile(v.Sorted, percent)
	}
	if math.IsNaN(value) {
		return Withhold(FewPosts)
	}
	if v.SizeAt != nil {
		size = max(1, math.Floor(min(size, Round(v.SizeAt(value)))))
	}
	bound := func(rank float64) float64 {
		if rank <= 1 || rank >= size {
			return math.NaN()
		}
		return v.at(100 * (rank - 0.5) / size)
	}
	low := bound(binomialQuantile(size, percent/100, tail))
	high := bound(binomialQuantile(size, percent/100, 1-tail) + 1)
	return New(value, low, high)
}

// at takes the nearest rank. It is NaN where a heavy post at either end would itself be the answer.
func (v Values) at(percent float64) float64 {
	if v.Weights == nil {
		return v.Sorted[int(percent/100*float64(len(v.Sorted)))]
	}
	value, _ := stats.PercentileWeighted(v.Sorted, v.Weights, percent)
	if value > v.Sorted[len(v.Sorted)-2] || value < v.Sorted[1] {
		return math.NaN()
	}
	return value
}

// binomialQuantile is the least k with P(Binomial(n, p) ≤ k) ≥ level.
func binomialQuantile(n, p, level float64) float64 {
	if n > exactUpTo {
		return math.Ceil(n*p + distuv.UnitNormal.Quantile(level)*math.Sqrt(n*p*(1-p)) - 0.5)
	}
	binomial := distuv.Binomial{N: n, P: p}
	return float64(sort.Search(int(n), func(k int) bool { return binomial.CDF(float64(k)) >= level }))
}
