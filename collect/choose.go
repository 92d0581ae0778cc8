package collect

import (
	"slices"
	"time"

	"xstudy/collect/store"
	"xstudy/queries"
)

const (
	// resumeWithin is how long a run that was cut short may go on.
	resumeWithin = 24 * time.Hour
	// returnWithin is how long a finished run answers for the same work.
	returnWithin = 30 * time.Minute
)

// An Action says what Collect did.
type Action string

// The actions.
const (
	Started  Action = "started"
	Resumed  Action = "resumed"
	Returned Action = "returned"
)

// choose finds the run that answers for this work, or nil if a new one must start.
func (j *job) choose() (*store.Run, Action, error) {
	if j.Fresh {
		return nil, Started, nil
	}
	for i, run := range slices.Backward(j.runs) {
		if !j.sameWork(run) {
			continue
		}
		young := j.started.Sub(run.Started) < resumeWithin
		if young && !run.State.Finished() {
			return run, Resumed, nil
		}
		if young && run.Erasure == "" && slices.ContainsFunc(run.Samples, func(o store.Outcome) bool { return o.Stop.OverBudget() }) {
			if limit, err := j.allow(run); err != nil || limit.credits > run.Cap {
				return run, Resumed, err
			}
		}
		// A later run may hold better days, and windows are put together again for nothing.
		if i < len(j.runs)-1 && !slices.ContainsFunc(j.samples, func(s queries.Sample) bool { return s.Window.Days() == 0 }) {
			break
		}
		awaited := young && run.State == store.Complete && j.Unreported != nil && j.Unreported(run)
		if awaited || run.State.Finished() && j.started.Sub(run.Ended) < returnWithin {
			return run, Returned, nil
		}
		break
	}
	return nil, Started, nil
}

func (j *job) sameWork(run *store.Run) bool {
	// A complete run that bought days again has done the plain work too.
	sameRebuy := run.Rebuy == j.Rebuy || j.Rebuy.Days() == 0 && run.State == store.Complete
	if !j.sameServer(run) || !sameRebuy || len(run.Samples) != len(j.samples) {
		return false
	}
	return !slices.ContainsFunc(j.samples, func(sample queries.Sample) bool {
		held := run.Outcome(sample.Name)
		return held == nil || held.Sample != sample
	})
}
