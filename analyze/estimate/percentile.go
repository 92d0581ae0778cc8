package estimate

import (
	"fmt"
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
}

// Kish is the effective size of a sample whose weights have this sum and this sum of squares.
func Kish(total, squares float64) float64 { return total * total / squares }

func (v Values) size() float64 {
	if v.Weights == nil {
		return float64(len(v.Sorted))
	}
	var total, squares float64
	for _, w := range v.Weights {
		total, squares = total+w, squares+w*w
	}
	return Round(Kish(total, squares))
}

// Percentile estimates a percentile, with an order-statistic interval. A bound that would be the smallest or
// largest value is left out, since that is one post's count.
func (v Values) Percentile(percent float64) Estimate {
	n := math.Floor(v.size())
	if need := beyond * 100 / (100 - percent); len(v.Sorted) == 0 || n < need {
		return Withhold(fmt.Sprintf("needs at least %.0f posts", need))
	}
	at := func(rank float64) float64 {
		switch {
		case rank <= 1 || rank >= n:
			return math.NaN()
		case v.Weights == nil:
			return v.Sorted[int(rank)-1]
		}
		return v.weighted(100 * (rank - 0.5) / n)
	}
	low, high := at(binomialQuantile(n, percent/100, tail)), at(binomialQuantile(n, percent/100, 1-tail)+1)
	if v.Weights == nil {
		value, _ := stats.Percentile(v.Sorted, percent)
		return New(value, low, high)
	}
	if value := v.weighted(percent); !math.IsNaN(value) {
		return New(value, low, high)
	}
	return Withhold("it would be one post's count")
}

// weighted is NaN where a heavy post at either end would itself be the answer.
func (v Values) weighted(percent float64) float64 {
	value, _ := stats.PercentileWeighted(v.Sorted, v.Weights, percent)
	if last := len(v.Sorted) - 1; value > v.Sorted[last-1] || value < v.Sorted[1] {
		return math.NaN()
	}
	return value
}

// binomialQuantile is the least k with P(Binomial(n, p) ≤ k) ≥ level.
func binomialQuantile(n, p, level float64) float64 {
	if n > exactUpTo {
		return math.Ceil(n*p + distuv.UnitNormal.Quantile(level)*math.Sqrt(n*p*(1-p)) - 0.5)
	}
	return float64(sort.Search(int(n), func(k int) bool { return distuv.Binomial{N: n, P: p}.CDF(float64(k)) >= level }))
}
