package analyze

import (
	"xstudy/analyze/finding"
	"xstudy/analyze/summary"
)

// findings say what changed within the run's own days, and then what holds for the run as a whole.
func (a *analysis) findings(s *summary.Summary) ([]summary.Finding, error) {
	findings := finding.OfRun(s)
	for _, search := range a.searches {
		latest := s.Searches[search.name].Latest
		if latest == nil || len(latest.Days) <= summary.Week {
			continue
		}
		posts := search.latest.weighed
		overTime, err := finding.OverTime(finding.Search{
			Name:       search.name,
			Days:       latest.Days,
			Periods:    posts.Periods(),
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
