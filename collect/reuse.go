package collect

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A loan is a page that an earlier run bought, under the name of the sample that will use it.
type loan struct {
	from    *store.Run
	attempt store.Attempt
}

// A lender finds what earlier runs already hold.
type lender struct {
	// runs are newest first, and all from the same server.
	runs  []*store.Run
	rebuy calendar.Window
	pages map[*store.Run]map[part][]*store.Attempt
	loans []loan
}

// A part is what is reused as a whole: a day of a sample, or with no day, the sample.
type part struct {
	sample string
	day    calendar.Day
}

// borrow returns a new run's outcomes, filled in as far as earlier runs hold them, and the pages behind those.
func (j *job) borrow() ([]store.Outcome, []loan) {
	l := &lender{rebuy: j.Rebuy, pages: map[*store.Run]map[part][]*store.Attempt{}}
	for _, run := range slices.Backward(j.runs) {
		if j.sameServer(run) {
			l.runs = append(l.runs, run)
		}
	}
	outcomes := make([]store.Outcome, len(j.samples))
	for i, sample := range j.samples {
		outcomes[i].Sample = sample
		if sample.ByDay() {
			outcomes[i].Usual = l.usual(sample)
			for date := sample.Window.From; date < sample.Window.To; date++ {
				outcomes[i].Days = append(outcomes[i].Days, l.day(sample, date))
			}
		} else if sample.Window.Days() > 0 {
			l.top(&outcomes[i])
		}
	}
	return outcomes, l.loans
}

// readings yields what earlier runs made of a query's day, newest first.
func (l *lender) readings(query string, date calendar.Day) iter.Seq[heldDay] {
	return func(yield func(heldDay) bool) {
		for _, run := range l.runs {
			for i := range run.Samples {
				held := &run.Samples[i]
				if held.Query == query && held.ByDay() && held.Window.Contains(date) &&
					!yield(heldDay{run, held.Name, &held.Days[date-held.Window.From]}) {
					return
				}
			}
		}
	}
}

// A heldDay is a day in an earlier run, under that run's name for the sample.
type heldDay struct {
	run    *store.Run
	sample string
	*store.Day
}

func (l *lender) day(sample queries.Sample, date calendar.Day) store.Day {
	doubted, hadPosts := false, false
	for held := range l.readings(sample.Query, date) {
		// A later run's doubt about an empty day outweighs an earlier run's trust in it.
		doubted, hadPosts = doubted || held.Stop == store.EmptyDay, hadPosts || held.Posts > 0
		good := held.How == store.Counted && (held.Posts > 0 || !doubted) || held.How == store.Sampled && held.Pages >= sample.Pages
		if good && !l.rebuy.Contains(date) && settled(sample, date+1, held.Read) && l.lend(held.run, part{held.sample, date}, sample.Name) {
			day := *held.Day
			day.ReusedFrom = buyerOf(day.ReusedFrom, held.run)
			return day
		}
	}
	return store.Day{Date: date, How: store.Missing, Confirmed: l.rebuy.Contains(date) && doubted && !hadPosts}
}

// usual is the topic's posts a day on the last days that earlier runs know, up to the window's end.
func (l *lender) usual(sample queries.Sample) float64 {
	const lookBack = 90
	var days []*store.Day
	for date := sample.Window.To - 1; date >= sample.Window.From-lookBack && len(days) < usualDays; date-- {
		for held := range l.readings(sample.Query, date) {
			if held.How.Whole() {
				days = append(days, held.Day)
				break
			}
		}
	}
	return usualPosts(days)
}

// top reuses a window's Top pages where an earlier run read the very same window.
func (l *lender) top(outcome *store.Outcome) {
	if outcome.Window.Overlaps(l.rebuy) {
		return
	}
	for _, run := range l.runs {
		for _, held := range run.Samples {
			same := held.Kind == queries.Top && held.Query == outcome.Query && held.Window == outcome.Window && held.Pages == outcome.Pages
			if !same || !held.Stop.Whole() {
				continue
			}
			// An empty answer may have been an outage, and costs one post to ask for again.
			whole := part{sample: held.Name}
			if pages := l.pagesOf(run, whole); len(pages) > 0 && pages[0].Posts > 0 && settled(outcome.Sample, held.Window.To, pages[0].Time) && l.lend(run, whole, outcome.Name) {
				outcome.Stop, outcome.ReusedFrom = held.Stop, buyerOf(held.ReusedFrom, run)
				return
			}
		}
	}
}

func settled(sample queries.Sample, end calendar.Day, read time.Time) bool {
	return !read.Before(end.Time().Add(time.Duration(sample.SettleHours) * time.Hour))
}

// buyerOf names the run that paid, however often the pages have been handed on.
func buyerOf(reusedFrom string, holder *store.Run) string { return cmp.Or(reusedFrom, holder.ID) }

func (l *lender) pagesOf(run *store.Run, wanted part) []*store.Attempt {
	if l.pages[run] == nil {
		l.pages[run] = map[part][]*store.Attempt{}
		attempts, _ := run.ReadLog() // A run whose log is unreadable has nothing to lend.
		for _, page := range attempts.Pages() {
			key := part{page.Sample, page.Day}
			l.pages[run][key] = append(l.pages[run][key], page)
		}
	}
	return l.pages[run][wanted]
}

// lend takes a part's pages, if they are all there and their hashes hold.
func (l *lender) lend(run *store.Run, wanted part, as string) bool {
	pages := l.pagesOf(run, wanted)
	if len(pages) == 0 || slices.ContainsFunc(pages, func(page *store.Attempt) bool { _, err := run.ReadPage(page); return err != nil }) {
		return false
	}
	for _, page := range pages {
		attempt := *page
		attempt.Sample, attempt.ReusedFrom = as, buyerOf(page.ReusedFrom, run)
		l.loans = append(l.loans, loan{run, attempt})
	}
	return true
}
