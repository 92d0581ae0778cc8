package archive

import (
	"slices"
	"time"

	"xstudy/collect/store"
	"xstudy/queries"
)

const (
	// resumeWithin is how long a run that was cut short may go on, and one that lacks its report answers for its work.
	resumeWithin = 24 * time.Hour
	// returnWithin is how long a finished run answers for the same work.
	returnWithin = 30 * time.Minute
)

// An Action says how a piece of work is done.
type Action string

// The actions.
const (
	Started  Action = "started"
	Resumed  Action = "resumed"
	Returned Action = "returned"
)

// Choose finds the run that answers for the work. It is nil where a new one must be started.
func (h *Holdings) Choose() (*store.Run, Action, error) {
	entry := h.lastAttempt()
	if entry == nil || h.work.Fresh {
		return nil, Started, nil
	}
	run := h.openSound(entry)
	if run == nil {
		return nil, Started, nil
	}
	young := h.work.Now.Sub(run.Started) < resumeWithin
	if young && !run.State.Finished() {
		return run, Resumed, nil
	}
	overBudget := slices.ContainsFunc(run.Samples, func(sample store.Outcome) bool { return sample.Stop.OverBudget() })
	if young && overBudget && run.Erasure == "" {
		allowance, err := h.Allowance(run)
		if err != nil || allowance.Credits > run.Cap {
			return run, Resumed, err
		}
	}
	// A later run may hold better days, and windows are put together again for nothing.
	if entry != h.own[len(h.own)-1] && h.work.onlyWindows() {
		return nil, Started, nil
	}
	awaitsReport := young && run.State == store.Complete && h.work.Unreported != nil && h.work.Unreported(run)
	justEnded := run.State.Finished() && h.work.Now.Sub(run.Ended) < returnWithin
	if awaitsReport || justEnded {
		return run, Returned, nil
	}
	return nil, Started, nil
}

// lastAttempt is the study's newest run of the same work, or nil.
func (h *Holdings) lastAttempt() *store.Entry {
	for _, entry := range slices.Backward(h.reusable.Own) {
		if h.work.doneBy(entry) {
			return entry
		}
	}
	return nil
}

func (w *Work) doneBy(entry *store.Entry) bool {
	// A complete run that bought days again has done the plain work too.
	sameRebuy := entry.Rebuy == w.Rebuy || w.Rebuy.Days() == 0 && entry.State == store.Complete
	if !sameRebuy || len(entry.Samples) != len(w.Samples) {
		return false
	}
	return !slices.ContainsFunc(w.Samples, func(sample queries.Sample) bool {
		held := entry.Outcome(sample.Name)
		return held == nil || held.Sample != sample
	})
}

func (w *Work) onlyWindows() bool {
	return !slices.ContainsFunc(w.Samples, func(sample queries.Sample) bool { return sample.Window.Days() == 0 })
}
