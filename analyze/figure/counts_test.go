package figure

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestTallyingSortsAsComparingDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var counts []float64
		for _, count := range rapid.SliceOfN(rapid.Int64Min(0), 1, 60).Draw(t, "counts") {
			counts = append(counts, float64(count))
		}
		want := slices.Sorted(slices.Values(counts))
		sortCounts(counts)
		if !slices.Equal(counts, want) {
			t.Errorf("got %v, want %v", counts, want)
		}
	})
}
