package collect

import (
	"sync"

	"xstudy/collect/buy"
	"xstudy/collect/sample"
	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// A reader passes the questions of package sample to a buyer, and the answers back.
type reader struct {
	run   *store.Run
	buyer *buy.Buyer
	// probes holds the pages that a run of format 1 had bought, by sample and day.
	probes map[store.Place][]*store.Attempt
}

// newReader prepares to read a run that has made these attempts so far.
func newReader(run *store.Run, attempts store.Attempts, buyer *buy.Buyer) *reader {
	r := &reader{run: run, buyer: buyer, probes: map[store.Place][]*store.Attempt{}}
	for _, page := range attempts.Pages() {
		if page.Day != 0 && page.Cell == 0 {
			day := store.Place{Sample: page.Sample, Day: page.Day}
			r.probes[day] = append(r.probes[day], page)
		}
	}
	return r
}

// probePages reads those of one day.
func (r *reader) probePages(name string, date calendar.Day) ([]sample.ProbePage, error) {
	var pages []sample.ProbePage
	for _, attempt := range r.probes[store.Place{Sample: name, Day: date}] {
		answer, err := r.buyer.Read(attempt)
		if err != nil {
			return nil, err
		}
		pages = append(pages, sample.ProbePage{Attempt: attempt, Page: answer.Page})
	}
	return pages, nil
}

// readAll reads the samples side by side, and sets the run's state from how they ended.
func (r *reader) readAll() {
	var samples sync.WaitGroup
	for i := range r.run.Samples {
		samples.Go(func() { r.read(&r.run.Samples[i]) })
	}
	samples.Wait()
	r.run.State = store.Complete
	for _, outcome := range r.run.Samples {
		if outcome.Stop.Resumable() {
			r.run.State = store.Stopped
		} else if !outcome.Stop.Whole() && r.run.State == store.Complete {
			r.run.State = store.Partial
		}
	}
}

func (r *reader) read(outcome *store.Outcome) {
	defer r.buyer.Finish(outcome.Name)
	if outcome.ReusedFrom != "" {
		return
	}
	read := r.readStream
	if outcome.ByDay() {
		read = r.readWindow
	}
	why := buy.Why(read(outcome))
	outcome.Detail = why.Detail
	if why.Stop != "" {
		outcome.Stop = why.Stop
	}
}

// readStream reads a newest-first, Top or timeline sample.
func (r *reader) readStream(outcome *store.Outcome) error {
	stream := sample.NewStream(outcome.Sample)
	for stream.Stop() == "" {
		answer, err := r.buyer.Fetch(stream.Next())
		if err != nil {
			return err
		}
		stream.Take(answer.Page)
		outcome.ByTime = stream.ByTime()
	}
	outcome.Stop = stream.Stop()
	if outcome.Kind == queries.Timeline && stream.Posts() == 0 {
		return r.readProfile(outcome)
	}
	return nil
}

// readProfile finds out why a timeline is empty. An unknown account's looks like a silent one's.
func (r *reader) readProfile(outcome *store.Outcome) error {
	answer, err := r.buyer.Fetch(store.Request{
		Place: store.Place{Sample: outcome.Name},
		Path:  service.ProfilePath, Params: store.Params{Handle: outcome.Query},
	})
	outcome.Stop = answer.Account
	why := buy.Why(err)
	if err == nil || why.Stop.OverBudget() || r.buyer.Stopped() {
		return err
	}
	return &buy.Error{Stop: store.NoProfile, Detail: why.Detail}
}

// worse picks the error to report: the first, unless the run can be resumed from the second.
func worse(first, second error) error {
	if first == nil || buy.Why(second).Stop.Resumable() {
		return second
	}
	return first
}
