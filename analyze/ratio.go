package analyze

import (
	"xstudy/analyze/estimate"
	"xstudy/analyze/figure"
	"xstudy/analyze/summary"
)

func (a *analysis) ratios() []summary.Ratio {
	const noLatest = "one of the searches has no Latest sample in this run"
	ratios := []summary.Ratio{}
	for _, wanted := range a.study.Ratios {
		ratio := summary.Ratio{Ratio: estimate.Withhold(noLatest), SpanRatio: summary.Number{Withheld: noLatest}}
		of, to := a.search(wanted.Of), a.search(wanted.To)
		if of != nil && of.latest != nil && to != nil && to.latest != nil {
			ratio = figure.Ratio(of.latest.weighed, to.latest.weighed)
		}
		ratio.Of = wanted.Of
		ratio.To = wanted.To
		ratios = append(ratios, ratio)
	}
	return ratios
}

// shareVolume gives each search that has a Latest sample its part of their summed volume.
func (a *analysis) shareVolume(s *summary.Summary) {
	var names []string
	var posts []*figure.Posts
	for _, search := range a.searches {
		if search.latest != nil {
			names = append(names, search.name)
			posts = append(posts, search.latest.weighed)
		}
	}
	if len(posts) < 2 {
		return
	}
	for i, share := range figure.VolumeShares(posts) {
		s.Searches[names[i]].VolumeShare = share
	}
}
