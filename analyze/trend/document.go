package trend

import (
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A document is trend.json: the trend, and views of its periods for programs that read only JSON.
type document struct {
	summary.Trend
	Weeks  map[string][]week `json:"weeks"`
	Ratios []ratio           `json:"ratios"`
	// Topics and Engagement give the latest periods of the kind that the page draws. periods.csv has them all.
	Topics     map[string][]track `json:"topics"`
	Engagement map[string][]track `json:"engagement"`
}

// A week is one search's volume from Monday to Sunday. A week with days missing has no figures here.
type week struct {
	calendar.Window
	Posts   estimate.Estimate `json:"posts"`
	Sampled bool              `json:"sampled,omitzero"`
	Share   estimate.Estimate `json:"share"`
}

// A ratio compares two searches week by week.
type ratio struct {
	Of    string  `json:"of"`
	To    string  `json:"to"`
	Weeks []point `json:"weeks"`
}

// A point is one period's figure. In format 1 it was a run's.
type point struct {
	calendar.Window
	Run string `json:"run,omitempty"`
	// Read is how many days the figure rests on, where that is not all of them.
	Read   int               `json:"days,omitzero"`
	Figure estimate.Estimate `json:"figure"`
}

// A track follows one figure of a search.
type track struct {
	Name   string  `json:"name"`
	Label  string  `json:"label"`
	Points []point `json:"points"`
	// Verdict is the direction of a finding that reaches into the last two points.
	Verdict summary.Verdict `json:"verdict"`
}

// The tracks have about mostPoints between them, and each has from fewestEach to mostEach.
const mostPoints, fewestEach, mostEach = 2000, 2, 26

func newDocument(t *summary.Trend, ratios []queries.Ratio, old *published) *document {
	d := &document{
		Trend: *t, Weeks: map[string][]week{}, Topics: map[string][]track{}, Engagement: map[string][]track{},
	}
	each := min(mostEach, max(fewestEach, mostPoints/max(1, len(t.Searches)*len(t.Tags))))
	for _, name := range t.Searches {
		d.Weeks[name] = d.weeksOf(name)
		periods := d.periodsOf(name, t.By)
		periods = periods[max(0, len(periods)-each):]
		d.Topics[name] = []track{}
		for _, tag := range t.Tags {
			topic := track{Name: tag.Name, Label: tag.Label, Points: pointsOf(periods, summary.TagShare, tag.Name)}
			d.Topics[name] = d.addTrack(d.Topics[name], topic, old.Topics[name], name, summary.TopicChange)
		}
		d.Engagement[name] = []track{}
		for _, metric := range new(summary.Engagement).Metrics() {
			median := track{Name: metric.Name, Label: "median " + metric.Name}
			median.Points = pointsOf(periods, summary.Median, metric.Name)
			d.Engagement[name] = d.addTrack(d.Engagement[name], median, old.Engagement[name],
				name, summary.EngagementShift)
		}
	}
	for _, r := range ratios {
		weeks := []point{}
		for _, period := range d.periodsOf(r.Of, calendar.Week) {
			figure := ofWholePeriod(&period, summary.PostsRatio, r.To)
			weeks = append(weeks, point{Window: period.Window, Figure: figure})
		}
		d.Ratios = append(d.Ratios, ratio{Of: r.Of, To: r.To, Weeks: weeks})
	}
	return d
}

func (d *document) periodsOf(search string, by calendar.Unit) []summary.Period {
	return slices.DeleteFunc(slices.Clone(d.Periods[search]), func(period summary.Period) bool {
		return period.By != by
	})
}

func (d *document) weeksOf(search string) []week {
	var weeks []week
	for _, period := range d.periodsOf(search, calendar.Week) {
		posts := ofWholePeriod(&period, summary.Posts, "")
		low, high := posts.Bounds()
		share := ofWholePeriod(&period, summary.PostsShare, "")
		weeks = append(weeks, week{Window: period.Window, Posts: posts, Sampled: low < high, Share: share})
	}
	return weeks
}

func ofWholePeriod(period *summary.Period, measure summary.Measure, name string) estimate.Estimate {
	figure := find(period, measure, name)
	switch {
	case figure == nil:
		return estimate.Withhold("there is no other search to compare with")
	case !period.Whole() || figure.Short > 0:
		return estimate.Withhold("not every day of the week is covered")
	}
	return figure.Estimate
}

func pointsOf(periods []summary.Period, measure summary.Measure, name string) []point {
	var points []point
	for _, period := range periods {
		figure := find(&period, measure, name)
		if figure != nil {
			read := (period.Read - figure.Short) % period.Days()
			points = append(points, point{Window: period.Window, Read: read, Figure: figure.Estimate})
		}
	}
	return points
}

// addTrack adds a track that has points. Those that format 1 published for runs stay, up to the first period.
func (d *document) addTrack(tracks []track, t track, old []track, search string, kind summary.Kind) []track {
	t.Verdict = d.verdict(t, search, kind)
	at := slices.IndexFunc(old, func(before track) bool { return before.Name == t.Name })
	if at >= 0 {
		ofRuns := slices.DeleteFunc(slices.Clone(old[at].Points), func(p point) bool {
			return p.Run == "" || len(t.Points) > 0 && p.To > t.Points[0].From
		})
		t.Points = append(ofRuns, t.Points...)
	}
	if len(t.Points) == 0 {
		return tracks
	}
	return append(tracks, t)
}

func (d *document) verdict(t track, search string, kind summary.Kind) summary.Verdict {
	if len(t.Points) < 2 {
		return summary.TooLittle
	}
	verdict := summary.Unclear
	reached := t.Points[len(t.Points)-2].From
	for _, f := range d.Findings {
		if f.Search == search && f.Kind == kind && f.Name == t.Name && f.To > reached {
			verdict = f.Direction
			reached = f.To
		}
	}
	return verdict
}
