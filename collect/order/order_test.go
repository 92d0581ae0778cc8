package order

import (
	"strings"
	"testing"
)

func TestNewestFirst(t *testing.T) {
	for name, c := range map[string]struct {
		hours []float64
		want  string
	}{
		"no posts":            {nil, ""},
		"in order, with ties": {[]float64{90, 80, 80, 70}, "++++"},
		"an old post inside":  {[]float64{90, 80, 5, 70, 60}, "++-++"},
		"an old post first":   {[]float64{5, 90, 80}, "-++"},
		"last but one":        {[]float64{90, 80, 5, 70}, "++-+"},
		"a new post late":     {[]float64{90, 80, 70, 99, 60}, "+++-+"},
		"within the hour":     {[]float64{90, 80, 80.9, 79.5, 80.2, 70}, "++++++"},
		"just past the hour":  {[]float64{90, 80.5, 80.2, 80, 81.1, 70}, "++++-+"},
	} {
		times := make([]int64, len(c.hours))
		for i, hour := range c.hours {
			times[i] = 1_700_000_000 + int64(hour*3600)
		}
		var got strings.Builder
		for _, kept := range NewestFirst(times) {
			got.WriteString(map[bool]string{true: "+", false: "-"}[kept])
		}
		if got.String() != c.want {
			t.Errorf("%s: got %s, want %s", name, &got, c.want)
		}
	}
}
