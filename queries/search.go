package queries

import (
	"fmt"
	"slices"
)

func (r *reader) search(table *value, settleHours int) Search {
	r.only(table, "name", "query", "latest_pages", "top_pages", "days", "since", "until", "pages_per_day",
		"settle_hours", "require")
	s := Search{
		Name:        r.string(r.need(table, "name", `"my-topic"`)),
		Query:       r.query(r.need(table, "query", `'"agent teams" claude'`)),
		LatestPages: r.integer(table.byKey["latest_pages"], 0, 0, MaxPages),
		TopPages:    r.integer(table.byKey["top_pages"], 0, 0, MaxPages),
		Days:        r.integer(table.byKey["days"], 0, 1, MaxDays),
		Since:       r.day(table.byKey["since"]),
		Until:       r.day(table.byKey["until"]),
		PagesPerDay: r.integer(table.byKey["pages_per_day"], 2, 1, MaxPagesPerDay),
		SettleHours: r.integer(table.byKey["settle_hours"], settleHours, 0, MaxSettleHours),
		Require:     r.keywords(table.byKey["require"]),
	}
	for _, key := range []string{"days", "since", "until", "pages_per_day", "settle_hours"} {
		v := table.byKey[key]
		switch {
		case v == nil:
		case s.LatestPages > 0:
			r.fail(v, key+" cannot go with latest_pages",
				"keep latest_pages for the newest posts, or replace it with days (or since and until) for a window")
		case !s.Windowed():
			r.fail(v, key+" needs a window", "add days = 28, or a since date")
		}
	}
	until := table.byKey["until"]
	switch {
	case !s.Windowed() && s.LatestPages+s.TopPages == 0:
		r.fail(table, "the search asks for no pages",
			"add latest_pages = 10 for the newest posts, or days = 28 for a window")
	case s.Days > 0 && s.Since != 0:
		r.fail(table.byKey["since"], "since cannot go with days", "give since and until, or days and until")
	case s.Since == 0 || s.Until == 0:
	case s.Until <= s.Since:
		r.fail(until, fmt.Sprintf("until %s is not after since %s", s.Until, s.Since),
			"until is the first day left out: make it the day after the last one you want")
	case s.Until-s.Since > MaxDays:
		r.fail(until, fmt.Sprintf("the window is longer than %d days", MaxDays), "move since and until closer together")
	}
	r.meaning(table.byKey["query"], s)
	return s
}

func (r *reader) ratios(root *value, searches []Search) []Ratio {
	var ratios []Ratio
	for _, table := range r.tables(root, "ratio", MaxRatios) {
		r.only(table, "of", "to")
		ratio := Ratio{
			Of: r.ratedSearch(r.need(table, "of", `"a-search"`), searches),
			To: r.ratedSearch(r.need(table, "to", `"another-search"`), searches),
		}
		if ratio.Of == ratio.To {
			r.fail(table, "the ratio compares a search with itself", "name two different searches in of and to")
		}
		if !slices.Contains(ratios, ratio) {
			ratios = append(ratios, ratio)
		}
	}
	return ratios
}

// ratedSearch returns the name of a search that gives a rate.
func (r *reader) ratedSearch(v *value, searches []Search) string {
	name := r.string(v)
	var names []string
	for _, search := range searches {
		if search.Name == name {
			if search.LatestPages == 0 && !search.Windowed() {
				r.fail(v, fmt.Sprintf("search %q has only Top pages, which give no rate to compare", name),
					"give it latest_pages or days")
			}
			return name
		}
		names = append(names, search.Name)
	}
	if r.err == nil {
		mend := "add a [[search]] of that name"
		if len(names) > 0 {
			mend = suggest(name, names)
		}
		r.fail(v, fmt.Sprintf("the ratio names an unknown search, %.64q", name), mend)
	}
	return name
}
