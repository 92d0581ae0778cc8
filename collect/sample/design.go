package sample

import (
	"math"

	"xstudy/queries"
)

const (
	// slicePosts is about how many posts one request's time bounds span on a counted day.
	slicePosts = 70
	// widePosts is how many they may turn out to show before the service is likely to have dropped some. A span that
	// has lost a third of its posts must still show more.
	widePosts = 160
	// followOneIn is how often a sampled cell's short page is followed to see whether it really was the last. What
	// is found there stands for the cells that were not followed too.
	followOneIn = 4
	// cellOverhead is what a sampled cell is billed beyond its posts, for empty answers.
	cellOverhead = 0.4
	// cellRequests is how many requests a sampled cell takes, with those answers.
	cellRequests = 1.4
	// dispersion is how many times the variance of posts at random times a sample of ordinary real traffic has.
	dispersion = 2
)

// An allowance is a study's pages_per_day. Its amounts are in posts billed, with an empty answer as one.
type allowance int

// posts is how many posts the pages hold.
func (a allowance) posts() float64 { return float64(a * queries.PageSize) }

// price is what an ordinary day's sample should cost: its posts, and the empty answers that come with them.
func (a allowance) price() float64 { return 1.05 * a.posts() }

// ceiling is the most that any day may cost.
func (a allowance) ceiling() float64 { return (a + 4 + a/2).posts() }

// limit is what a day that turns out busy aims to stay within. The rest of the ceiling is kept for bursts.
func (a allowance) limit() float64 { return (a.posts() + a.ceiling()) / 2 }

// fits reports whether a day of this many posts is counted. Counting is worth a little more than a sample.
func (a allowance) fits(posts float64) bool { return posts <= 1.25*a.posts() }

// cellPosts is how many posts a sampled cell should hold. Small cells are the most precise for the money, and large
// ones take fewer requests, which matters more as the allowance grows.
func (a allowance) cellPosts() float64 { return min(8, 2+float64(a)/2) }

// cells is how many cells to read for a price. Four or more never divide the day into whole hours or half hours, at
// which scheduled posts come.
func (a allowance) cells(price float64) int {
	count := max(1, int(price/(a.cellPosts()+cellOverhead)))
	for count >= 4 && (count%2 == 0 || count%3 == 0) {
		count++
	}
	return count
}

// slicesFor is how many slices it takes to count this many posts.
func slicesFor(posts float64) int { return max(1, int(math.Round(posts/slicePosts))) }

// A Cost is what a sample, or one day of a window, takes.
type Cost struct {
	// Requests are about how many it makes.
	Requests int
	// Pages are those that the study asks for.
	Pages int
	// MostPosts bounds the posts billed, with an empty answer as one.
	MostPosts int
}

// StreamCost is the cost of a sample that is read as one chain.
func StreamCost(sample queries.Sample) Cost {
	perPage := queries.PageSize
	if sample.Kind == queries.Timeline {
		perPage++ // A pinned post may be billed too.
	}
	limit := pageLimit(sample)
	return Cost{Requests: fullPages(sample), Pages: fullPages(sample), MostPosts: limit*(perPage+1) + spareEmpties}
}

// DayCost is the cost of one day of a window. usual is the topic's posts a day, or 0 if that is not known.
func DayCost(sample queries.Sample, usual float64) Cost {
	a := allowance(sample.Pages)
	requests := cellRequests * float64(a.cells(a.price()))
	if usual > 0 && a.fits(usual) {
		// Each slice ends with a short page and an empty one.
		requests = max(2, usual/queries.PageSize+1.5*float64(slicesFor(usual)))
	}
	return Cost{Requests: int(math.Ceil(requests)), Pages: sample.Pages, MostPosts: int(a.ceiling())}
}

// Margin is about how far the 95% interval of a total over some days reaches to either side, as a share of it. It is 0
// where the days would be counted. If usual is 0, it is for a topic far too busy to count.
func Margin(sample queries.Sample, usual float64, days int) float64 {
	a := allowance(sample.Pages)
	seen := a.price() - cellOverhead*float64(a.cells(a.price()))
	unseen := 1.0
	if usual > 0 {
		if a.fits(usual) {
			return 0
		}
		unseen -= seen / usual
	}
	return 1.96 * math.Sqrt(dispersion*unseen/(seen*float64(days)))
}
