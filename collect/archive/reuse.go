package archive

import (
	"cmp"
	"slices"

	"github.com/montanaflynn/stats"

	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// Reused are pages that earlier runs bought, filed under the samples that will use them.
type Reused []ReusedPage

// A ReusedPage is a page of the run From. Its Attempt has the new run's name for the sample, and the old run's File.
type ReusedPage struct {
	From    *store.Run
	Attempt store.Attempt
}

// Reuse returns a new run's outcomes, filled in as far as earlier runs hold them, and the pages behind those.
// A day or sample that is reused has ReusedFrom set. Every other day is missing.
func (h *Holdings) Reuse() ([]store.Outcome, Reused) {
	r := &reuser{archive: h.reusable, rebuy: h.work.Rebuy, logs: map[*store.Run]map[part][]*store.Attempt{}}
	outcomes := make([]store.Outcome, len(h.work.Samples))
	for i, sample := range h.work.Samples {
		outcomes[i].Sample = sample
		if sample.ByDay() {
			outcomes[i].Usual = h.reusable.usual(sample)
			outcomes[i].Days = r.days(sample)
		} else if sample.Window.Days() > 0 {
			r.top(&outcomes[i])
		}
	}
	return outcomes, r.pages
}

// A reuser gathers the pages of one new run.
type reuser struct {
	archive *Archive
	rebuy   calendar.Window
	logs    map[*store.Run]map[part][]*store.Attempt
	pages   Reused
}

// A part is what is reused as a whole: a day of a sample, or with no day, the sample.
type part struct {
	sample string
	day    calendar.Day
}

func (r *reuser) days(sample queries.Sample) []store.Day {
	readings := r.archive.Readings(sample.Query, sample.SettleHours, sample.Window)
	var days []store.Day
	for date := sample.Window.From; date < sample.Window.To; date++ {
		day := store.Day{Date: date, How: store.Missing, EmptyBefore: onlyDoubted(readings[date])}
		if r.rebuy.Contains(date) {
			day.Confirmed = day.EmptyBefore
		} else if best, ok := r.best(readings[date], sample); ok {
			r.take(best.Run, part{best.Sample, date}, sample.Name)
			day = best.Day
			day.ReusedFrom = cmp.Or(day.ReusedFrom, best.Run.ID)
		}
		days = append(days, day)
	}
	return days
}

// onlyDoubted reports whether a day was taken for an outage, and no run has ever found a post on it.
func onlyDoubted(readings []Reading) bool {
	doubted := slices.ContainsFunc(readings, func(r Reading) bool { return r.Doubted() })
	return doubted && !slices.ContainsFunc(readings, func(r Reading) bool { return r.Posts > 0 })
}

// best returns the day's best reading whose pages are intact, if it is as good as the sample would buy.
func (r *reuser) best(readings []Reading, sample queries.Sample) (Reading, bool) {
	slices.SortStableFunc(readings, func(a, b Reading) int { return compareRuns(b.Run, a.Run) })
	// The newest run has a copy of most days, so taking that copy saves reading the logs of all the others.
	var newest Reading
	best := BestUsable(readings, func(wanted Reading) bool {
		for _, newest = range readings {
			same := newest.How == wanted.How && newest.Read.Equal(wanted.Read) && newest.Pages == wanted.Pages
			if same && newest.Posts == wanted.Posts && r.intact(newest.Run, part{newest.Sample, newest.Date}) {
				return true
			}
		}
		return false
	})
	enough := best.How == store.Counted || best.How == store.Sampled && best.Pages >= sample.Pages
	return newest, enough && !best.Early && !best.Doubted()
}

// top reuses a window's Top pages where an earlier run read the very same window.
func (r *reuser) top(outcome *store.Outcome) {
	if outcome.Window.Overlaps(r.rebuy) {
		return
	}
	for _, entry := range slices.Backward(slices.Concat(r.archive.Shared, r.archive.Own)) {
		for _, held := range entry.Samples {
			same := held.Kind == queries.Top && held.Query == outcome.Query && held.Window == outcome.Window
			if !same || held.Pages != outcome.Pages || !held.Stop.Whole() {
				continue
			}
			run := entry.Open()
			whole := part{sample: held.Name}
			if run == nil || !r.intact(run, whole) {
				continue
			}
			// An empty answer may have been an outage, and costs one post to ask for again.
			first := r.pagesOf(run, whole)[0]
			if first.Posts > 0 && Settled(held.Window.To, outcome.SettleHours, first.Time) {
				r.take(run, whole, outcome.Name)
				outcome.Stop = held.Stop
				outcome.ReusedFrom = cmp.Or(held.ReusedFrom, run.ID)
				return
			}
		}
	}
}

func (r *reuser) pagesOf(run *store.Run, wanted part) []*store.Attempt {
	if r.logs[run] == nil {
		r.logs[run] = map[part][]*store.Attempt{}
		attempts, err := run.ReadLog()
		if err != nil {
			r.archive.ws.PassOver(err)
		}
		for _, page := range attempts.Pages() {
			key := part{page.Sample, page.Day}
			r.logs[run][key] = append(r.logs[run][key], page)
		}
	}
	return r.logs[run][wanted]
}

// intact reports whether a part's pages are all there, with the hashes that were logged.
func (r *reuser) intact(run *store.Run, wanted part) bool {
	pages := r.pagesOf(run, wanted)
	for _, page := range pages {
		if _, err := run.ReadPage(page); err != nil {
			return false
		}
	}
	return len(pages) > 0
}

// take files a part's pages under the new run's name for the sample. Each still names the run that paid for it.
func (r *reuser) take(run *store.Run, wanted part, sample string) {
	for _, page := range r.pagesOf(run, wanted) {
		attempt := *page
		attempt.Sample = sample
		attempt.ReusedFrom = cmp.Or(page.ReusedFrom, run.ID)
		r.pages = append(r.pages, ReusedPage{run, attempt})
	}
}

const (
	// usualDays say what is usual. They are looked for up to usualReach days before the window.
	usualDays  = 7
	usualReach = 90
)

// usual is the median posts a day on the last whole days that are held, up to the window's end. It is 0 for none.
func (a *Archive) usual(sample queries.Sample) float64 {
	var posts []float64
	for date := sample.Window.To - 1; date >= sample.Window.From-usualReach && len(posts) < usualDays; date-- {
		day := calendar.Window{From: date, To: date + 1}
		if best := Best(a.Readings(sample.Query, sample.SettleHours, day)[date]); best.How.Whole() {
			posts = append(posts, best.Posts)
		}
	}
	median, err := stats.Median(posts)
	if err != nil {
		return 0
	}
	return median
}
