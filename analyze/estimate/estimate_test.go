package estimate

import (
	"encoding/json/v2"
	"math"
	"slices"
	"testing"
)

var none = math.NaN()

func want(t *testing.T, name string, got Estimate, value, low, high, within float64) {
	t.Helper()
	near := func(a, b float64) bool { return math.Abs(a-b) <= within || math.IsNaN(a) && math.IsNaN(b) }
	if gotLow, gotHigh := got.Bounds(); !got.Known() || !near(got.Value, value) || !near(gotLow, low) || !near(gotHigh, high) {
		t.Errorf("%s: got %v (%v to %v) %s, want %v (%v to %v)", name, got.Value, gotLow, gotHigh, got.Withheld, value, low, high)
	}
}

func counted(bins ...float64) Series {
	s := Series{Bins: bins}
	s.Seen = int(s.Total())
	return s
}

// The intervals of 81/263, 0/20 and 1/29 are the worked examples of the score method in the literature.
func TestWilson(t *testing.T) {
	want(t, "81 of 263", Wilson(81.0/263, 263), 0.3080, 0.2553, 0.3662, 1e-4)
	want(t, "0 of 20", Wilson(0, 20), 0, 0, 0.1611, 1e-4)
	want(t, "1 of 29", Wilson(1.0/29, 29), 0.0345, 0.0061, 0.1718, 1e-4)
}

func TestRate(t *testing.T) {
	// The exact Poisson interval of 0 ends at -ln 0.025, and that of 10 starts at 4.795.
	want(t, "no posts", Rate(counted(0, 0, 0, 0), 4), 0, 0, 3.6889/4, 1e-4)
	if low, _ := Rate(counted(slices.Repeat([]float64{1}, 10)...), 1).Bounds(); math.Abs(low-4.795) > 1e-3 {
		t.Errorf("ten even posts start at %v", low)
	}
	// Mean 40 and variance 3,600 make φ = 90 and SE = √(90/160) = 0.75. Student's t at 3 degrees is 3.1824.
	want(t, "a burst", Rate(counted(10, 10, 10, 130), 4), 40, 40/math.Exp(3.18245*0.75), 40*math.Exp(3.18245*0.75), 0.01)
	// 100 posts seen have the exact interval 81.36 to 121.63, however many they stand for.
	sampled := Rate(Series{Bins: slices.Repeat([]float64{10}, 1000), Seen: 100}, 100)
	want(t, "a sample", sampled, 100, 81.36, 121.63, 0.01)
	want(t, "millions", Rate(counted(slices.Repeat([]float64{1e5}, 31)...), 31), 1e5, 1e5-116, 1e5+116, 1)
}

func TestRatio(t *testing.T) {
	// With 0 of 10 the exact upper bound is 1 - 0.025^(1/10) = 0.3085, or odds of 0.4461.
	want(t, "none to ten", Ratio(counted(0, 0), counted(5, 5)), 0, 0, 0.4461, 1e-4)
	// Each side has φ/total = (1,000/4/100)/500 = 0.005 and 4 degrees; t at 8 is 2.306.
	a, b := counted(80, 90, 100, 110, 120), counted(120, 110, 100, 90, 80)
	want(t, "equal", Ratio(a, b), 1, math.Exp(-0.2306), math.Exp(0.2306), 1e-4)
	want(t, "half of the total", Part([]Series{a, b}, 0), 0.5, 0.4426, 0.5574, 1e-4)
	want(t, "all of the total", Part([]Series{counted(5, 5), counted(0, 0)}, 0), 1, 0.6915, 1, 1e-4)
	if Ratio(a, counted(0, 0)).Known() {
		t.Error("a ratio to nothing has a figure")
	}
	if low, high := Ratio(counted(1e6, 1e6), counted(1, 2)).Bounds(); !(0 < low && low < 666667 && high > 666667) {
		t.Errorf("a lopsided ratio lies in %v to %v", low, high)
	}
}

func oneTo(n int) Values {
	var v Values
	for i := range n {
		v.Sorted = append(v.Sorted, float64(i+1))
	}
	return v
}

// The sign test's tables give the ranks: 2 and 9 of 10, 40 and 61 of 100.
func TestPercentile(t *testing.T) {
	want(t, "median of 10", oneTo(10).Percentile(50), 5.5, 2, 9, 0)
	want(t, "median of 100", oneTo(100).Percentile(50), 50.5, 40, 61, 0)
	want(t, "p90 of 50", oneTo(50).Percentile(90), 45.1, 41, none, 1e-9)
	want(t, "median of 10,000", oneTo(10_000).Percentile(50), 5000.5, 4902, 5099, 0)
	for percent, n := range map[float64]int{50: 9, 90: 49, 99: 499} {
		if oneTo(n).Percentile(percent).Known() || !oneTo(n+1).Percentile(percent).Known() {
			t.Errorf("p%v should need %d posts", percent, n+1)
		}
	}
	// The upper half weighs 3, so half of the weight of 200 is reached 50/3 posts into it.
	weighted := oneTo(100)
	weighted.Weights = slices.Concat(slices.Repeat([]float64{1}, 50), slices.Repeat([]float64{3}, 50))
	if got := weighted.Percentile(50); got.Value != 67 {
		t.Errorf("the weighted median is %v", got.Value)
	}
}

func TestCorrected(t *testing.T) {
	exact := func(v float64) Estimate { return New(v, v, v) }
	want(t, "only precision is in doubt", Corrected(exact(0.4), New(0.9, 0.8, 0.95), exact(0.1)), 0.42, 0.38, 0.44, 1e-6)
	want(t, "both sides are", Corrected(exact(0.5), New(0.8, 0.74, 0.86), New(0.2, 0.12, 0.28)), 0.5, 0.45, 0.55, 1e-6)
}

func TestStoredForm(t *testing.T) {
	got, err := json.Marshal([]Estimate{New(1.0/3, none, math.Inf(1)), Withhold("no posts")})
	if wanted := `[{"value":0.333333,"low":null,"high":null},{"withheld":"no posts"}]`; err != nil || string(got) != wanted {
		t.Errorf("got %s, %v", got, err)
	}
}
