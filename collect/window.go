package collect

import (
	"slices"
	"sync"

	"xstudy/collect/buy"
	"xstudy/collect/sample"
	"xstudy/collect/store"
	"xstudy/queries"
)

// A dayReading is one day that a run has to read.
type dayReading struct {
	// stored is the day's entry in the run.
	stored *store.Day
	// day is nil until the reading starts, and for a day that needs none.
	day  *sample.Day
	err  error
	done chan struct{}
}

// record replaces the day's entry, and keeps what earlier runs had found.
func (d *dayReading) record(outcome store.Day) {
	outcome.Confirmed = d.stored.Confirmed
	outcome.EmptyBefore = d.stored.EmptyBefore
	*d.stored = outcome
}

// A windowReader reads the days that were not reused, newest first and side by side.
type windowReader struct {
	*reader
	sample   queries.Sample
	readings []*dayReading
	// finished holds the outcomes of the first readings, as far as they have been waited for.
	finished []store.Day
}

func (r *reader) readWindow(outcome *store.Outcome) error {
	w := &windowReader{reader: r, sample: outcome.Sample}
	for i := range slices.Backward(outcome.Days) {
		if outcome.Days[i].ReusedFrom == "" {
			w.readings = append(w.readings, &dayReading{stored: &outcome.Days[i], done: make(chan struct{})})
		}
	}
	w.readDays(outcome.Usual)
	w.askEmptyCellsAgain()
	sample.DoubtEmptyDays(outcome.Days, outcome.Usual)
	outcome.Stop = store.DaysRead
	for i := range outcome.Days {
		day := &outcome.Days[i]
		day.Rebought = day.Rebought || r.run.Rebuy.Contains(day.Date)
		if day.Stop != "" {
			outcome.Stop = day.Stop
		}
	}
	return failure(w.readings)
}

// readDays plans each day from the same earlier ones, whatever the timing. usual is 0 for a topic not seen before.
func (w *windowReader) readDays(usual float64) {
	var scoutErr error
	for i, reading := range w.readings {
		guides := sample.Guides(w.sample, usual, i)
		w.await(guides)
		expected := sample.Expect(usual, w.finished[:guides])
		// Under a tight budget whole days are worth more than a part of each, since only they can be used and reused.
		for len(w.finished) < i && !w.affords(i+1-len(w.finished), expected) {
			w.await(len(w.finished) + 1)
		}
		scouts := i == 0 && usual == 0
		if scouts {
			expected = sample.Unknown
		}
		// A day that was planned without its guides would be planned otherwise when the run is resumed.
		w.start(reading, expected, worse(scoutErr, failure(w.readings[:guides])))
		if scouts {
			usual = w.scout(reading)
			scoutErr = reading.err
		}
		go func() {
			defer close(reading.done)
			w.finish(reading)
		}()
	}
	w.await(len(w.readings))
}

// affords reports whether the budget covers some days of this many posts, with a margin.
func (w *windowReader) affords(days int, posts float64) bool {
	perDay := min(int(posts), w.sample.Pages*queries.PageSize) + queries.PageSize/2
	return w.buyer.Affords(days * perDay)
}

// await waits until the first n readings have ended.
func (w *windowReader) await(n int) {
	for i := len(w.finished); i < n; i++ {
		<-w.readings[i].done
		w.finished = append(w.finished, *w.readings[i].stored)
	}
}

// start plans a day, unless a run of format 1 had begun it or something blocks it.
func (w *windowReader) start(reading *dayReading, expected float64, blocked error) {
	date := reading.stored.Date
	pages, err := w.probePages(w.sample.Name, date)
	switch {
	case err != nil || len(pages) == 0 && blocked != nil:
		reading.err = worse(blocked, err)
		reading.record(store.Day{Date: date, How: store.Missing, Stop: buy.Why(reading.err).Stop})
	case len(pages) == 0:
		reading.day = sample.NewDay(w.sample, date, expected)
	default:
		day, sampled := sample.FromProbes(w.sample, date, pages)
		if sampled == nil {
			reading.day = day
		} else if !reading.stored.How.Whole() {
			reading.record(*sampled)
		}
	}
}

// scout reads the first round of a day alone, and returns the posts a day that it suggests.
func (w *windowReader) scout(reading *dayReading) float64 {
	if reading.day == nil {
		return reading.stored.Posts
	}
	w.readRound(reading)
	return reading.day.Expected()
}

// finish reads a day to its end.
func (w *windowReader) finish(reading *dayReading) {
	if reading.day == nil {
		return
	}
	for more := reading.err == nil; more; {
		more = w.readRound(reading)
	}
	reading.record(reading.day.Outcome(buy.Why(reading.err).Stop))
}

// readRound sends a day's next requests side by side, and reports whether the day goes on.
func (w *windowReader) readRound(reading *dayReading) bool {
	requests := reading.day.Next()
	answers := make([]buy.Answer, len(requests))
	errs := make([]error, len(requests))
	var round sync.WaitGroup
	for i, request := range requests {
		round.Go(func() { answers[i], errs[i] = w.buyer.Fetch(request) })
	}
	round.Wait()
	for i, answer := range answers {
		if errs[i] == nil {
			reading.day.Take(i, answer.Page, answer.Asked)
		}
		reading.err = worse(reading.err, errs[i])
	}
	return len(requests) > 0 && reading.err == nil
}

// askEmptyCellsAgain holds every day to what any of them learned about empty answers.
func (w *windowReader) askEmptyCellsAgain() {
	read := slices.DeleteFunc(slices.Clone(w.readings), func(r *dayReading) bool { return r.day == nil })
	falseEmpties := 0
	for _, reading := range read {
		falseEmpties = max(falseEmpties, reading.day.FalseEmpties())
	}
	var days sync.WaitGroup
	for _, reading := range read {
		if reading.err == nil && reading.day.Distrust(falseEmpties) {
			days.Go(func() { w.finish(reading) })
		}
	}
	days.Wait()
}

func failure(readings []*dayReading) (err error) {
	for _, reading := range readings {
		err = worse(err, reading.err)
	}
	return err
}
