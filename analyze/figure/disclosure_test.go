package figure_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"xstudy/analyze/estimate"
	"xstudy/analyze/figure"
	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/queries/calendar"
)

// randomRows are few enough, and from few enough people, that most counts lie near the limit.
func randomRows(random *rand.Rand, days int) []table.Row {
	authors := 6 + random.Int32N(60)
	wideShare, narrowShare, foreign := random.Float64(), 1-random.Float64()/3, random.Float64()*random.Float64()/2
	var rows []table.Row
	for range days + random.IntN(8*days) {
		r := row(random.IntN(days), 1+random.Int32N(authors))
		if random.Float64() < wideShare {
			r.Tags.Add(wide)
			if random.Float64() < narrowShare {
				r.Tags.Add(narrow)
			}
		}
		if random.IntN(3) == 0 {
			r.Tags.Add(other)
		}
		if random.Float64() < foreign {
			r.Language = spanish + uint16(random.IntN(2))
		}
		r.Repost = random.IntN(4) == 0
		rows = append(rows, r)
	}
	return rows
}

func few(rows []table.Row, pass func(table.Row) bool) bool {
	authors := map[int32]bool{}
	for _, r := range rows {
		if pass(r) {
			authors[r.Author] = true
		}
	}
	return len(authors) >= 1 && len(authors) <= 4
}

func inEnglish(r table.Row) bool { return r.Language == english }

func tagged(tag int) func(table.Row) bool {
	return func(r table.Row) bool { return inEnglish(r) && r.Tags.Has(tag) }
}

// A derived is a set of posts whose count a reader has for a period where all of some figures are shown.
type derived struct {
	name  string
	holds func(table.Row) bool
	from  []summary.Figure
}

func derivable() []derived {
	wideCount := summary.Figure{Measure: summary.TagPosts, Name: "wide"}
	narrowCount := summary.Figure{Measure: summary.TagPosts, Name: "narrow"}
	wideShare := summary.Figure{Measure: summary.TagShare, Name: "wide"}
	reposts := summary.Figure{Measure: summary.Makeup, Name: summary.MakeupReposts}
	en := summary.Figure{Measure: summary.LanguageShare, Name: "en"}
	es := summary.Figure{Measure: summary.LanguageShare, Name: "es"}
	foreign := func(r table.Row) bool { return !inEnglish(r) }
	return []derived{
		{"wide", tagged(wide), []summary.Figure{wideShare}},
		{"narrow", tagged(narrow), []summary.Figure{narrowCount}},
		{"not wide", func(r table.Row) bool { return inEnglish(r) && !r.Tags.Has(wide) }, []summary.Figure{wideShare}},
		{"wide less narrow", func(r table.Row) bool { return tagged(wide)(r) && !r.Tags.Has(narrow) },
			[]summary.Figure{wideCount, narrowCount}},
		{"other, by its group", tagged(other), []summary.Figure{wideCount, {Measure: summary.GroupShare, Name: "wide"}}},
		{"not English", foreign, []summary.Figure{en}},
		{"not English, by a tag's count and share", foreign, []summary.Figure{wideCount, wideShare}},
		{"Spanish", func(r table.Row) bool { return r.Language == spanish }, []summary.Figure{es}},
		{"reposts", func(r table.Row) bool { return r.Repost }, []summary.Figure{reposts}},
		{"originals", func(r table.Row) bool { return !r.Repost }, []summary.Figure{reposts}},
	}
}

// A span holds the sums of days that follow by adding and subtracting some others. It is kept by Gaussian elimination.
type span [][]float64

func (s span) reduce(vector []float64) []float64 {
	vector = slices.Clone(vector)
	for _, basis := range s {
		pivot := slices.IndexFunc(basis, nonzero)
		floats.AddScaled(vector, -vector[pivot]/basis[pivot], basis)
	}
	return vector
}

func nonzero(x float64) bool { return math.Abs(x) > 1e-9 }

func (s span) holds(vector []float64) bool { return !slices.ContainsFunc(s.reduce(vector), nonzero) }

func (s *span) add(vector []float64) {
	if !s.holds(vector) {
		*s = append(*s, s.reduce(vector))
	}
}

// pieces cuts the days wherever a period starts.
func pieces(periods []summary.Period, days int) []calendar.Window {
	cuts := []calendar.Day{monday + calendar.Day(days)}
	for _, period := range periods {
		cuts = append(cuts, max(monday, period.From))
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	var all []calendar.Window
	for i := range cuts[1:] {
		all = append(all, calendar.Window{From: cuts[i], To: cuts[i+1]})
	}
	return all
}

// follows tries every choice of the allowed pieces, and reports whether one holds few people's posts and has a count
// that follows from those of some periods.
func follows(rows []table.Row, d derived, all, shown []calendar.Window, allowed func(calendar.Window) bool) bool {
	var known span
	for _, period := range shown {
		vector := make([]float64, len(all))
		for i, piece := range all {
			if period.Overlaps(piece) {
				vector[i] = 1
			}
		}
		known.add(vector)
	}
	for choice := 1; choice < 1<<len(all); choice++ {
		vector := make([]float64, len(all))
		usable := true
		for i, piece := range all {
			vector[i] = float64(choice >> i & 1)
			usable = usable && (vector[i] == 0 || allowed(piece))
		}
		chosen := func(r table.Row) bool {
			piece := slices.IndexFunc(all, func(w calendar.Window) bool { return w.Contains(calendar.DayOf(r.Time)) })
			return vector[piece] == 1 && d.holds(r)
		}
		if usable && known.holds(vector) && few(rows, chosen) {
			return true
		}
	}
	return false
}

func fewIn(rows []table.Row, d derived, window calendar.Window) bool {
	return few(rows, func(r table.Row) bool { return window.Contains(calendar.DayOf(r.Time)) && d.holds(r) })
}

// exposed reports whether a few people's count follows from a period and those that overlap it, or whether a period's
// that describes a few follows from any that are shown.
func exposed(rows []table.Row, d derived, periods []summary.Period, all, shown []calendar.Window) bool {
	var withheld []calendar.Window
	for _, period := range periods {
		apart := func(w calendar.Window) bool { return !w.Overlaps(period.Window) }
		overlapping := slices.DeleteFunc(slices.Clone(shown), apart)
		if period.By == calendar.Month && follows(rows, d, all, overlapping, func(calendar.Window) bool { return true }) {
			return true
		}
		if fewIn(rows, d, period.Window) {
			withheld = append(withheld, period.Window)
		}
	}
	return follows(rows, d, all, shown, func(piece calendar.Window) bool { return slices.ContainsFunc(withheld, piece.Overlaps) })
}

func TestNoCountOfAFewPeopleFollowsFromThePeriods(t *testing.T) {
	shownFigures, caughtUngated := 0, 0
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 1))
		days := 28 + random.IntN(22)
		rows := randomRows(random, days)
		periods := postsOf(counted(days, rows), "en").Periods()
		all := pieces(periods, days)
		for _, d := range derivable() {
			var shown, plainlySafe []calendar.Window
			for _, period := range periods {
				withheld := func(f summary.Figure) bool { return !figureOf(period, f.Measure, f.Name).Known() }
				if !slices.ContainsFunc(d.from, withheld) {
					shown = append(shown, period.Window)
				}
				if !fewIn(rows, d, period.Window) {
					plainlySafe = append(plainlySafe, period.Window)
				}
			}
			shownFigures += len(shown)
			if exposed(rows, d, periods, all, shown) {
				t.Errorf("seed %d: a count of %q by a few people follows from %v", seed, d.name, shown)
			}
			if seed < 10 && exposed(rows, d, periods, all, plainlySafe) {
				caughtUngated++
			}
		}
		for _, period := range periods {
			both := figureOf(period, summary.LanguageShare, "en").Known() && figureOf(period, summary.LanguageShare, "es").Known()
			inJapanese := func(r table.Row) bool { return period.Contains(calendar.DayOf(r.Time)) && r.Language == japanese }
			if both && few(rows, inJapanese) {
				t.Errorf("seed %d: the last language follows from the other two", seed)
			}
		}
	}
	// Withholding everything would pass, and so would a search that finds nothing.
	if shownFigures < 2000 || caughtUngated < 10 {
		t.Errorf("figures shown: %d; leaks found where each period is judged alone: %d", shownFigures, caughtUngated)
	}
}

func TestNoCountOfAFewPeopleFollowsFromLatestAndTop(t *testing.T) {
	shown := 0
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 2))
		tab := counted(10, randomRows(random, 10))
		all := tab.Samples[0].Members
		from, to := random.IntN(len(all)/2), len(all)/2+random.IntN(len(all)/2)
		tab.Samples = []table.Sample{{Members: all[:to]}, {Members: all[from:]}}
		latest := figure.Of(tab, &tab.Samples[0], study("any"), "apples")
		top := figure.Of(tab, &tab.Samples[1], study("any"), "apples")
		pool := figure.Pool(latest, top)
		inPool, inLatest, inTop := pool.Shares(summary.TagShare), latest.Shares(summary.TagShare), top.Shares(summary.TagShare)
		for tag, name := range []string{"wide", "narrow", "other"} {
			p, l, o := inPool[name].Known(), inLatest[name].Known(), inTop[name].Known()
			for _, c := range []struct {
				follows bool
				rows    []table.Row
			}{
				{p, tab.Rows}, {l, tab.Rows[:to]}, {o, tab.Rows[from:]},
				{p && l, tab.Rows[to:]}, {p && o, tab.Rows[:from]}, {p && l && o, tab.Rows[from:to]},
			} {
				with := few(c.rows, func(r table.Row) bool { return r.Tags.Has(tag) })
				without := few(c.rows, func(r table.Row) bool { return !r.Tags.Has(tag) })
				if c.follows && (with || without) {
					t.Errorf("seed %d: a count of %s by a few people follows", seed, name)
				}
			}
			if p && l {
				shown++
			}
		}
	}
	if shown < 100 {
		t.Errorf("only %d pairs were shown", shown)
	}
}

func TestNarrowerListIsWithheldWhereItDiffersByOnePost(t *testing.T) {
	var rows []table.Row
	for author := range int32(400) {
		switch {
		case author < 181:
			rows = append(rows, row(0, author+1, wide, narrow))
		case author == 181:
			rows = append(rows, row(0, author+1, wide))
		default:
			rows = append(rows, row(0, author+1))
		}
	}
	shares := postsOf(counted(1, rows), "any").Shares(summary.TagShare)
	if shares["wide"].Count != 182 || shares["narrow"].Withheld != estimate.Revealing {
		t.Errorf("wide is %+v and narrow %+v", shares["wide"], shares["narrow"])
	}
}

func TestLaterDaysChangeNoFinishedPeriod(t *testing.T) {
	for seed := range uint64(30) {
		rows := randomRows(rand.New(rand.NewPCG(seed, 3)), 98)
		// Two posts settle at once that no tag lies within another by chance.
		rows = append(rows, row(0, 1, wide), row(0, 2, other), row(0, 3, wide, narrow))
		later := postsOf(counted(98, rows), "any").Periods()
		cut := monday + 63
		early := slices.DeleteFunc(slices.Clone(rows), func(r table.Row) bool { return r.Time >= cut.Unix() })
		for _, period := range postsOf(counted(63, early), "any").Periods() {
			at := slices.IndexFunc(later, func(p summary.Period) bool { return p.Window == period.Window })
			for _, name := range []string{"wide", "narrow", "other"} {
				before, after := figureOf(period, summary.TagShare, name), figureOf(later[at], summary.TagShare, name)
				if period.To <= cut-7 && !reflect.DeepEqual(before, after) {
					t.Errorf("seed %d: %s in %v went from %+v to %+v", seed, name, period.Window, before, after)
				}
			}
		}
	}
}
