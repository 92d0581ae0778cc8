package figure

import (
	"math"
	"slices"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/collect/post"
)

// A side of a comparison needs this many posts and accounts, whatever min_authors allows.
const (
	fewestCompared         = 10
	fewestComparedAccounts = 5
)

// Comparisons set the likes of the posts with each tag, with media and in each language against those of the rest.
// Only traits whose share may be shown are compared, and the verdicts allow for how many were.
func (p *Posts) Comparisons() []summary.Comparison {
	found := []summary.Comparison{}
	var overall, sameAuthor []estimate.Contrast
	scores := p.scores()
	for _, trait := range []struct {
		by      summary.Trait
		measure summary.Measure
	}{{summary.ByTag, summary.TagShare}, {summary.ByMedia, mediaMeasure}, {summary.ByLanguage, summary.LanguageShare}} {
		for _, g := range p.grouped(trait.measure) {
			if p.absent(g) != "" || !p.decide(g).Shown() {
				continue
			}
			accounts := p.sides(g, scores)
			between, ok := p.betweenPosts(accounts)
			if !ok {
				continue
			}
			within, reason := p.withinAccounts(accounts)
			comparison := summary.Comparison{By: trait.by, Name: g.name, Ratio: between.Ratio(), SameAuthor: estimate.Withhold(reason)}
			if reason == "" {
				comparison.SameAuthor = within.Ratio()
			}
			if trait.by != summary.ByLanguage && reason != "" && isHabit(accounts) {
				comparison.Verdict = summary.Level
			}
			found = append(found, comparison)
			overall = append(overall, between)
			sameAuthor = append(sameAuthor, within)
		}
	}
	judge(found, overall, sameAuthor)
	return found
}

// scores gives each post ln(1 + likes), or NaN if it has no likes of its own.
func (p *Posts) scores() []float64 {
	scores := make([]float64, p.Len())
	for at := range scores {
		scores[at] = math.NaN()
		if row := p.Row(at); !row.Repost && row.Likes != post.Unknown {
			scores[at] = math.Log1p(float64(row.Likes))
		}
	}
	return scores
}

// A side is the posts on one side of a comparison: their number, their weight and their weighted scores.
type side struct {
	posts, weight, score float64
}

func (s *side) add(other side) {
	s.posts += other.posts
	s.weight += other.weight
	s.score += other.score
}

func (s side) mean() float64 { return s.score / s.weight }

// sides are one account's posts with a trait and without it.
type sides struct {
	with, without side
}

func (p *Posts) sides(g *group, scores []float64) []sides {
	accounts := make([]sides, len(p.accounts().weights))
	among := g.among()
	for at, account := range p.accounts().of {
		if math.IsNaN(scores[at]) || !holds(among, at) {
			continue
		}
		one := side{1, p.members[at].Weight, p.members[at].Weight * scores[at]}
		if g.posts.Has(at) {
			accounts[account].with.add(one)
		} else {
			accounts[account].without.add(one)
		}
	}
	return accounts
}

// enoughAccounts reports whether this many accounts may be compared and described.
func (p *Posts) enoughAccounts(accounts int) bool {
	return accounts >= fewestComparedAccounts && !p.rule.FewAccounts(accounts)
}

// betweenPosts compares the two sides' means, with errors clustered by account.
func (p *Posts) betweenPosts(accounts []sides) (estimate.Contrast, bool) {
	var with, without side
	var withSquares, withoutSquares float64
	var withAccounts, withoutAccounts int
	for account, a := range accounts {
		with.add(a.with)
		without.add(a.without)
		withSquares += a.with.weight * a.with.weight
		withoutSquares += a.without.weight * a.without.weight
		// Beside known accounts, the posts without an author may all be one person's.
		if p.accounts().isNamed[account] || p.accounts().named == 0 {
			withAccounts += int(min(1, a.with.posts))
			withoutAccounts += int(min(1, a.without.posts))
		}
	}
	if min(with.posts, without.posts) < fewestCompared || !p.enoughAccounts(min(withAccounts, withoutAccounts)) {
		return estimate.Contrast{}, false
	}
	variance := 0.0
	for _, a := range accounts {
		pull := a.with.pull(with) - a.without.pull(without)
		variance += pull * pull
	}
	effective := min(estimate.Kish(with.weight, withSquares), estimate.Kish(without.weight, withoutSquares))
	return estimate.Contrast{Difference: with.mean() - without.mean(), Variance: variance, Freedom: max(1, effective-1)}, true
}

// pull is how far one account's posts move the mean of all: the jackknife, which stays honest when the account is large.
func (s side) pull(all side) float64 {
	return (s.score - all.mean()*s.weight) / (all.weight - s.weight)
}

// withinAccounts compares each account with itself, where it posted both kinds. Otherwise it gives the reason.
func (p *Posts) withinAccounts(accounts []sides) (contrast estimate.Contrast, reason string) {
	if p.accounts().named == 0 {
		return contrast, estimate.NotInData
	}
	// An account counts for no more than one with five posts of each kind, so that one busy account cannot decide.
	const heaviest = 2.5
	var all side
	var differences []side
	var squares float64
	for _, a := range accounts {
		if a.with.posts > 0 && a.without.posts > 0 {
			weight := min(heaviest, a.with.posts*a.without.posts/(a.with.posts+a.without.posts))
			differences = append(differences, side{1, weight, weight * (a.with.mean() - a.without.mean())})
			all.add(differences[len(differences)-1])
			squares += weight * weight
		}
	}
	if !p.enoughAccounts(len(differences)) {
		return contrast, estimate.FewAuthors
	}
	for _, difference := range differences {
		contrast.Variance += difference.pull(all) * difference.pull(all)
	}
	contrast.Difference = all.mean()
	contrast.Freedom = max(1, estimate.Kish(all.weight, squares)-1)
	return contrast, ""
}

// isHabit reports whether most posts with a trait come from accounts that posted more than once, always with it.
// The trait then marks a sort of account, and says nothing about a post.
func isHabit(accounts []sides) bool {
	var habitual, all float64
	for _, a := range accounts {
		all += a.with.posts
		if a.with.posts > 1 && a.without.posts == 0 {
			habitual += a.with.posts
		}
	}
	return 2*habitual > all
}

func judge(comparisons []summary.Comparison, overall, sameAuthor []estimate.Contrast) {
	ratioVerdicts := leans(overall)
	sameAuthorVerdicts := leans(sameAuthor)
	for i := range comparisons {
		c := &comparisons[i]
		c.RatioVerdict = ratioVerdicts[i]
		c.SameAuthorVerdict = sameAuthorVerdicts[i]
		// Checking a difference that already stands is one test, not one among many.
		if c.RatioVerdict != summary.Level {
			c.SameAuthorVerdict = leanOf(c.SameAuthor)
		}
		if c.Verdict == "" && !explainedByAccounts(c) {
			c.Verdict = c.RatioVerdict
		} else {
			c.Verdict = summary.Level
		}
	}
}

// explainedByAccounts reports whether the same-author check fails to bear a difference out, although it could have.
func explainedByAccounts(c *summary.Comparison) bool {
	low, high := c.SameAuthor.Bounds()
	rulesOut := c.Ratio.Value < low || c.Ratio.Value > high
	return c.SameAuthor.Known() && c.SameAuthorVerdict != c.RatioVerdict && rulesOut
}

// leans judges some contrasts together, with Holm's correction. A zero Contrast is one that could not be made.
func leans(contrasts []estimate.Contrast) []summary.Lean {
	var chances []float64
	var tested []int
	for i, contrast := range contrasts {
		if contrast.Freedom > 0 {
			chances = append(chances, contrast.Chance())
			tested = append(tested, i)
		}
	}
	verdicts := slices.Repeat([]summary.Lean{summary.Level}, len(contrasts))
	for i, stands := range estimate.Holm(chances, 1-estimate.Confidence) {
		if stands {
			verdicts[tested[i]] = leanOf(contrasts[tested[i]].Ratio())
		}
	}
	return verdicts
}
