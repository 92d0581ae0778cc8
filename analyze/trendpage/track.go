package trendpage

import (
	"fmt"
	"slices"

	"xstudy/analyze/chart"
	"xstudy/analyze/estimate"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
)

// A track is one figure of a search, followed from period to period.
type track struct {
	search  *search
	measure summary.Measure
	name    string
	// figures has one for each of the search's periods, which is nil where the period lacks it.
	figures []*summary.Figure
}

// tracks follows every figure of a measure, in the order in which they first appear.
func (s *search) tracks(measure summary.Measure) []*track {
	var all []*track
	byName := map[string]*track{}
	for i, period := range s.periods {
		for j := range period.Figures {
			figure := &period.Figures[j]
			if figure.Measure != measure {
				continue
			}
			if byName[figure.Name] == nil {
				byName[figure.Name] = s.emptyTrack(measure, figure.Name)
				all = append(all, byName[figure.Name])
			}
			byName[figure.Name].figures[i] = figure
		}
	}
	return all
}

func (s *search) emptyTrack(measure summary.Measure, name string) *track {
	return &track{search: s, measure: measure, name: name, figures: make([]*summary.Figure, len(s.periods))}
}

// track follows one figure.
func (s *search) track(measure summary.Measure, name string) *track {
	t := s.emptyTrack(measure, name)
	for i, period := range s.periods {
		at := slices.IndexFunc(period.Figures, func(f summary.Figure) bool {
			return f.Measure == measure && f.Name == name
		})
		if at >= 0 {
			t.figures[i] = &period.Figures[at]
		}
	}
	return t
}

// latest is the index of the period that tables give: the last, unless only the one before it is whole.
func (s *search) latest() int {
	last := len(s.periods) - 1
	if last > 0 && !s.periods[last].Whole() && s.periods[last-1].Whole() {
		return last - 1
	}
	return last
}

// periodName words a period, and says if some of its days were not read.
func periodName(period *summary.Period) string {
	if period.Whole() {
		return report.Span(period.Window)
	}
	return fmt.Sprintf("%s (%d of %d days)", report.Span(period.Window), period.Read, period.Days())
}

// at words the figure of the period with an index.
func (t *track) at(i int) report.Figure {
	value := estimate.Withhold("the period has no such figure")
	if i >= 0 && t.figures[i] != nil {
		value = t.figures[i].Estimate
	}
	switch t.measure {
	case summary.Posts, summary.TagPosts, summary.Median:
		return report.Count(value)
	case summary.PostsRatio:
		return report.Rate(value)
	}
	return report.Percent(value)
}

func (t *track) latest() report.Figure { return t.at(t.search.latest()) }

// daysBehind counts the days that the figure of the period with an index rests on. The period must have the figure.
func (t *track) daysBehind(i int) int { return t.search.periods[i].Read - t.figures[i].Short }

// surplus is a period's posts over those of its whole days. It passes 1 where partly read days add some.
func (s *search) surplus(period *summary.Period) float64 {
	whole, _ := summary.TotalOf(s.days, period.Window)
	at := slices.IndexFunc(period.Figures, func(f summary.Figure) bool { return f.Measure == summary.Posts })
	if period.Whole() || at < 0 || whole.Value == 0 {
		return 1
	}
	return max(1, period.Figures[at].Estimate.Value/whole.Value)
}

// peak is the track's highest figure, which is 0 if it has nothing to show.
func (t *track) peak() float64 {
	peak := 0.0
	for _, figure := range t.figures {
		if figure != nil && figure.Estimate.Known() {
			peak = max(peak, figure.Estimate.Value)
		}
	}
	return peak
}

// line draws the track. Posts are drawn by the day, so that short months and missing days do not look like falls.
func (t *track) line(label string) chart.Line {
	line := chart.Line{Label: label, Marks: t.search.breaks(t.tags()...)}
	for i, period := range t.search.periods {
		figure := t.at(i)
		if !figure.Known() || t.daysBehind(i) <= 0 {
			continue
		}
		point := figure.Point(label, period.Window)
		if t.measure == summary.Posts || t.measure == summary.TagPosts {
			days := float64(t.daysBehind(i)) * t.search.surplus(period)
			point.Value /= days
			point.Low /= days
			point.High /= days
			point.Title += fmt.Sprintf(" posts, or %s a day", report.Rate(point.Value))
		}
		if t.daysBehind(i) < period.Days() {
			point.Partial = true
			point.Title += fmt.Sprintf(", on %d of %d days", t.daysBehind(i), period.Days())
		}
		line.Points = append(line.Points, point)
	}
	return line
}

// tags names the tags whose keywords the figure rests on.
func (t *track) tags() []string {
	switch t.measure {
	case summary.TagPosts, summary.TagShare:
		return []string{t.name}
	case summary.GroupShare:
		return t.search.view.members(t.search.view.tag(t.name).Group)
	}
	return nil
}

// panel draws the track small, with its latest figure.
func (t *track) panel(label string) chart.Panel {
	panel := chart.Panel{Line: t.line(label), Unit: chart.Share, Note: t.latest().Full()}
	if t.measure == summary.Median || t.measure == summary.PostsRatio {
		panel.Unit = chart.Number
	}
	return panel
}

// breaks marks the days across which the search's figures, or those that rest on some tags, cannot be compared.
func (s *search) breaks(tags ...string) []chart.Mark {
	var marks []chart.Mark
	for _, b := range s.view.Breaks {
		if (b.Search == "" || b.Search == s.Name) && (b.Tag == "" || slices.Contains(tags, b.Tag)) {
			title := report.Date(b.Date) + ": " + string(b.Cause)
			marks = append(marks, chart.Mark{Kind: chart.Break, Day: b.Date, Title: title})
		}
	}
	return marks
}
