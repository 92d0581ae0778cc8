package collect

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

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
	if last := len(attempts) - 1; last >= 0 && attempts[last].Time.After(run.Started) {
		run.Ended = attempts[last].Time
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
func forgetLoan(outcome *store.Outcome, date calendar.Day) {
	outcome.ReusedFrom = ""
	if outcome.ByDay() && outcome.Window.Contains(date) {
		outcome.Days[date-outcome.Window.From].ReusedFrom = ""
	}
}
