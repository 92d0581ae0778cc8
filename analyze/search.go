package analyze

import (
	"cmp"
	"math"

	"github.com/montanaflynn/stats"

	"xstudy/analyze/change"
	"xstudy/analyze/estimate"
	"xstudy/analyze/figure"
	"xstudy/analyze/rules"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// recentDays is the reach of last_35_days.
const recentDays = 35

// A sample is one stream of pages, in the manifest and in the table.
type sample struct {
	*store.Outcome
	stored *table.Sample
	// weighed are the posts that give rates. described are those that shares and percentiles are of: a stray is still
	// a post that search returned, unless a window was asked for.
	weighed, described *figure.Posts
}

func (a *analysis) newSample(outcome *store.Outcome) *sample {
	s := &sample{Outcome: outcome, stored: &table.Sample{Name: outcome.Name}}
	for i := range a.table.Samples {
		if a.table.Samples[i].Name == outcome.Name {
			s.stored = &a.table.Samples[i]
		}
	}
	s.weighed = figure.Of(a.table, s.stored, a.study, outcome.Query)
	s.described = s.weighed
	if outcome.Window.Days() == 0 {
		s.described = s.weighed.Returned()
	}
	return s
}

func (s *sample) describe() summary.Sample {
	described := summary.Sample{
		Posts: len(s.stored.Members),
		Stop:  s.Stop,
		Tags:  s.described.Shares(summary.TagShare),
		Media: s.described.Media(),
	}
	described.Engagement, described.Settled = s.described.Engagement()
	return described
}

// A search is a Latest and a Top sample, either of which may be nil.
type search struct {
	name        string
	latest, top *sample
	// periods are Latest's weeks and months, for the findings.
	periods []summary.Period
}

// pool returns the posts that the search's own shares are of, and all that it returned.
func (s *search) pool() (described, returned *figure.Posts) {
	switch {
	case s.top == nil:
		return s.latest.described, s.latest.weighed.Returned()
	case s.latest == nil:
		return s.top.described, s.top.weighed.Returned()
	case s.latest.ByDay():
		// A window's weights hold only for Latest, so Top stays out of the search's shares. The gate still sees both.
		figure.Pool(s.latest.described, s.top.described)
		return s.latest.described, figure.Pool(s.latest.weighed.Returned(), s.top.weighed.Returned())
	}
	both := figure.Pool(s.latest.described, s.top.described)
	return both, both
}

func (a *analysis) describeSearch(s *search) *summary.Search {
	first := cmp.Or(s.latest, s.top)
	query := first.Query
	fingerprints := rules.New(a.key, a.study, a.mask)
	pool, returned := s.pool()
	// The gate shows what it is asked for first, so the search's own shares come before those of its samples.
	described := &summary.Search{
		Query:       a.mask.Text(query),
		Fingerprint: fingerprints.Query(query),
		Rules:       fingerprints.Search(query, a.required(s)),
		QueryTags:   a.queryTags(query),
		Posts:       returned.Len(),
		Authors:     returned.Authors(),
		InLanguage:  pool.InLanguage(),
		Tags:        pool.Shares(summary.TagShare),
		Groups:      pool.GroupShares(),
		Languages:   pool.Shares(summary.LanguageShare),
		Makeup:      pool.Shares(summary.Makeup),
		PerAccount:  summary.PerAccount{Tags: pool.TagsPerAccount(), Likes: first.described.LikesPerAccount()},
		Labels:      pool.Accuracies(),
		Comparisons: []summary.Comparison{},
		Dropped:     a.dropped(s),
		VolumeShare: estimate.Withhold("it needs two searches with Latest samples"),
	}
	if returned.Few() {
		described.Withheld = estimate.FewAuthors
	}
	if s.latest != nil {
		described.Latest = describeLatest(s.latest)
		if pool != s.latest.described {
			// The trend gives these for Latest, so the gate must judge them beside the search's own.
			described.Latest.Languages = s.latest.described.Shares(summary.LanguageShare)
			described.Latest.Makeup = s.latest.described.Shares(summary.Makeup)
		}
		// Top is chosen by engagement, so only Latest can say what goes with it.
		described.Comparisons = s.latest.described.Comparisons()
	}
	if s.top != nil {
		described.Top = new(s.top.describe())
	}
	return described
}

func describeLatest(s *sample) *summary.Latest {
	posts := s.weighed
	latest := &summary.Latest{
		Sample:     s.describe(),
		PerDay:     posts.PerDay(),
		SpanDays:   posts.SpanDays(),
		SpanPerDay: posts.SpanPerDay(),
		Days:       posts.Days(),
		Imported:   posts.Imported(),
	}
	end := cmp.Or(s.stored.Span.To, s.Window.To.Unix())
	latest.Last35Days = posts.Since(end - recentDays*calendar.DaySeconds)
	if len(latest.Days) == 0 {
		return latest
	}
	latest.Window = calendar.Window{From: latest.Days[0].Date, To: latest.Days[len(latest.Days)-1].Date + 1}
	latest.Averaged = posts.Averaged()
	latest.UsualDay = usualDay(latest.Days)
	whole, covered := posts.Covered()
	if s.ByDay() && 0 < whole && whole < s.Window.Days() {
		latest.WholeDays = whole
		latest.Covered = covered
	}
	switch {
	case s.ByDay() && s.Window.Days() >= 2*summary.Week:
		latest.Change = new(change.Compare(latest.Days, s.Window.To, summary.Week))
	case whole >= 2*summary.Week:
		latest.Change = new(change.Compare(latest.Days, covered.To, summary.Week))
	}
	return latest
}

// usualDay is the middle half of the whole days, or nil if there is not a week of them.
func usualDay(days []summary.Day) *summary.Range {
	var posts []float64
	for _, day := range days {
		if day.Whole() {
			posts = append(posts, *day.Posts)
		}
	}
	if len(posts) < summary.Week {
		return nil
	}
	low, _ := stats.Percentile(posts, 25)
	high, _ := stats.Percentile(posts, 75)
	return &summary.Range{Low: math.Round(low), High: math.Round(high)}
}

// dropped counts what each filter took from the sample that gives the search's volume.
func (a *analysis) dropped(s *search) []summary.Dropped {
	var counts []summary.Dropped
	add := func(applies bool, filter string, posts int) {
		if applies {
			counts = append(counts, summary.Dropped{Filter: filter, Posts: summary.NewNumber(float64(posts))})
		}
	}
	dropped := cmp.Or(s.latest, s.top).stored.Dropped
	add(len(a.study.ExcludeAuthors) > 0, "exclude_authors", dropped.ByAuthor)
	add(len(a.required(s)) > 0, "require", dropped.ByRequire)
	add(len(a.study.ExcludeTags) > 0, "exclude_tags", dropped.ByTag)
	return counts
}

// required gives the keywords of which the study wants one in each of a search's posts.
func (a *analysis) required(s *search) []string {
	for _, search := range a.study.Searches {
		if search.Name == s.name {
			return search.Require
		}
	}
	return nil
}
