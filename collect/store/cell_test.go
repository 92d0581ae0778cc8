package store_test

import (
	"encoding/json/v2"
	"math"
	"strings"
	"testing"

	"xstudy/collect/store"
)

func sampledDay(t *testing.T, design string) *store.Day {
	t.Helper()
	var day store.Day
	if err := json.Unmarshal([]byte(`{"date":"1970-01-02","how":"sampled",`+design+`}`), &day); err != nil {
		t.Fatal(err)
	}
	return &day
}

func TestCellsAreStoredAsOneLine(t *testing.T) {
	const line = `"cells":"7200+600*4.5 3900+300*4.5 >3600+30*22.5"`
	day := sampledDay(t, line)
	stored, err := json.Marshal(day)
	if err != nil || !strings.Contains(string(stored), line) {
		t.Errorf("stored %s, %v", stored, err)
	}
	for second, want := range map[int64][2]float64{7200: {0, 4.5}, 7800: {0, 0}, 4199: {1, 4.5}, 3629: {2, 22.5}, 3630: {0, 0}} {
		cell, weight := day.Locate(86400 + second)
		if [2]float64{float64(cell), weight} != want {
			t.Errorf("second %d is in cell %d with weight %v, want %v", second, cell, weight, want)
		}
	}
	for _, bad := range []string{"5", ">0+1*2", "0+1*2 >>0+1*4", "0+1*0.5", "0+1*NaN", "86400+1*2", "-1+1*2"} {
		if new(store.Cells).UnmarshalText([]byte(bad)) == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestVarianceByHand(t *testing.T) {
	for name, c := range map[string]struct {
		design string
		sums   []float64
		want   float64
	}{
		// 5 × 4 × (8² + 6² + 2²) / 2, with the last cell's sum left out.
		"cells": {`"cells":"200+9*5 100+9*5 0+9*5"`, []float64{2, 8}, 1040},
		// 5 × 4 × 9, as for posts at random times.
		"cells that agree": {`"cells":"200+9*5 100+9*5 0+9*5"`, []float64{3, 3, 3}, 180},
		// The first cell is 20 + 3 × (1 + 5) = 38, so 2 × 1 × 36² between cells, and 2 × (3 × 2 × 4²) within.
		"a crowded cell": {`"cells":"200+9*2 >150+9*6 >120+9*6 0+9*2"`, []float64{20, 1, 5, 2}, 2*36*36 + 2*3*2*16},
		// The halves are 200 and 80: (0.9 + 0.75) × 120² / 2.
		"probes": {`"probes":[{"weight":10},{"weight":4}]`, []float64{20, 20}, 11880},
		// 0.9 × (200 / 2)².
		"one probe": {`"probes":[{"weight":10}]`, []float64{20}, 9000},
	} {
		if got := sampledDay(t, c.design).Variance(c.sums); math.Abs(got-c.want) > 1e-6 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
