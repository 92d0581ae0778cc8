package analyze

import (
	"slices"

	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/queries"
)

// languageIndex is -1 where no post has the language.
func (a *analysis) languageIndex(code string) int { return slices.Index(a.table.Languages, code) }

func hasLanguage(row *table.Row) bool { return row.Language != 0 }

// inLanguage is the share in the study's language, among the posts whose input gives a code, "und" included.
func (a *analysis) inLanguage(p *population) summary.Share {
	known, index := p.where(hasLanguage), a.languageIndex(a.study.Language)
	switch {
	case a.study.Language == queries.AnyLanguage:
		return summary.NoShare("the study names no language")
	case len(p.members) > 0 && len(known.members) == 0:
		return summary.NoShare(summary.NotInData)
	}
	return known.share(known.hits(func(row *table.Row) bool { return int(row.Language) == index }))
}

// A denominator is the posts that the tags of one language are counted among.
type denominator struct {
	*population
	// byTag lists the positions of each tag's posts.
	byTag [][]int32
	// absent is why no tag has a share. hidden is set where the size would reveal a handful of other-language posts.
	absent string
	hidden bool
}

func (a *analysis) denominator(p *population, language string) *denominator {
	d := &denominator{population: p, absent: p.unfit(), byTag: make([][]int32, len(a.study.Tags))}
	if language != queries.AnyLanguage && d.absent == "" {
		known, index := p.where(hasLanguage), a.languageIndex(language)
		speaks := func(row *table.Row) bool { return int(row.Language) == index }
		d.population, d.hidden = p.where(speaks), p.fewOutside(p.hits(speaks)) || known.fewOutside(known.hits(speaks))
		if len(known.members) == 0 {
			d.absent = summary.NotInData
		}
	}
	for at := range d.members {
		for tag := range d.row(at).Tags.All() {
			d.byTag[tag] = append(d.byTag[tag], int32(at))
		}
	}
	return d
}

func (d *denominator) tagShare(tag int) summary.Share {
	if d.absent != "" {
		return summary.NoShare(d.absent)
	}
	share := d.share(d.byTag[tag])
	if !d.hidden {
		return share
	}
	// Exact figures would give the denominator back, and so the withheld count of other languages.
	step := 0.01
	if len(d.members) < 100 {
		step = 0.05
	}
	return summary.Share{Estimate: share.Coarse(step)}
}

// denominators has one entry for each tag.
func (a *analysis) denominators(p *population) []*denominator {
	byLanguage := map[string]*denominator{}
	all := make([]*denominator, len(a.study.Tags))
	for i, tag := range a.study.Tags {
		if byLanguage[tag.Language] == nil {
			byLanguage[tag.Language] = a.denominator(p, tag.Language)
		}
		all[i] = byLanguage[tag.Language]
	}
	return all
}

func (a *analysis) tagShares(denominators []*denominator) map[string]summary.Share {
	shares := make(map[string]summary.Share, len(denominators))
	for i, d := range denominators {
		shares[a.study.Tags[i].Name] = d.tagShare(i)
	}
	return shares
}

// guardSubtraction withholds what would give back a withheld share of one sample: the pool's count less the other's.
// The pool's shares are the findings, so the other sample's go.
func guardSubtraction(pool map[string]summary.Share, latest, top *summary.Sample) {
	hides := func(s summary.Share) bool {
		return !s.Known() && s.Withheld != summary.NoPosts && s.Withheld != summary.NotInData
	}
	for name, pooled := range pool {
		if !pooled.Known() {
			continue
		}
		for _, pair := range [][2]*summary.Sample{{latest, top}, {top, latest}} {
			if hides(pair[0].Tags[name]) && pair[1].Tags[name].Known() {
				pair[1].Tags[name] = summary.NoShare("it would reveal a withheld figure by subtraction")
			}
		}
	}
}
