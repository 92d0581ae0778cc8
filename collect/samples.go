package collect

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries/money"
)

// buy reads every sample, records how each ended, and returns what that cost.
func (j *job) buy(ctx context.Context, run *store.Run, attempts store.Attempts, limit allowance, link *connection, expected int) (money.Credits, error) {
	run.State, run.Cap = store.Collecting, limit.credits
	if err := cmp.Or(run.SetStudy(j.study), run.Save()); err != nil {
		return 0, err
	}
	run.Erased = attempts.Erased()
	log, err := run.OpenLog(attempts)
	if err != nil {
		return 0, err
	}
	defer log.Close()

	var pages atomic.Int64
	b := &buyer{
		run: run, prices: j.study.Prices, saved: newShelf(attempts), budget: newBudget(limit, run.Samples, attempts),
		connection: link, log: log, now: j.now, forgotten: j.forgotten,
		answered: func() {
			if n := int(pages.Add(1)); j.Progress != nil {
				j.Progress(n, max(n, expected))
			}
		},
	}
	b.open, b.close = context.WithCancelCause(ctx)
	defer b.close(nil)
	wire, cut := context.WithCancel(context.WithoutCancel(ctx))
	defer cut()
	b.wire = wire
	defer context.AfterFunc(ctx, func() { _ = service.Sleep(wire, grace); cut() })()

	before := b.budget.left
	b.readAll()
	run.Ended = j.now()
	err = cmp.Or(b.failure(), j.forgotten.Count(run), run.Save())
	if err == nil && pages.Load() == 0 && len(attempts.Pages()) == 0 {
		err = firstFault(run.Samples)
	}
	return before - b.budget.left, err
}

// readAll reads the samples side by side, and sets the run's state from how they ended.
func (b *buyer) readAll() {
	var samples sync.WaitGroup
	for i := range b.run.Samples {
		samples.Go(func() { b.read(&b.run.Samples[i]) })
	}
	samples.Wait()
	b.run.State = store.Complete
	for _, outcome := range b.run.Samples {
		if outcome.Stop.Resumable() {
			b.run.State = store.Stopped
		} else if !outcome.Stop.Whole() && b.run.State == store.Complete {
			b.run.State = store.Partial
		}
	}
}

func (b *buyer) read(outcome *store.Outcome) {
	defer b.budget.finish(outcome.Name)
	if outcome.ReusedFrom != "" {
		return
	}
	read := b.readStream
	if outcome.ByDay() {
		read = b.readWindow
	}
	outcome.Detail = ""
	if err := read(outcome); err != nil {
		h := haltOf(err)
		outcome.Stop, outcome.Detail = h.stop, h.detail
	}
}

// firstFault explains a run that got no page at all. A spent budget is no failure: the run says what was cut.
func firstFault(outcomes []store.Outcome) error {
	for _, outcome := range outcomes {
		if !outcome.Stop.OverBudget() {
			return fmt.Errorf("nothing was collected: %w", &halt{outcome.Stop, outcome.Detail})
		}
	}
	return nil
}
