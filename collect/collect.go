// Package collect decides what to ask the service for, pays for it and keeps it.
//
// Package archive says what earlier runs hold, package sample what to ask next, and package buy pays for the answers.
//
// Collection is a deterministic function of the pages that come back. A run that was cut short therefore needs no
// checkpoint: it is played again from the start, finds on disk each page that it has bought, and pays for the rest.
package collect

import (
	"context"
	"errors"
	"net/http"
	"time"

	"xstudy/collect/archive"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

// Options say where and how to collect. The zero value, with a Key, collects from the real service.
type Options struct {
	Key     string
	BaseURL string
	// Rate is in requests a second. 0 finds it from the account.
	Rate float64
	// Fresh starts a new run even where an earlier one would do. Finished days are still reused.
	Fresh bool
	// AsOf ends windows at that day's midnight. Rebuy names days to buy again.
	AsOf  calendar.Day
	Rebuy calendar.Window
	// Remembered gives, by run, the credits that reports record. They count toward the month.
	Remembered map[string]money.Credits
	// Unreported, if set, tells the runs that have no report yet. Such a run answers for its work for a day, not half
	// an hour.
	Unreported func(*store.Run) bool
	// Ceiling, if set, caps what this call may add to the bill, whatever the study allows.
	Ceiling *money.Credits
	// Simulated marks the run's data as made up.
	Simulated bool
	// Notify receives lines for the user, and Progress the pages in hand out of those expected. Either may be nil.
	Notify   func(string)
	Progress func(pages, expected int)
	// Transport replaces the network, and Now the calendar.
	Transport http.RoundTripper
	Now       func() time.Time
}

// A Result is the run that answers for the work.
type Result struct {
	Run    *store.Run
	Action archive.Action
	// Spent is what this call added to the run's bill, held credits included.
	Spent money.Credits
}

// Collect buys a study's pages, or goes on with its unfinished run. The caller holds the study's lock.
//
// What the service does wrong is recorded in the run's outcomes. An error means that the run could not start, that it
// bought nothing usable, or that a signal or the disk stopped it; the Result is then still given if a run exists.
// A call that cannot start changes nothing.
func Collect(ctx context.Context, ws store.Workspace, study *queries.Study, opts Options) (*Result, error) {
	j, err := newJob(ws, study, opts)
	if err != nil {
		return nil, err
	}
	run, action, err := j.held.Choose()
	if err != nil {
		return nil, err
	}
	result := &Result{Run: run, Action: action}
	switch action {
	case archive.Returned:
		j.notify("run %s has just done this work, so nothing is bought; --fresh starts a new run", run.ID)
		return result, run.SetStudy(study)
	case archive.Resumed:
		err = j.resume(ctx, run)
	case archive.Started:
		err = j.start(ctx)
	}
	if err != nil {
		return nil, err
	}
	result.Run = j.run
	result.Spent, err = j.buy(ctx)
	if err != nil {
		return result, err
	}
	return result, errors.Join(j.forgotten.Conclude(ctx, j.run), j.closeOthers())
}
