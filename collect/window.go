package collect

import (
	"cmp"
	"slices"
	"sync"

	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

// maxDaysAtOnce keeps the pacer fed at the paid rate even when a page takes several seconds.
const maxDaysAtOnce = 128

// readWindow reads the days that were not reused, newest first and side by side.
func (b *buyer) readWindow(outcome *store.Outcome) error {
	w := &windowReader{buyer: b, sample: outcome.Sample, ended: make(chan error)}
	var wanted []*store.Day
	for i := range slices.Backward(outcome.Days) {
		if day := &outcome.Days[i]; day.ReusedFrom == "" {
			wanted = append(wanted, day)
		}
	}
	guess := outcome.Usual / calendar.DaySeconds
	if guess == 0 && len(wanted) > 0 {
		guess, wanted = w.scout(wanted[0]), wanted[1:]
	}
	for _, day := range wanted {
		for w.crowded() {
			w.await()
		}
		if w.blocked != nil {
			day.How, day.Stop = store.Missing, haltOf(w.blocked).stop
			continue
		}
		w.start(day, guess, func(float64) {})
	}
	for w.active > 0 {
		w.await()
	}

	doubtEmptyDays(outcome.Days, outcome.Usual)
	outcome.Stop = store.DaysRead
	for i := range outcome.Days {
		day := &outcome.Days[i]
		day.Rebought = day.Rebought || b.run.Rebuy.Contains(day.Date)
		if day.Stop != "" {
			outcome.Stop = day.Stop
		}
	}
	return w.failure
}

type windowReader struct {
	buyer  *buyer
	sample queries.Sample
	active int
	ended  chan error
	// failure is the first error of any day, unless a later one can be resumed from. blocked keeps further days from starting.
	failure, blocked error
}

func (w *windowReader) start(day *store.Day, guess float64, learned func(float64)) {
	w.active++
	go func() {
		read, err := w.buyer.readDay(w.sample, day.Date, guess, learned)
		read.Confirmed = day.Confirmed
		*day = read
		w.ended <- err
	}()
}

// crowded reports whether another day should wait. Under a tight budget whole days are worth more than a part of
// each, since only they can be used and reused.
func (w *windowReader) crowded() bool {
	perDay := w.buyer.prices.Page(w.sample.Pages*queries.PageSize + enoughPosts)
	return w.active >= maxDaysAtOnce || w.active > 0 && money.Credits(w.active+1)*perDay > w.buyer.budget.share()
}

func (w *windowReader) await() { w.note(<-w.ended) }

func (w *windowReader) note(err error) {
	w.active--
	if w.failure = cmp.Or(w.failure, err); err != nil && haltOf(err).stop.Resumable() {
		w.failure = err
	}
}

// scout starts one day alone and returns its rate as soon as that is known, so that the other days can keep their
// requests narrow. If it fails first, so would they: a rejected query is then paid for once.
func (w *windowReader) scout(day *store.Day) float64 {
	learned := make(chan float64, 1)
	var once sync.Once
	w.start(day, 0, func(rate float64) { once.Do(func() { learned <- rate }) })
	select {
	case rate := <-learned:
		return rate
	case err := <-w.ended:
		w.note(err)
		if len(learned) > 0 {
			return <-learned
		}
		w.blocked = err
		return 0
	}
}
