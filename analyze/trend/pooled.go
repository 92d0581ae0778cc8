package trend

import (
	"maps"
	"path/filepath"
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries"
)

// besideMemos returns the measurements without what the gate has kept out of a memo.
//
// A memo gives the shares of a newest-first search for Latest and Top together, and withholds Latest's own where the
// difference would describe a few people. The periods are of Latest, so their sum would give that back.
func (b *builder) besideMemos(measured map[string]*measurement) map[string]*measurement {
	measured = maps.Clone(measured)
	for _, run := range b.runs {
		if !DependsOnMemo(run.Samples) {
			continue
		}
		memo, err := summary.Load(filepath.Join(b.ws.Reports(b.name), run.ID))
		if err != nil {
			continue // Where there is no memo to read, there is nothing to subtract from.
		}
		for name, m := range measured {
			if search := memo.Searches[name]; search != nil && search.Latest != nil && search.Top != nil {
				measured[name] = m.without(search.Latest, b.study.Tags)
			}
		}
	}
	return measured
}

// DependsOnMemo reports whether the memo of a run with these samples can change what the trend may show.
func DependsOnMemo(samples []store.Outcome) bool {
	return slices.ContainsFunc(samples, func(s store.Outcome) bool { return s.Kind == queries.Top && s.Window.Days() == 0 })
}

// without copies the measurement, and in a sample's periods withholds each share whose count the sample does not give.
func (m *measurement) without(latest *summary.Latest, tags []queries.Tag) *measurement {
	hidden := func(share summary.Share) bool {
		rounded := share.Known() && share.Low != nil && share.Of == 0
		return rounded || share.Withheld == estimate.Revealing
	}
	hiddenInGroupOf := func(name string) bool {
		own := slices.IndexFunc(tags, func(tag queries.Tag) bool { return tag.Name == name })
		return slices.ContainsFunc(tags, func(tag queries.Tag) bool {
			return tag.Group == tags[own].Group && hidden(latest.Tags[tag.Name])
		})
	}
	reveals := func(f summary.Figure) bool {
		switch f.Measure {
		case summary.TagPosts, summary.TagShare, summary.PerAccountShare:
			return hidden(latest.Tags[f.Name])
		case summary.GroupShare:
			return hiddenInGroupOf(f.Name)
		case summary.LanguageShare:
			return hidden(latest.Languages[f.Name])
		case summary.Makeup:
			return hidden(latest.Makeup[f.Name])
		}
		return false
	}
	kept := *m
	kept.Periods = slices.Clone(m.Periods)
	for i, period := range kept.Periods {
		if !period.Overlaps(latest.Window) {
			continue
		}
		kept.Periods[i].Figures = slices.Clone(period.Figures)
		for j, f := range period.Figures {
			if f.Estimate.Known() && reveals(f) {
				kept.Periods[i].Figures[j].Estimate = estimate.Withhold(estimate.Revealing)
			}
		}
	}
	return &kept
}
