package estimate

import (
	"math"

	"github.com/montanaflynn/stats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Past this many posts the exact intervals are no wider than Student's, and slow to find.
const exactUpTo = 5000

// A Series is a volume of posts over time.
type Series struct {
	// Bins are the posts, counted or estimated, in at least two stretches of equal length.
	Bins []float64
	// Seen is how many posts were really read.
	Seen int
}

// Total is the volume over all bins.
func (s Series) Total() float64 {
	total, err := stats.Sum(s.Bins)
	if err != nil {
		return 0
	}
	return total
}

// logVariance is φ/total, with the dispersion φ taken from the bins and never below Poisson's.
func (s Series) logVariance() float64 {
	variance, _ := stats.SampleVariance(s.Bins)
	total := s.Total()
	return max(1, variance/(total/float64(len(s.Bins)))) / total
}

func (s Series) freedom() float64 { return float64(len(s.Bins) - 1) }

// weight is how many posts a post seen stands for.
func (s Series) weight() float64 {
	if s.Seen == 0 {
		return 1
	}
	return s.Total() / float64(s.Seen)
}

func student(freedom float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(1 - tail)
}

// Rate estimates the posts a day of a series that spans this many days.
func Rate(s Series, days float64) Estimate {
	value := s.Total() / days
	low, high := value, value
	if s.Seen > 0 {
		spread := math.Exp(student(s.freedom()) * math.Sqrt(s.logVariance()))
		low, high = value/spread, value*spread
	}
	if seen, scale := float64(s.Seen), s.weight()/days; seen <= exactUpTo {
		if high = max(high, scale*distuv.Gamma{Alpha: seen + 1, Beta: 1}.Quantile(1-tail)); seen > 0 {
			low = min(low, scale*distuv.Gamma{Alpha: seen, Beta: 1}.Quantile(tail))
		}
	}
	return New(value, low, high)
}

// Ratio estimates how many times b's volume a has. The two must span the same length of time.
func Ratio(a, b Series) Estimate {
	if b.Seen == 0 {
		return Withhold("there are no posts to divide by")
	}
	return New(ratio(a, b))
}

func ratio(a, b Series) (value, low, high float64) {
	value = a.Total() / b.Total()
	low, high = value, value
	if a.Seen > 0 {
		va, vb := a.logVariance(), b.logVariance()
		welch := (va + vb) * (va + vb) / (va*va/a.freedom() + vb*vb/b.freedom())
		spread := math.Exp(student(welch) * math.Sqrt(va+vb))
		low, high = value/spread, value*spread
	}
	if x, y := float64(a.Seen), float64(b.Seen); min(x, y) <= exactUpTo {
		odds := func(p float64) float64 { return a.weight() / b.weight() * p / (1 - p) }
		if high = max(high, odds(distuv.Beta{Alpha: x + 1, Beta: y}.Quantile(1-tail))); x > 0 {
			low = min(low, odds(distuv.Beta{Alpha: x, Beta: y + 1}.Quantile(tail)))
		}
	}
	return value, low, high
}

// Part estimates the share that one of several series, over the same bins, has of their sum.
func Part(all []Series, index int) Estimate {
	own, rest := all[index], Series{Bins: make([]float64, len(all[index].Bins))}
	for i, other := range all {
		if i == index {
			continue
		}
		rest.Seen += other.Seen
		for bin, posts := range other.Bins {
			rest.Bins[bin] += posts
		}
	}
	switch {
	case rest.Seen > 0:
		value, low, high := ratio(own, rest)
		return New(value/(1+value), low/(1+low), high/(1+high))
	case own.Seen > 0:
		_, _, high := ratio(rest, own)
		return New(1, 1/(1+high), 1)
	}
	return Withhold("no posts")
}
