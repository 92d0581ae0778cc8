package collect

import (
	"context"
	"fmt"
	"slices"
	"time"

	"xstudy/collect/erase"
	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/usage"
)

// A job is one call's study, options and view of earlier runs.
type job struct {
	Options
	ws      store.Workspace
	study   *queries.Study
	source  store.Source
	server  string
	started time.Time
	samples []queries.Sample
	runs    []*store.Run
	// forgotten is nil where the study has forgotten nobody.
	forgotten *erase.List
}

func newJob(ws store.Workspace, study *queries.Study, opts Options) (j *job, err error) {
	j = &job{Options: opts, ws: ws, study: study, source: store.FromService}
	if opts.Simulated {
		j.source = store.FromSimulator
	}
	j.started = j.now()
	if j.server, err = service.Server(opts.BaseURL); err != nil {
		return nil, err
	}
	if j.samples, err = study.Samples(j.started, opts.AsOf); err != nil {
		return nil, err
	}
	overlaps := func(s queries.Sample) bool { return s.Window.Overlaps(opts.Rebuy) }
	if opts.Rebuy.Days() > 0 && !slices.ContainsFunc(j.samples, overlaps) {
		return nil, &usage.Error{Problem: "--rebuy names no day in any search's window", Mend: fmt.Sprintf("add --as-of %s to move the windows there", opts.Rebuy.To)}
	}
	if j.forgotten, err = erase.Load(ws, study.Name); err != nil {
		return nil, err
	}
	j.runs, err = ws.Runs(study.Name)
	return j, err
}

func (j *job) now() time.Time {
	if j.Now != nil {
		return j.Now().UTC()
	}
	return time.Now().UTC().Truncate(time.Millisecond)
}

func (j *job) notify(line string) {
	if j.Notify != nil {
		j.Notify(line)
	}
}

// serverName identifies the server for reuse. The simulator is the same world on whatever port.
func (j *job) serverName() string {
	if j.Simulated {
		return ""
	}
	return j.server
}

func (j *job) sameServer(run *store.Run) bool {
	return run.Source == j.source && run.Server == j.serverName()
}

// collect starts result.Run, or goes on with it.
func (j *job) collect(ctx context.Context, result *Result) error {
	limit, err := j.allow(result.Run)
	if err != nil {
		return err
	}
	var outcomes []store.Outcome
	var loans []loan
	var attempts store.Attempts
	if result.Run == nil {
		outcomes, loans = j.borrow()
	} else {
		j.notify("resuming run " + result.Run.ID)
		if attempts, err = intactAttempts(result.Run); err != nil {
			return err
		}
		outcomes = result.Run.Samples
	}
	if j.Ceiling != nil && attempts.Spent()+*j.Ceiling < limit.credits {
		limit = allowance{attempts.Spent() + *j.Ceiling, store.Ceiling}
	}
	whole := price(outcomes, j.study.Prices, limit).Total
	link := &connection{}
	if whole.Requests > 0 {
		if link, err = j.connect(ctx, whole.after(attempts), max(0, limit.credits-attempts.Spent())); err != nil {
			return err
		}
	}
	if result.Run == nil {
		if result.Run, attempts, err = j.create(outcomes, loans); err != nil {
			return err
		}
	}
	if result.Spent, err = j.buy(ctx, result.Run, attempts, limit, link, whole.Requests); err != nil {
		return err
	}
	return j.forgotten.Conclude(ctx, result.Run)
}

func (j *job) create(outcomes []store.Outcome, loans []loan) (*store.Run, store.Attempts, error) {
	manifest := store.Manifest{Source: j.source, Server: j.serverName(), State: store.Collecting, Started: j.started, Rebuy: j.Rebuy, Samples: outcomes}
	attempts := make(store.Attempts, len(loans))
	run, err := j.ws.Create(j.study, manifest, func(run *store.Run) error {
		for i, loan := range loans {
			attempts[i] = loan.attempt
			if err := run.LinkPage(loan.from, &attempts[i]); err != nil {
				return err
			}
		}
		return run.WriteLog(attempts)
	})
	if err != nil {
		return nil, nil, err
	}
	if len(loans) > 0 {
		j.notify(fmt.Sprintf("started run %s, reusing %d pages of earlier runs", run.ID, len(loans)))
	} else {
		j.notify("started run " + run.ID)
	}
	return run, attempts, nil
}
