package finding

import (
	"cmp"
	"slices"
	"strings"

	"xstudy/analyze/estimate"
	"xstudy/analyze/summary"
	"xstudy/queries/calendar"
)

// The ranks of findings about a whole run. A result comes before a non-result.
const (
	rankShares        = 0.95
	rankRatio         = 0.9
	rankVolume        = 0.85
	rankGroup         = 0.8
	rankTopics        = 0.7
	rankComparison    = 0.65
	rankConcentration = 0.6
	// minor scales a finding that says little, and further the rank of each search after the loudest.
	minor   = 0.4
	further = 0.85
)

// OfRun lists what a run's summary supports about the run as a whole, most important first.
func OfRun(s *summary.Summary) []summary.Finding {
	r := runFinder{Summary: s, found: []summary.Finding{}}
	sharesTold := r.volumeShares()
	for _, ratio := range s.Ratios {
		r.ratio(ratio)
	}
	weight := 1.0
	loudestFirst := slices.Clone(s.Method.Searches)
	slices.SortStableFunc(loudestFirst, func(a, b string) int {
		return cmp.Compare(s.Searches[b].VolumeShare.Value, s.Searches[a].VolumeShare.Value)
	})
	for _, name := range loudestFirst {
		search := runSearch{Search: s.Searches[name], Name: name, weight: weight}
		r.volume(search, sharesTold)
		r.groups(search)
		r.topics(search)
		r.comparisons(search)
		r.concentration(search)
		weight *= further
	}
	Sort(r.found)
	return r.found
}

type runFinder struct {
	*summary.Summary
	found []summary.Finding
}

// A runSearch is one search of the summary, as the templates read it.
type runSearch struct {
	*summary.Search
	Name   string
	weight float64
}

// Window is the days that the search's posts are from, where it has a Latest sample.
func (s runSearch) Window() calendar.Window {
	if s.Latest == nil {
		return calendar.Window{}
	}
	return cmp.Or(s.Latest.Covered, s.Latest.Window)
}

func (r *runFinder) add(kind summary.Kind, search runSearch, name string, rank float64, text string) {
	parts := slices.DeleteFunc([]string{string(kind), search.Name, name}, func(part string) bool { return part == "" })
	r.found = append(r.found, summary.Finding{
		ID:     strings.Join(parts, ":"),
		Kind:   kind,
		Search: search.Name,
		Name:   name,
		Window: cmp.Or(search.Window(), r.window()),
		Text:   text,
		Rank:   estimate.Round(rank),
	})
}

// window is the days that any search touches, or failing that the day of the run.
func (r *runFinder) window() calendar.Window {
	var all calendar.Window
	for _, search := range r.Searches {
		if search.Latest != nil && search.Latest.Window.Days() > 0 {
			all.From = min(search.Latest.Window.From, cmp.Or(all.From, search.Latest.Window.From))
			all.To = max(search.Latest.Window.To, all.To)
		}
	}
	today := calendar.DayOf(r.Started.Unix())
	return cmp.Or(all, calendar.Window{From: today, To: today + 1})
}

// A part is one entry of a list of shares.
type part struct {
	Label string
	Share estimate.Estimate
}

// largestFirst sorts parts, and keeps those that a sentence has room for.
func largestFirst(parts []part) []part {
	const mostInSentence = 6
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(b.Share.Value, a.Share.Value) })
	return parts[:min(len(parts), mostInSentence)]
}

// volumeShares tells each search's part of the posts where there are three or more, and reports whether it did.
// Two are compared by a ratio, if the study asks for one.
func (r *runFinder) volumeShares() bool {
	var parts []part
	for _, name := range r.Method.Searches {
		if share := r.Searches[name].VolumeShare; share.Known() {
			parts = append(parts, part{name, share})
		}
	}
	if len(parts) < 2 || len(parts) == 2 && len(r.Ratios) > 0 {
		return false
	}
	text := wordRun("shares", struct {
		Searches int
		Parts    []part
	}{len(parts), largestFirst(parts)})
	r.add(summary.VolumeShares, runSearch{Search: &summary.Search{}}, "", rankShares, text)
	return len(parts) > 2
}

func (r *runFinder) ratio(ratio summary.Ratio) {
	rank := rankRatio
	if ratio.Verdict != summary.Higher && ratio.Verdict != summary.Lower {
		rank *= minor
	}
	if len(r.Ratios) > 1 {
		rank *= further * further
	}
	search := runSearch{Search: &summary.Search{}, Name: ratio.Of}
	r.add(summary.VolumeRatio, search, ratio.To, rank, wordRun("ratio", ratio))
	if ratio.Window.Days() > 0 {
		r.found[len(r.found)-1].Window = ratio.Window
	}
}

func (r *runFinder) volume(search runSearch, sharesTold bool) {
	rank := rankVolume
	if sharesTold || search.Latest == nil {
		rank *= minor
	}
	r.add(summary.Volume, search, "", rank, wordRun("volume", search))
}

func (r *runFinder) groups(search runSearch) {
	var groups []string
	parts := map[string][]part{}
	for _, tag := range r.Method.Tags {
		if share, grouped := search.Groups[tag.Name]; grouped && share.Known() {
			if parts[tag.Group] == nil {
				groups = append(groups, tag.Group)
			}
			parts[tag.Group] = append(parts[tag.Group], part{tag.Label, share.Estimate})
		}
	}
	for _, group := range groups {
		if len(parts[group]) < 2 {
			continue
		}
		text := wordRun("group", struct {
			Search, Group string
			Parts         []part
			Lifted        []topic
		}{search.Name, group, largestFirst(parts[group]), r.lifted(search, group)})
		r.add(summary.VolumeShares, search, group, rankGroup*search.weight, text)
	}
}

// lifted lists the tags of a group whose share of the posts is much smaller when each account counts once.
func (r *runFinder) lifted(search runSearch, group string) []topic {
	const mostTold, leastDifference = 2, 0.03
	var lifted []topic
	for _, tag := range r.Method.Tags {
		t := topic{tag, search.Tags[tag.Name], search.PerAccount.Tags[tag.Name].Estimate}
		smaller := t.PerAccount.Value < t.Share.Value
		if tag.Group == group && smaller && differs(t.Share.Estimate, t.PerAccount, leastDifference) {
			lifted = append(lifted, t)
		}
	}
	return lifted[:min(len(lifted), mostTold)]
}
