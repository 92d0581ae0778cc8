package phrases

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
)

const (
	minRisingAuthors = 3
	// leastSurprise is passed by chance by one phrase in a hundred.
	leastSurprise = 5.4
	// shortList is the length to which phrases that are not clear may fill a list.
	shortList = 5
	// minEarlierAuthors is how many earlier authors a language needs to be compared with itself.
	minEarlierAuthors = 20
	// mostAlike is how many phrases of the same authors are listed, so that one copied text cannot fill the list.
	mostAlike = 3
)

// A Rise is a phrase that more authors use than did before.
type Rise struct {
	Phrase
	// Share and Before are the shares of authors who used it, among those who write in its languages.
	Share  float64 `json:"share"`
	Before float64 `json:"before"`
	// Score is the z-score of the rise in log-odds.
	Score float64 `json:"score"`
	// Clear is set where chance would seldom give such a rise to any of the phrases that were tried.
	Clear bool `json:"clear"`
	// Language is the language of all its authors, or empty if they have several.
	Language string `json:"language,omitzero"`

	users []int
	// surprise is the likelihood-ratio statistic of the two shares.
	surprise float64
	// repeats is set where a phrase of the same authors ranks higher.
	repeats bool
}

func (r Rise) tier() int {
	switch {
	case !r.Clear:
		return 2
	case r.repeats:
		return 1
	}
	return 0
}

// Rising returns up to limit phrases that set the texts apart from earlier ones, clearest first. It ranks by log-odds
// with an informative prior (Monroe, Colaresi and Quinn, 2008), counting each author once in each period.
func Rising(ctx context.Context, texts, earlier []Text, searches []string, limit int) ([]Rise, error) {
	now := byAuthor(texts)
	before := byAuthor(earlier)
	searched := searchWords(searches)
	candidates, err := nominateNouns(ctx, now, searched)
	if err != nil {
		return nil, err
	}
	candidates = append(candidates, nominateRepeats(now, func(Text) bool { return true }, func(repeat string) []string {
		return slices.DeleteFunc(pieces(repeat), searched.hasAllOf)
	})...)
	candidates, err = withUsers(distinct(candidates), now)
	if err != nil {
		return nil, err
	}
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return len(c.users) < minRisingAuthors })
	candidates = withoutFragments(candidates)
	past, err := withUsers(candidates, before)
	if err != nil {
		return nil, err
	}
	// The score ranks well, but its prior makes it no test. Among this many phrases, chance seldom passes this bar.
	clearSurprise := 5 + 2*math.Log(float64(len(candidates)))
	var rises []Rise
	for i, c := range candidates {
		rise := compare(c, past[i].users, now, before)
		rise.Clear = rise.surprise >= clearSurprise
		if rise.Share > rise.Before && rise.surprise >= leastSurprise {
			rises = append(rises, rise)
		}
	}
	slices.SortFunc(rises, ClearestFirst)
	return varied(rises, limit), nil
}

// ClearestFirst orders the clear rises before the others, and each kind by score.
func ClearestFirst(a, b Rise) int {
	switch {
	case a.Clear && !b.Clear:
		return -1
	case b.Clear && !a.Clear:
		return 1
	}
	return cmp.Or(cmp.Compare(b.Score, a.Score), len(b.Words)-len(a.Words), strings.Compare(a.Words, b.Words))
}

// compare sets a phrase against the authors who write in the languages that it is used in. Otherwise a day with more
// Japanese posts would list the commonest words of Japanese.
func compare(c candidate, pastUsers []int, now, before []author) Rise {
	languages := map[string]bool{}
	for _, user := range c.users {
		languages[now[user].language] = true
	}
	rise := Rise{Phrase: Phrase{c.words, len(c.users)}, users: c.users}
	if len(languages) == 1 {
		rise.Language = now[c.users[0]].language
	}
	for _, user := range pastUsers {
		languages[before[user].language] = true
	}
	among := writingIn(languages, now)
	amongBefore := writingIn(languages, before)
	if amongBefore < minEarlierAuthors {
		among = len(now)
		amongBefore = len(before)
	}
	rise.Share = float64(len(c.users)) / float64(among)
	rise.Before = float64(len(pastUsers)) / float64(max(1, amongBefore))
	rise.Score = score(len(c.users), among, len(pastUsers), amongBefore)
	rise.surprise = 2 * (logLikelihood(len(c.users), among) + logLikelihood(len(pastUsers), amongBefore) -
		logLikelihood(len(c.users)+len(pastUsers), among+amongBefore))
	return rise
}

// logLikelihood is that of users among all authors, at their own share.
func logLikelihood(users, all int) float64 {
	if users == 0 || users == all {
		return 0
	}
	share := float64(users) / float64(all)
	return float64(users)*math.Log(share) + float64(all-users)*math.Log(1-share)
}

func writingIn(languages map[string]bool, authors []author) int {
	count := 0
	for _, a := range authors {
		if languages[a.language] {
			count++
		}
	}
	return count
}

// score is the z-score of the difference in log-odds between users of all authors now, and the same before.
// The prior is the two periods together, and half an author more on each side so that no count is zero.
func score(users, all, usersBefore, allBefore int) float64 {
	priorUsers := float64(users+usersBefore) + 0.5
	priorOthers := float64(all-users+allBefore-usersBefore) + 0.5
	logOdds := func(users, all int) (value, variance float64) {
		with := float64(users) + priorUsers
		without := float64(all-users) + priorOthers
		return math.Log(with / without), 1/with + 1/without
	}
	now, varianceNow := logOdds(users, all)
	before, varianceBefore := logOdds(usersBefore, allBefore)
	return (now - before) / math.Sqrt(varianceNow+varianceBefore)
}

// varied returns the first rises, less those that only restate earlier ones. More phrases of the same authors, as in a
// copied text, give way to other authors' clear ones.
func varied(rises []Rise, limit int) []Rise {
	kept := []Rise{}
	for _, rise := range rises {
		if len(kept) == limit || !rise.Clear && len(kept) >= shortList {
			break
		}
		// A listed phrase with a word or two beside it says nothing new, unless that is how it is mostly used.
		if slices.ContainsFunc(kept, func(other Rise) bool {
			return strings.Contains(rise.Words, other.Words) && 2*rise.Authors < other.Authors
		}) {
			continue
		}
		alike := 0
		for _, other := range kept {
			if mostly(shared(rise.users, other.users), max(rise.Authors, other.Authors)) {
				alike++
			}
		}
		if alike < mostAlike {
			rise.repeats = alike > 0
			kept = append(kept, rise)
		}
	}
	slices.SortStableFunc(kept, func(a, b Rise) int { return cmp.Compare(a.tier(), b.tier()) })
	return kept
}

// shared counts the members that two sorted lists have in common.
func shared(a, b []int) int {
	count := 0
	for _, member := range a {
		_, found := slices.BinarySearch(b, member)
		if found {
			count++
		}
	}
	return count
}
