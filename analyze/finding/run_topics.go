package finding

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
)

// A topic is a tag with its share of one search.
type topic struct {
	summary.Tag
	Share      summary.Share
	PerAccount estimate.Estimate
}

// commonTopics is all that the wording of a search's most common topics may draw on.
type commonTopics struct {
	Search string
	// Leaders cannot be told apart. Next is set where one leads alone.
	Leaders []topic
	Next    *topic
	// Alone is set where no other topic has a share, Hidden where some are withheld, and InQuery where some are left
	// out because the query itself asks for them.
	Alone, Hidden, InQuery bool
	// PerAccountLeader is set where another topic leads once each account counts once, and PerAccountDiffers where the
	// first leader's share is then far from what it was.
	PerAccountLeader  *topic
	PerAccountDiffers bool
}

func (r *runFinder) topics(search runSearch) {
	const mostLeaders = 4
	told := commonTopics{Search: search.Name}
	var contenders []topic
	for _, tag := range r.Method.Tags {
		share := search.Tags[tag.Name]
		switch {
		case slices.Contains(search.QueryTags, tag.Name):
			told.InQuery = true
		case !share.Known():
			told.Hidden = true
		case share.Value > 0:
			contenders = append(contenders, topic{tag, share, search.PerAccount.Tags[tag.Name].Estimate})
		}
	}
	if len(contenders) == 0 {
		return
	}
	slices.SortStableFunc(contenders, func(a, b topic) int { return cmp.Compare(b.Share.Value, a.Share.Value) })
	first := contenders[0]
	for _, t := range contenders {
		if !first.Share.Exceeds(t.Share.Estimate) {
			told.Leaders = append(told.Leaders, t)
		}
	}
	told.Alone = len(contenders) == 1
	if len(told.Leaders) == 1 && !told.Alone {
		told.Next = &contenders[1]
	}
	byAccount := slices.MaxFunc(contenders, func(a, b topic) int { return cmp.Compare(a.PerAccount.Value, b.PerAccount.Value) })
	if byAccount.PerAccount.Exceeds(first.PerAccount) {
		told.PerAccountLeader = &byAccount
	}
	told.PerAccountDiffers = differs(first.Share.Estimate, first.PerAccount, 0.05)

	rank := rankTopics * search.weight
	if len(told.Leaders) > mostLeaders {
		r.add(summary.CommonTopics, search, "", rank*minor, wordRun("no topic", told))
		return
	}
	r.add(summary.CommonTopics, search, first.Name, rank, wordRun("topics", told))
}

// differs reports whether two versions of a figure would make different headlines: one is at least a third more than
// the other, and more by at least a given amount.
func differs(a, b estimate.Estimate, least float64) bool {
	low, high := min(a.Value, b.Value), max(a.Value, b.Value)
	return a.Known() && b.Known() && 3*high >= 4*low && high-low >= least
}

// concentration tells where a few accounts, copies or off-topic posts make up much of a search.
func (r *runFinder) concentration(search runSearch) {
	const (
		notable = 0.2
		// With fewer accounts than this, ten of them are a large part by themselves.
		fewestAccounts = 100
	)
	if search.Latest == nil {
		return
	}
	large := func(key string) *summary.Share {
		if share := search.Makeup[key]; share.Known() && share.Value >= notable {
			return &share
		}
		return nil
	}
	told := struct {
		runSearch
		TopAccounts, Copies, OffTopic *summary.Share
		LikesDiffer                   bool
	}{runSearch: search, Copies: large(summary.MakeupCopies), OffTopic: large(summary.MakeupOffTopic)}
	if search.Authors.Value >= fewestAccounts {
		told.TopAccounts = large(summary.MakeupTopAccounts)
	}
	told.LikesDiffer = differs(search.Latest.Likes.P50, search.PerAccount.Likes, 3)

	rank := rankConcentration * search.weight
	if told.TopAccounts != nil || told.Copies != nil || told.OffTopic != nil {
		r.add(summary.Concentration, search, "", rank, wordRun("makeup", told))
	}
	if !told.LikesDiffer {
		rank *= minor
	}
	if search.Latest.Likes.P50.Known() {
		r.add(summary.TypicalPost, search, "likes", rank, wordRun("likes", told))
	}
}

// comparisons tells of the two traits that go with the largest difference in likes.
func (r *runFinder) comparisons(search runSearch) {
	const mostTold = 2
	standing := slices.DeleteFunc(slices.Clone(search.Comparisons), func(c summary.Comparison) bool {
		return c.RatioVerdict == summary.Level || slices.Contains(search.QueryTags, c.Name) && c.By == summary.ByTag
	})
	size := func(c summary.Comparison) float64 { return math.Abs(math.Log(c.Ratio.Value)) }
	slices.SortStableFunc(standing, func(a, b summary.Comparison) int { return cmp.Compare(size(b), size(a)) })
	rank := rankComparison * search.weight
	for _, c := range standing[:min(len(standing), mostTold)] {
		r.add(summary.Compared, search, c.Name, rank, Comparison(search.Name, c, r.Method.Tags))
		r.found[len(r.found)-1].ID = strings.Join([]string{string(summary.Compared), search.Name, string(c.By), c.Name}, ":")
		rank *= further
	}
}

// Comparison says in plain sentences what goes with more or fewer likes, and whether that holds for the same author.
func Comparison(search string, c summary.Comparison, tags []summary.Tag) string {
	told := struct {
		summary.Comparison
		Search, Label string
		// Confirmed is set where the same account's posts differ the same way, and Reversed where they differ the other.
		Confirmed, Reversed bool
	}{Comparison: c, Search: search}
	if at := slices.IndexFunc(tags, func(tag summary.Tag) bool { return tag.Name == c.Name }); at >= 0 {
		told.Label = tags[at].Label
	}
	if c.SameAuthorVerdict != summary.Level {
		told.Confirmed = c.SameAuthorVerdict == c.RatioVerdict
		told.Reversed = !told.Confirmed
	}
	return wordRun("comparison", told)
}
