package analyze

import (
	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/queries"
)

const noCommonTime = "the searches cover no common time"

func (a *analysis) ratio(wanted queries.Ratio, searches map[string]*summary.Search) summary.Ratio {
	ratio := summary.Ratio{Of: wanted.Of, To: wanted.To, SpanRatio: summary.Number{Withheld: "one of the searches has no rate over its span"}}
	of, to := a.flows[wanted.Of], a.flows[wanted.To]
	if of == nil || to == nil {
		ratio.Ratio = estimate.Withhold("one of the searches has no Latest sample in this run")
		return ratio
	}
	if x, y := searches[wanted.Of].Latest.SpanPerDay, searches[wanted.To].Latest.SpanPerDay; x.Known() && y.Known() && y.Value > 0 {
		ratio.SpanRatio = summary.NewNumber(x.Value / y.Value)
	}
	switch common := of.cover.and(to.cover); {
	case common.length() > 0:
		ratio.Ratio = estimate.Ratio(common.series(of.population), common.series(to.population))
		ratio.Window, ratio.Days = common.window(), estimate.Round(of.blur(to.blur(common.length())))
	case len(of.members) == 0 || len(to.members) == 0:
		ratio.Ratio = estimate.Withhold("one of the searches has no posts")
	default:
		ratio.Ratio = estimate.Withhold(noCommonTime)
	}
	return ratio
}

// shareVolume gives each search its part of the searches' summed volume, over the time that they all cover.
func (a *analysis) shareVolume(s *summary.Summary) {
	var names []string
	var common cover
	for _, name := range s.Method.Searches {
		s.Searches[name].VolumeShare = estimate.Withhold("it needs two searches with Latest samples")
		if f := a.flows[name]; f != nil {
			if names = append(names, name); len(names) == 1 {
				common = f.cover
			}
			common = common.and(f.cover)
		}
	}
	if len(names) < 2 {
		return
	}
	var all []estimate.Series
	for _, name := range names {
		if s.Searches[name].VolumeShare = estimate.Withhold(noCommonTime); common.length() > 0 {
			all = append(all, common.series(a.flows[name].population))
		}
	}
	for i := range all {
		s.Searches[names[i]].VolumeShare = estimate.Part(all, i)
	}
}
