package simulator

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
)

// seed names one source of chance. Deriving seeds by purpose, rather than
// drawing from one sequence, makes the world independent of reading order.
type seed uint64

// Purposes, which keep the seeds derived from one parent apart.
const (
	forPhase = iota + 1
	forDay
	forBurst
	forPost
	forText
	forExtras
	forLoss
	forTheme // and upward, one for each theme
)

// More purposes, above those of the themes.
const (
	forDrift = 1<<32 + iota
	forMinutes
	forSpike
	forKind
	forAuthor
	forRemark
	forFalsePage
)

// with derives a child seed by the SplitMix64 finalizer.
func (s seed) with(n uint64) seed {
	x := uint64(s) ^ (n+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return seed(x ^ x>>31)
}

func (s seed) named(name string) seed {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return s.with(hash.Sum64())
}

// unit is the seed itself as a number in [0, 1).
func (s seed) unit() float64 { return float64(float64(s>>11) / (1 << 53)) }

func (s seed) dice() dice {
	var d dice
	d.Seed(uint64(s), uint64(s.with(0)))
	return d
}

// dice is a random sequence that, unlike a rand.Rand, needs no allocation.
type dice struct{ rand.PCG }

func (d *dice) unit() float64 { return seed(d.Uint64()).unit() }

func (d *dice) chance(p float64) bool { return d.unit() < p }

func (d *dice) below(n int) int { return int(d.unit() * float64(n)) }

func (d *dice) pick(phrases []string) string {
	if len(phrases) == 0 {
		return ""
	}
	return phrases[d.below(len(phrases))]
}

// heavyTail has a median of about 1, a Pareto tail, and a ceiling of 10,000.
func (d *dice) heavyTail() float64 {
	u := d.unit()
	return u / (1.0001 - u)
}

// normal is close to a standard normal, and never beyond ±3.5.
func (d *dice) normal() float64 {
	const sqrt3 = 1.7320508075688772
	return float64((d.unit() + d.unit() + d.unit() + d.unit() - 2) * sqrt3)
}

// exp is (1 + x/1024)^1024, which is within 1% of e^x from -4 to 4.
func exp(x float64) float64 {
	power := 1 + float64(x/1024)
	for range 10 {
		power *= power
	}
	return power
}

// exponential has a mean of 1. It is von Neumann's method, which needs no
// logarithm: a fraction is kept if it starts a falling run of odd length.
func (d *dice) exponential() float64 {
	for whole := 0.0; ; whole++ {
		first := d.Uint64()
		odd := true
		for last, next := first, d.Uint64(); next < last; last, next = next, d.Uint64() {
			odd = !odd
		}
		if odd {
			return whole + seed(first).unit()
		}
	}
}

// poisson counts the arrivals of a process with that mean.
func (d *dice) poisson(mean float64) int {
	count := 0
	for at := d.exponential(); at < mean; at += d.exponential() {
		count++
	}
	return count
}

// burstSize has a mean of 1, a Pareto tail of index 4/3, and a ceiling near 300.
func (d *dice) burstSize() float64 {
	// Over [least, 1 + least), the mean of u^(-3/4) is 4 × (1 − least^(1/4)).
	const least, mean = 0.0001, 3.6
	root := math.Sqrt(least + d.unit())
	return 1 / (root * math.Sqrt(root) * mean)
}
