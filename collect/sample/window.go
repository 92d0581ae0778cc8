package sample

import (
	"slices"

	"github.com/montanaflynn/stats"

	"xstudy/collect/store"
	"xstudy/queries"
)

const (
	// guideDays is how many days say what to expect of the next.
	guideDays = 7
	// mostHeadStart limits the days that are cut from a first guess, since slices of the wrong size cost more.
	mostHeadStart = 8
	// busyPosts make so many slices that one counted day keeps the pacer fed.
	busyPosts = 7 * slicePosts
	// MaxDaysAtOnce keeps the pacer fed at the paid rate even when a page takes several seconds.
	MaxDaysAtOnce = 48
)

// Guides is how many of a window's days, in the order of reading, must be finished before the ith is planned. The
// number grows more slowly than i, so that ever more days are read side by side. first is the posts that were expected
// of the first day.
func Guides(sample queries.Sample, first float64, i int) int {
	counted := allowance(sample.Pages).fits(first)
	if counted && first > busyPosts {
		// A guess from one hour can be a third of the truth, and slices that turn out too wide are bought twice.
		return max(min(i, 1), (i-1)/2, i-MaxDaysAtOnce)
	}
	headStart := 1
	if counted {
		// A count depends little on what was expected, and the less the more room it has.
		headStart = min(4*sample.Pages, mostHeadStart)
	}
	return max(0, (i-headStart)/2, i-MaxDaysAtOnce)
}

// Expect is how many posts to plan a day for, given the days read before it in order. first stands in for days that
// are lacking.
func Expect(first float64, guides []store.Day) float64 {
	var posts []float64
	// A busy day that was counted says more than any first guess.
	sure := false
	for _, day := range slices.Backward(guides) {
		if day.How.Whole() && len(posts) < guideDays {
			posts = append(posts, day.Posts)
			sure = sure || day.How == store.Counted && day.Posts > busyPosts
		}
	}
	if len(posts) < 3 && !sure {
		posts = append(posts, first)
	}
	// The mean keeps the cost at the allowance, but one day's burst says little of the next.
	most := 2 * median(posts)
	sum := 0.0
	for _, day := range posts {
		sum += min(day, most)
	}
	return sum / float64(len(posts))
}

// median is 0 for no values.
func median(values []float64) float64 {
	middle, err := stats.Median(values)
	if err != nil {
		return 0
	}
	return middle
}
