package queries

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"xstudy/queries/calendar"
	"xstudy/queries/usage"
)

// reachHours is how far back X is sure to apply the operators that [term.recentOnly] finds.
const reachHours = 7 * 24

// recentOnly reports whether the term works only on recent posts, so that older days would seem quieter.
func (t term) recentOnly() bool {
	name, value := t.operator()
	reposts := (name == "include" || name == "filter") && strings.EqualFold(value, "nativeretweets")
	return name == "card_name" || reposts && !t.negated()
}

// reach refuses a search that could read further back than one of its operators works.
func (r *reader) reach(v *value, s Search) {
	terms := splitQuery(s.Query)
	for _, t := range terms {
		if !t.recentOnly() {
			continue
		}
		name, _ := t.operator()
		// Where the operator picks posts, the newest pages simply end with it. Where it adds or removes some,
		// they go on at another rate.
		changesRate := s.LatestPages > 0 && (name == "include" || t.negated())
		tooLong := s.Windowed() && (s.Days == 0 || s.Until != 0 || s.Days > s.daysInReach())
		if changesRate || tooLong {
			refusal := s.outOfReach(t)
			r.fail(v, refusal.Problem, refusal.Mend)
		}
	}
}

// checkReach refuses a window that --as-of has moved out of an operator's reach.
func (s Search) checkReach(window calendar.Window, now time.Time) error {
	terms := splitQuery(s.Query)
	i := slices.IndexFunc(terms, term.recentOnly)
	if i < 0 || now.Sub(window.From.Time()) <= reachHours*time.Hour {
		return nil
	}
	return s.outOfReach(terms[i])
}

// daysInReach is the longest window that stays in reach at any hour of the day.
func (s Search) daysInReach() int { return (reachHours-s.SettleHours)/24 - 1 }

func (s Search) outOfReach(t term) *usage.Error {
	rest := withoutDangling(joinQuery(slices.DeleteFunc(splitQuery(s.Query), term.recentOnly)))
	mend := writeQuery(rest)
	if s.daysInReach() > 0 {
		mend += fmt.Sprintf(", or keep it and read only the newest days, with days = %d", s.daysInReach())
	}
	return &usage.Error{
		Problem: fmt.Sprintf("the query has %s, which works only on the last week's posts, and the search can reach "+
			"further back", t),
		Mend: mend,
	}
}
