package estimate

import "math"

// A Total is a number of posts, counted or estimated from a sample.
type Total struct {
	Value float64
	// Variance comes from sampling alone, and is 0 where every post was counted.
	Variance float64
	// Seen is how many posts were really read.
	Seen int
}

// Plus adds a total that was sampled apart from this one, such as another day's.
func (t Total) Plus(other Total) Total {
	return Total{t.Value + other.Value, t.Variance + other.Variance, t.Seen + other.Seen}
}

// Per divides the total, as by a number of days. Its interval allows for sampling alone, so a count is its own bounds.
//
// The interval is taken on the log scale, and reaches further up than down: a sample that misses the bursts has both
// too low an estimate and too low a variance.
func (t Total) Per(divisor float64) Estimate {
	const upwardReach = 1.3
	half := t.critical() * math.Sqrt(t.logVariance())
	low := max(t.Value*math.Exp(-half), min(t.Value, float64(t.Seen)))
	high := t.Value * math.Exp(upwardReach*half)
	return New(t.Value/divisor, low/divisor, high/divisor)
}

// Over is how many times another total this one is, allowing for sampling alone.
func (t Total) Over(other Total) Estimate {
	if other.Value == 0 {
		return Withhold("there are no posts to divide by")
	}
	value := t.Value / other.Value
	spread := math.Exp(t.Plus(other).critical() * math.Sqrt(t.logVariance()+other.logVariance()))
	return New(value, value/spread, value*spread)
}

// ShareBeside is the part that the total makes of itself and the rest together, allowing for sampling alone.
func (t Total) ShareBeside(rest Total) Estimate {
	switch {
	case t.Value+rest.Value == 0:
		return Withhold(NoPosts)
	case rest.Value == 0:
		return New(1, 1, 1)
	}
	low, high := t.Over(rest).Bounds()
	return New(t.Value/(t.Value+rest.Value), low/(1+low), high/(1+high))
}

func (t Total) logVariance() float64 {
	if t.Value == 0 {
		return 0
	}
	return t.Variance / (t.Value * t.Value)
}

// critical allows for a variance that is itself estimated, from cells of a few posts each.
func (t Total) critical() float64 {
	const postsPerCell, fewestFreedom = 4, 5
	if t.Variance == 0 {
		return z
	}
	return student(max(fewestFreedom, float64(t.Seen)/postsPerCell))
}

// PartOf is the share that one of several totals has of their sum, allowing for sampling alone.
func PartOf(all []Total, index int) Estimate {
	var rest Total
	for i, other := range all {
		if i != index {
			rest = rest.Plus(other)
		}
	}
	return all[index].ShareBeside(rest)
}
