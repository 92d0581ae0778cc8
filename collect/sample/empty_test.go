package sample_test

import (
	"testing"

	"xstudy/collect/sample"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

func TestWhichZerosAreFinal(t *testing.T) {
	for name, c := range map[string]struct {
		posts []float64
		// The first days are reused, and the others were bought now.
		reused      int
		earlier     float64
		emptyBefore bool
		// want has "." for a final day, "?" for a provisional one and "x" for a missing one.
		want string
	}{
		"among quiet days":           {posts: []float64{2, 0, 3, 1}, want: "...."},
		"among middling days":        {posts: []float64{8, 0, 7, 9}, want: ".?.."},
		"found so again":             {posts: []float64{8, 0, 7, 9}, emptyBefore: true, want: "...."},
		"among busy days":            {posts: []float64{40, 0, 35, 50}, emptyBefore: true, want: ".x.."},
		"one bad night":              {posts: []float64{8, 7, 9, 0}, reused: 3, earlier: 8, want: "...x"},
		"a second bad night":         {posts: []float64{8, 7, 9, 0}, reused: 3, earlier: 8, emptyBefore: true, want: "...?"},
		"a bad night, a quiet topic": {posts: []float64{2, 1, 3, 0}, reused: 3, earlier: 2, want: "...?"},
		"a bad first night":          {posts: []float64{0, 0, 0}, want: "???"},
		"a topic with no posts":      {posts: []float64{0, 0, 0}, emptyBefore: true, want: "..."},
		"before a topic's birth":     {posts: []float64{0, 0, 0, 0, 60, 70}, want: "????.."},
	} {
		days := make([]store.Day, len(c.posts))
		for i, posts := range c.posts {
			days[i] = store.Day{Date: date + calendar.Day(i), How: store.Counted, Posts: posts, EmptyBefore: c.emptyBefore}
			if i < c.reused {
				days[i].ReusedFrom = "earlier"
			}
		}
		sample.DoubtEmptyDays(days, c.earlier)
		got := ""
		for _, day := range days {
			switch {
			case day.How == store.Missing:
				got += "x"
			case day.Provisional:
				got += "?"
			default:
				got += "."
			}
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
