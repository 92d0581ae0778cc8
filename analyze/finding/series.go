package finding

import (
	"math"
	"slices"

	"github.com/montanaflynn/stats"

	"xstudy/analyze/change"
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

// A key names one figure of the periods of one unit.
type key struct {
	by      calendar.Unit
	measure summary.Measure
	name    string
}

func (k key) isMedian() bool {
	return k.measure == summary.Median || k.measure == summary.PerAccountMedian
}

// A point is a figure of a whole period.
type point struct {
	calendar.Window
	figure *summary.Figure
	posts  estimate.Total
	// absent is set for a language that the period does not list, because few accounts or none wrote in it.
	absent bool
}

// figures holds the points that may be compared, oldest first. keys are in the order of their first points.
type figures struct {
	keys   []key
	points map[key][]point
}

func indexFigures(search Search) figures {
	index := figures{points: map[key][]point{}}
	languages := languagesIn(search.Periods)
	for _, period := range search.Periods {
		if !period.Whole() {
			continue
		}
		posts, _ := summary.TotalOf(search.Days, period.Window)
		for i := range period.Figures {
			index.add(period.By, point{Window: period.Window, figure: &period.Figures[i], posts: posts})
		}
		for _, figure := range unlistedLanguages(period, languages) {
			index.add(period.By, point{Window: period.Window, figure: &figure, posts: posts, absent: true})
		}
	}
	return index
}

func (f *figures) add(by calendar.Unit, p point) {
	k := key{by, p.figure.Measure, p.figure.Name}
	low, high := p.figure.Estimate.Bounds()
	// A share withheld for its few accounts is still known to be extreme. A figure with no interval says nothing.
	hidden := !k.isMedian() && p.figure.Estimate.Withheld == estimate.FewAuthors
	if k.measure == summary.LanguageShare {
		hidden = p.absent
	}
	shown := p.figure.Estimate.Known() && !math.IsNaN(low+high)
	if p.figure.Short > 0 || !hidden && !shown || k.measure == summary.TagPosts {
		return
	}
	if f.points[k] == nil {
		f.keys = append(f.keys, k)
	}
	f.points[k] = append(f.points[k], p)
}

// within gives a figure's points that lie wholly within a window.
func (f *figures) within(k key, window calendar.Window) []point {
	return slices.DeleteFunc(slices.Clone(f.points[k]), func(p point) bool {
		return window.Intersect(p.Window) != p.Window
	})
}

func languagesIn(periods []summary.Period) []string {
	var codes []string
	for _, period := range periods {
		for _, figure := range period.Figures {
			if figure.Measure == summary.LanguageShare && !slices.Contains(codes, figure.Name) {
				codes = append(codes, figure.Name)
			}
		}
	}
	return codes
}

// unlistedLanguages gives a withheld share to each language that a period leaves out for its few accounts.
func unlistedLanguages(period summary.Period, codes []string) []summary.Figure {
	codes = slices.Clone(codes)
	var listed summary.Figure
	for _, figure := range period.Figures {
		if figure.Measure == summary.LanguageShare {
			codes = slices.DeleteFunc(codes, func(code string) bool { return code == figure.Name })
			listed = figure
		}
	}
	if listed.Measure == "" {
		return nil
	}
	unlisted := make([]summary.Figure, len(codes))
	for i, code := range codes {
		unlisted[i] = listed
		unlisted[i].Name = code
		unlisted[i].Estimate = estimate.Withhold(estimate.FewAuthors)
	}
	return unlisted
}

// shares gives the points' shares, with a stand-in for each that is withheld.
func (f finder) shares(points []point) []change.Share {
	shares := make([]change.Share, len(points))
	for i, p := range points {
		shares[i] = change.Share{Seen: p.posts.Seen, Hidden: true, Absent: p.absent}
		if !p.figure.Estimate.Known() {
			continue
		}
		shares[i].Hidden = false
		shares[i].Value = p.figure.Estimate.Value
		shares[i].Size = p.figure.Size
		if p.figure.Size == 0 {
			shares[i].Size = change.SizeOf(p.figure.Estimate)
		}
	}
	change.FillHidden(shares, f.MinAuthors)
	return shares
}

// A pooled figure stands for several periods.
type pooled struct {
	estimate.Estimate
	// Rough is set where some of the periods' shares are withheld, and stand-ins were used for them.
	Rough bool
}

// pool combines a figure over the whole periods within a window. It uses published figures alone, so it reveals
// nothing more. Shares are weighted by their periods' posts, and of medians the middle one is taken.
func (f finder) pool(k key, window calendar.Window) pooled {
	return f.poolPoints(k, f.figures.within(k, window))
}

func (f finder) poolPoints(k key, points []point) pooled {
	var values []float64
	for _, p := range points {
		if p.figure.Estimate.Known() {
			values = append(values, p.figure.Estimate.Value)
		}
	}
	switch {
	case len(values) == 0:
		return pooled{Estimate: estimate.Withhold(estimate.FewAuthors)}
	case len(points) == 1:
		return pooled{Estimate: points[0].figure.Estimate}
	case k.isMedian():
		middle, _ := stats.Median(values)
		return pooled{Estimate: estimate.Estimate{Value: middle}}
	}
	var posts, hits, squares float64
	for i, share := range f.shares(points) {
		if share.Size > 0 {
			weight := points[i].posts.Value
			posts += weight
			hits += weight * share.Value
			squares += weight * weight / share.Size
		}
	}
	if posts == 0 {
		return pooled{Estimate: estimate.Withhold(estimate.NoPosts)}
	}
	return pooled{estimate.Wilson(hits/posts, estimate.Kish(posts, squares)), len(values) < len(points)}
}
