package change

import (
	"math"

	"xstudy/analyze/estimate"
)

// A Track is one figure, such as a topic's share, in periods of one length that may be compared, oldest first.
type Track struct {
	// loss is convex. Its weighted sum over some points, less its value at their mean, is their deviance.
	loss func(float64) float64
	// sums[i] adds up the first i points.
	sums []sums
}

type sums struct{ weight, value, loss float64 }

// NewShareTrack starts a track of shares, which AddShare extends.
func NewShareTrack() *Track {
	xLogX := func(x float64) float64 {
		if x <= 0 {
			return 0
		}
		return x * math.Log(x)
	}
	return &Track{loss: func(p float64) float64 { return 2 * (xLogX(p) + xLogX(1-p)) }, sums: []sums{{}}}
}

// NewMedianTrack starts a track of median counts, which AddMedian extends.
func NewMedianTrack() *Track {
	return &Track{loss: func(x float64) float64 { return x * x }, sums: []sums{{}}}
}

// AddShare adds a share with its effective sample size.
func (t *Track) AddShare(share, size float64) { t.add(share, size) }

// AddMedian adds a median with the bounds of its interval.
func (t *Track) AddMedian(value, low, high float64) {
	// Counts are whole, so an interval that looks exact is still one count wide.
	deviation := (math.Log1p(high+0.5) - math.Log1p(low-0.5)) / (2 * normalQuantile(1-alpha/2))
	t.add(math.Log1p(value), 1/(deviation*deviation))
}

// SizeOf recovers the effective sample size from a share's Wilson interval, or gives 0 if it has none.
func SizeOf(share estimate.Estimate) float64 {
	low, high := share.Bounds()
	if !(high > low) {
		return 0
	}
	// Each bound b satisfies (b − p)² = z²·b(1 − b)/n. The one nearer a half has lost least to rounding.
	bound := high
	if share.Value > 0.5 {
		bound = low
	}
	z := normalQuantile(1 - alpha/2)
	distance := bound - share.Value
	if distance == 0 {
		return 0
	}
	return z * z * bound * (1 - bound) / (distance * distance)
}

func (t *Track) add(value, weight float64) {
	last := t.sums[t.len()]
	t.sums = append(t.sums, sums{last.weight + weight, last.value + weight*value, last.loss + weight*t.loss(value)})
}

func (t *Track) len() int { return len(t.sums) - 1 }

// A Span is the points of a track from From up to, but not including, To.
type Span struct{ From, To int }

func (s Span) len() int { return s.To - s.From }

func (t *Track) weight(s Span) float64 { return t.sums[s.To].weight - t.sums[s.From].weight }

// Mean is the weighted mean of some points: a share, or the log of 1 more than a median.
func (t *Track) Mean(s Span) float64 {
	return (t.sums[s.To].value - t.sums[s.From].value) / t.weight(s)
}

// deviance is how far some points lie from their mean. By chance alone it is about one for each point but the first.
func (t *Track) deviance(s Span) float64 {
	return max(0, t.sums[s.To].loss-t.sums[s.From].loss-t.weight(s)*t.loss(t.Mean(s)))
}

// jitter adds up the deviance of each point from the next.
func (t *Track) jitter(s Span) float64 {
	sum := 0.0
	for i := s.From; i+1 < s.To; i++ {
		sum += t.deviance(Span{i, i + 2})
	}
	return sum
}
