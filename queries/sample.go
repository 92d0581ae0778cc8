package queries

import (
	"fmt"
	"time"

	"xstudy/queries/calendar"
	"xstudy/queries/usage"
)

// A Kind says how the service chooses a sample's posts.
type Kind string

// The kinds of sample.
const (
	Latest   Kind = "latest"
	Top      Kind = "top"
	Timeline Kind = "timeline"
)

// A Sample is one stream of pages. Two equal samples ask for the same work.
type Sample struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// Query is a search's text, or a timeline's handle.
	Query string `json:"query"`
	// Pages caps a Latest or Top chain; in a Latest window it is the allowance for each day.
	Pages int `json:"pages,omitzero"`
	// Posts is how many posts a timeline is read for.
	Posts       int             `json:"posts,omitzero"`
	Window      calendar.Window `json:"window,omitzero"`
	SettleHours int             `json:"settle_hours,omitzero"`
}

// ByDay reports whether the sample is read day by day rather than as one chain.
func (s Sample) ByDay() bool { return s.Kind == Latest && s.Window != calendar.Window{} }

// SampleName names the search's Latest or Top sample.
func (s Search) SampleName(kind Kind) string { return s.Name + "." + string(kind) }

// SampleName names the organization's timeline.
func (o Organization) SampleName() string { return "@" + o.Handle }

// Windowed reports whether the search is read over whole days.
func (s Search) Windowed() bool { return s.Days > 0 || s.Since != 0 }

// Samples lists what the study asks for at a given time. Windows end at asOf unless that is 0.
func (s *Study) Samples(now time.Time, asOf calendar.Day) ([]Sample, error) {
	if asOf > calendar.DayOf(now.Unix()) {
		return nil, &usage.Error{
			Problem: fmt.Sprintf("--as-of %s is in the future", asOf),
			Mend:    "give today's UTC date or an earlier one",
		}
	}
	var samples []Sample
	for _, search := range s.Searches {
		latest := Sample{Name: search.SampleName(Latest), Kind: Latest, Query: search.Query, Pages: search.LatestPages}
		if search.Windowed() {
			latest.Window = search.window(now, asOf)
			latest.Pages = search.PagesPerDay
			latest.SettleHours = search.SettleHours
			err := search.checkWindow(latest.Window, now)
			if err != nil {
				return nil, err
			}
		}
		if latest.Pages > 0 {
			samples = append(samples, latest)
		}
		if search.TopPages > 0 {
			top := latest
			top.Name = search.SampleName(Top)
			top.Kind = Top
			top.Pages = search.TopPages
			samples = append(samples, top)
		}
	}
	for _, org := range s.Organizations {
		samples = append(samples, Sample{Name: org.SampleName(), Kind: Timeline, Query: org.Handle, Posts: org.Posts})
	}
	return samples, nil
}

func (s Search) window(now time.Time, asOf calendar.Day) calendar.Window {
	var end calendar.Day
	switch {
	case asOf != 0:
		end = asOf
	case s.Until != 0 && s.Until <= calendar.DayOf(now.Unix()):
		end = s.Until
	default:
		end = calendar.DayOf(now.Add(-time.Duration(s.SettleHours) * time.Hour).Unix())
	}
	if s.Until != 0 {
		end = min(end, s.Until)
	}
	if s.Since != 0 {
		return calendar.Window{From: s.Since, To: end}
	}
	return calendar.Window{From: end - calendar.Day(s.Days), To: end}
}

func (s Search) checkWindow(window calendar.Window, now time.Time) error {
	switch {
	case window.Days() <= 0:
		return &usage.Error{
			Problem: fmt.Sprintf("search %q has no whole, settled day yet: its window starts on %s", s.Name, s.Since),
			Mend:    "move since back, or run the study later",
		}
	case window.Days() > MaxDays:
		return &usage.Error{
			Problem: fmt.Sprintf("search %q has a window of more than %d days", s.Name, MaxDays),
			Mend:    "move since forward, or add until",
		}
	}
	return s.checkReach(window, now)
}
