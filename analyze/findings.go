package analyze

import (
	"xstudy/analyze/finding"
	"xstudy/analyze/summary"
)

// isLong reports whether the search has enough days for something to change within them.
func (s *search) isLong() bool { return s.latest != nil && len(s.latest.stored.Days) > summary.Week }

// estimatePeriods may run while the run's other figures are estimated.
func (a *analysis) estimatePeriods() {
	for _, search := range a.searches {
		if search.isLong() {
			search.periods = search.latest.weighed.Periods()
		}
	}
}

// findings say what changed within the run's own days, and then what holds for the run as a whole.
func (a *analysis) findings(s *summary.Summary) ([]summary.Finding, error) {
	findings := finding.OfRun(s)
	for _, search := range a.searches {
		if !search.isLong() {
			continue
		}
		posts := search.latest.weighed
		overTime, err := finding.OverTime(finding.Search{
			Name:       search.name,
			Days:       s.Searches[search.name].Latest.Days,
			Periods:    search.periods,
			MinAuthors: a.study.MinAuthors,
			Evidence:   finding.Examine(posts, a.study.MinAuthors),
		}, s.Method.Tags, s.Method.Events)
		if err != nil {
			return nil, err
		}
		findings = append(findings, overTime...)
	}
	finding.Sort(findings)
	return findings, nil
}
