package collect

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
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
	if run.Source != j.source || run.Server != j.serverName() || run.Rebuy != j.Rebuy || len(run.Samples) != len(j.samples) {
		return false
	}
	return !slices.ContainsFunc(j.samples, func(sample queries.Sample) bool {
		held := run.Outcome(sample.Name)
		return held == nil || held.Sample != sample
	})
}

// closeOthers ends every unfinished run but the one that goes on, so that one bad night never blocks a schedule.
func (j *job) closeOthers(own *store.Run) error {
	for _, run := range j.runs {
		if run == own || run.State.Finished() {
			continue
		}
		if err := Close(run); err != nil {
			return err
		}
		j.notify(fmt.Sprintf("closed the unfinished run %s as %s", run.ID, run.State))
	}
	return nil
}

// Close ends an unfinished run for good, with what it has bought. The caller holds the study's lock.
func Close(run *store.Run) error {
	if err := Recount(run); err != nil || run.State.Finished() {
		return err
	}
	run.State = store.Partial
	return run.Save()
}

// Recount works out from its pages how far a killed run came, and buys nothing. Other runs are left as they are.
// The caller holds the study's lock.
func Recount(run *store.Run) error {
	if run.State != store.Collecting {
		return nil
	}
	attempts, err := intactAttempts(run)
	if err != nil {
		return err
	}
	if err := run.WriteLog(attempts); err != nil {
		return err
	}
	b := &buyer{run: run, saved: newShelf(attempts), budget: newBudget(allowance{}, run.Samples, attempts)}
	b.open, b.close = context.WithCancelCause(context.Background())
	b.close(&halt{stop: store.Interrupted})
	b.readAll()
	run.Ended, run.Erased = run.Started, attempts.Erased()
	if len(attempts) > 0 {
		run.Ended = slices.MaxFunc([]time.Time{run.Started, attempts[len(attempts)-1].Time}, time.Time.Compare)
	}
	return run.Save()
}

// intactAttempts reads the log of a run that was cut short. A page that is lost or damaged stays on the bill, but is
// bought again.
func intactAttempts(run *store.Run) (store.Attempts, error) {
	attempts, err := run.ReadLog()
	if err != nil {
		return nil, err
	}
	for i := range attempts {
		a := &attempts[i]
		if a.File == "" {
			continue
		}
		_, err := run.ReadPage(a)
		if errors.Is(err, store.ErrPageChanged) || errors.Is(err, fs.ErrNotExist) {
			a.File, a.Bytes, a.SHA256, a.Fault = "", 0, "", "the saved body was lost"
			forgetLoan(run.Outcome(a.Sample), a.Day)
		} else if err != nil {
			return nil, err
		}
	}
	return attempts, run.Sweep(attempts)
}

// forgetLoan marks a reused day or sample as one to read, since a page of it is gone.
func forgetLoan(outcome *store.Outcome, date queries.Day) {
	outcome.ReusedFrom = ""
	if outcome.ByDay() && outcome.Window.Contains(date) {
		outcome.Days[date-outcome.Window.From].ReusedFrom = ""
	}
}
