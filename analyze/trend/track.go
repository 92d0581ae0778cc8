package trend

import (
	"cmp"
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

// A Point is a figure for some days.
type Point struct {
	calendar.Window
	Run    string            `json:"run,omitempty"`
	Figure estimate.Estimate `json:"figure"`
}

// A Track is one figure of a search's Latest sample, run by run.
type Track struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// InQuery is set for a tag that the query's own words would get.
	InQuery bool    `json:"in_query,omitzero"`
	Points  []Point `json:"points"`
	// Verdict sets the last point against Base, the newest that shares no day with it.
	Verdict summary.Verdict `json:"verdict"`
	Base    *Point          `json:"base,omitzero"`
}

// Last is the newest point. Every track has one.
func (t Track) Last() Point { return t.Points[len(t.Points)-1] }

func topicTracks(passes []pass, tags []summary.Tag) []Track {
	tracks := []Track{}
	for _, tag := range tags {
		track := Track{Name: tag.Name, Label: tag.Label, InQuery: slices.Contains(passes[len(passes)-1].QueryTags, tag.Name)}
		if track.follow(passes, func(p pass) (estimate.Estimate, bool) {
			name, same := nameIn(p.run, tag)
			return p.Latest.Tags[name].Estimate, same
		}) {
			tracks = append(tracks, track)
		}
	}
	return tracks
}

func engagementTracks(passes []pass) []Track {
	tracks := []Track{}
	for i, metric := range new(summary.Engagement).Metrics() {
		track := Track{Name: metric.Name, Label: "median " + metric.Name}
		if track.follow(passes, func(p pass) (estimate.Estimate, bool) { return p.Latest.Settled.Metrics()[i].P50, true }) {
			tracks = append(tracks, track)
		}
	}
	return tracks
}

// follow fills in the points and the verdict, and reports whether there is any point.
func (t *Track) follow(passes []pass, figure func(pass) (estimate.Estimate, bool)) bool {
	for _, p := range slices.Backward(passes) {
		if e, same := figure(p); same && p.Latest.Window.Days() > 0 {
			t.Points = append(t.Points, Point{p.Latest.Window, p.run.Run, e})
		}
	}
	if len(t.Points) == 0 {
		return false
	}
	// Of the runs that end on the same day, the newest stays.
	slices.SortStableFunc(t.Points, func(a, b Point) int { return cmp.Compare(a.To, b.To) })
	t.Points = slices.CompactFunc(t.Points, func(a, b Point) bool { return a.To == b.To })
	last := t.Last()
	for _, earlier := range t.Points {
		if earlier.To <= last.From && earlier.Figure.Known() {
			t.Base = &earlier
		}
	}
	switch {
	case t.Base == nil || !last.Figure.Known():
		t.Verdict = summary.TooLittle
	case last.Figure.Exceeds(t.Base.Figure):
		t.Verdict = summary.Up
	case t.Base.Figure.Exceeds(last.Figure):
		t.Verdict = summary.Down
	default:
		t.Verdict = summary.Unclear
	}
	return true
}
