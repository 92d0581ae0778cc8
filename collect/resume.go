package collect

import (
	"errors"
	"io/fs"

	"xstudy/collect/buy"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// Close ends an unfinished run for good, with what it has bought. The caller holds the study's lock.
func Close(run *store.Run) error {
	err := Recount(run)
	if err != nil || run.State.Finished() {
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
	newReader(run, attempts, buy.Replay(run, attempts)).readAll()
	run.Erased = attempts.Erased()
	run.Ended = run.Started
	last := len(attempts) - 1
	if last >= 0 && attempts[last].Time.After(run.Started) {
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
			a.File = ""
			a.Bytes = 0
			a.SHA256 = ""
			a.Fault = "the saved body was lost"
			markUnread(run.Outcome(a.Sample), a.Day)
		} else if err != nil {
			return nil, err
		}
	}
	return attempts, run.Sweep(attempts)
}

// markUnread marks a day or sample as one to read, since a page of it is gone.
func markUnread(outcome *store.Outcome, date calendar.Day) {
	outcome.ReusedFrom = ""
	if outcome.ByDay() && outcome.Window.Contains(date) {
		day := &outcome.Days[date-outcome.Window.From]
		day.ReusedFrom = ""
		day.How = store.Missing
	}
}
