package estimate

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// A Contrast is a difference of two means of logarithms, so that it stands for a ratio.
type Contrast struct {
	Difference, Variance float64
	// Freedom is the degrees of freedom behind Variance.
	Freedom float64
}

// Ratio is the contrast as a ratio with its interval.
func (c Contrast) Ratio() Estimate {
	half := student(c.Freedom) * math.Sqrt(c.Variance)
	return New(math.Exp(c.Difference), math.Exp(c.Difference-half), math.Exp(c.Difference+half))
}

// Chance is how often a difference this large, either way, would arise if there were none.
func (c Contrast) Chance() float64 {
	// Less than this is rounding error in a difference that should be zero.
	const negligible = 1e-9
	if math.Abs(c.Difference) < negligible {
		return 1
	}
	return 2 * distuv.StudentsT{Sigma: 1, Nu: c.Freedom}.CDF(-math.Abs(c.Difference)/math.Sqrt(c.Variance))
}

// Holm reports which of several tests stand, so that the chance of any standing falsely is at most level.
func Holm(chances []float64, level float64) []bool {
	order := make([]int, len(chances))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(chances[a], chances[b]) })
	stands := make([]bool, len(chances))
	for rank, test := range order {
		if chances[test] > level/float64(len(chances)-rank) {
			break
		}
		stands[test] = true
	}
	return stands
}
