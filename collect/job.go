package collect

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"xstudy/collect/archive"
	"xstudy/collect/buy"
	"xstudy/collect/erase"
	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/money"
	"xstudy/queries/usage"
)

// A job is one call's study, options and view of earlier runs.
type job struct {
	Options
	ws    store.Workspace
	study *queries.Study
	work  archive.Work
	held  *archive.Holdings
	// server is where requests go.
	server string
	// forgotten is nil where nobody has been forgotten.
	forgotten *erase.List

	// The rest is set by start or resume.
	run       *store.Run
	attempts  store.Attempts
	allowance archive.Allowance
	// connection is nil if there is nothing to buy.
	connection *buy.Connection
	// expected is about how many requests the whole run takes.
	expected int
}

func newJob(ws store.Workspace, study *queries.Study, opts Options) (*job, error) {
	server, err := service.Server(opts.BaseURL)
	if err != nil {
		return nil, err
	}
	j := &job{Options: opts, ws: ws, study: study, server: server}
	j.work = archive.Work{
		Study: study, Source: store.FromService, Server: server, Now: j.now(),
		Rebuy: opts.Rebuy, Fresh: opts.Fresh, Remembered: opts.Remembered, Unreported: opts.Unreported,
	}
	if opts.Simulated {
		j.work.Source = store.FromSimulator
		j.work.Server = "" // The simulator is the same world on whatever port.
	}
	j.work.Samples, err = study.Samples(j.work.Now, opts.AsOf)
	if err != nil {
		return nil, err
	}
	overlaps := func(s queries.Sample) bool { return s.Window.Overlaps(opts.Rebuy) }
	if opts.Rebuy.Days() > 0 && !slices.ContainsFunc(j.work.Samples, overlaps) {
		return nil, &usage.Error{
			Problem: "--rebuy names no day in any search's window",
			Mend:    fmt.Sprintf("add --as-of %s to move the windows there", opts.Rebuy.To),
		}
	}
	j.forgotten, err = erase.Load(ws, study.Name)
	if err != nil {
		return nil, err
	}
	j.held, err = archive.For(ws, j.work)
	return j, err
}

func (j *job) now() time.Time {
	if j.Now != nil {
		return j.Now().UTC()
	}
	return time.Now().UTC().Truncate(time.Millisecond)
}

func (j *job) notify(format string, args ...any) {
	if j.Notify != nil {
		j.Notify(fmt.Sprintf(format, args...))
	}
}

// start makes a new run, with what earlier ones hold already in it.
func (j *job) start(ctx context.Context) error {
	outcomes, reused := j.held.Reuse()
	if err := j.connect(ctx, outcomes); err != nil {
		return err
	}
	recounted, err := j.recountOthers()
	if err != nil {
		return err
	}
	if recounted {
		outcomes, reused = j.held.Reuse()
	}
	if err := j.prepare(ctx, outcomes); err != nil {
		return err
	}
	manifest := store.Manifest{
		Source: j.work.Source, Server: j.work.Server, State: store.Collecting, Started: j.work.Now,
		Rebuy: j.Rebuy, Samples: outcomes,
	}
	j.run, err = j.ws.Create(j.study, manifest, func(run *store.Run) (err error) {
		j.attempts, err = reusePages(run, reused)
		return err
	})
	if err != nil {
		return err
	}
	if len(reused) > 0 {
		j.notify("started run %s, reusing %d pages of earlier runs", j.run.ID, len(j.attempts))
	} else {
		j.notify("started run %s", j.run.ID)
	}
	return nil
}

// resume takes up a run that was cut short.
func (j *job) resume(ctx context.Context, run *store.Run) (err error) {
	j.run = run
	j.notify("resuming run %s", run.ID)
	if err := j.connect(ctx, run.Samples); err != nil {
		return err
	}
	j.attempts, err = intactAttempts(run)
	if err != nil {
		return err
	}
	run.Format = store.Format
	run.Version = store.Version
	return j.prepare(ctx, run.Samples)
}

// connect makes sure that the service will answer, if the samples have anything to ask.
func (j *job) connect(ctx context.Context, outcomes []store.Outcome) error {
	if j.connection != nil || price(outcomes, j.study.Prices).Total.Requests == 0 {
		return nil
	}
	client, err := service.NewClient(j.server, j.Key, j.Transport)
	if err != nil {
		return err
	}
	j.connection, err = buy.Connect(ctx, client, j.Rate)
	return err
}

// prepare finds what the run may spend, and says what lies ahead before anything is bought.
func (j *job) prepare(ctx context.Context, outcomes []store.Outcome) (err error) {
	// Looking through the runs may have shown that a page is lost.
	if err := j.connect(ctx, outcomes); err != nil {
		return err
	}
	j.allowance, err = j.held.Allowance(j.run)
	if err != nil {
		return err
	}
	spent := j.attempts.Spent()
	if j.Ceiling != nil && spent+*j.Ceiling < j.allowance.Credits {
		j.allowance = archive.Allowance{Credits: spent + *j.Ceiling, Stop: store.Ceiling}
	}
	whole := price(outcomes, j.study.Prices).Total
	j.expected = whole.Requests
	if whole.Requests > 0 {
		j.announce(whole.after(j.attempts), max(0, j.allowance.Credits-spent))
	}
	return nil
}

func (j *job) announce(ahead Demand, room money.Credits) {
	dollars := func(credits money.Credits) string { return money.Dollars(j.study.Prices.USD(credits)) }
	c := j.connection
	cost := min(ahead.Full, room)
	j.notify("%s, so about %d requests take about %s at %g a second, for about %s",
		c.Basis, ahead.Requests, max(time.Second, ahead.Duration(c.Rate)), c.Rate, dollars(cost))
	if c.Account != nil && c.Account.Balance < cost {
		j.notify("warning: the balance of %d credits is below the %d that full pages would cost; "+
			"if it runs out, top up and repeat the command", c.Account.Balance, cost)
	}
	if room < ahead.Full {
		j.notify("warning: the budget leaves %s of the %s that full pages would cost; each sample gets a fair part",
			dollars(room), dollars(ahead.Full))
	}
}

// buy reads every sample, records how each ended, and returns what that cost.
func (j *job) buy(ctx context.Context) (money.Credits, error) {
	run := j.run
	run.State = store.Collecting
	run.Cap = j.allowance.Credits
	if err := cmp.Or(run.SetStudy(j.study), run.Save()); err != nil {
		return 0, err
	}
	run.Erased = j.attempts.Erased()
	var pages atomic.Int64
	buyer, err := buy.Open(ctx, run, j.attempts, buy.Terms{
		Connection: j.connection, Prices: j.study.Prices, Allowance: j.allowance, Forgotten: j.forgotten, Now: j.now,
		Answered: func() {
			n := int(pages.Add(1))
			if j.Progress != nil {
				j.Progress(n, max(n, j.expected))
			}
		},
	})
	if err != nil {
		return 0, err
	}
	newReader(run, j.attempts, buyer).readAll()
	run.Ended = j.now()
	err = cmp.Or(buyer.Close(), j.forgotten.Count(run), run.Save())
	if err == nil && pages.Load() == 0 && len(j.attempts.Pages()) == 0 {
		err = firstFault(run.Samples)
	}
	return buyer.Spent() - j.attempts.Spent(), err
}

// firstFault explains a run that got no page at all. A spent budget is no failure: the run says what was cut.
func firstFault(outcomes []store.Outcome) error {
	for _, outcome := range outcomes {
		if !outcome.Stop.OverBudget() {
			return fmt.Errorf("nothing was collected: %w", &buy.Error{Stop: outcome.Stop, Detail: outcome.Detail})
		}
	}
	return nil
}

// recountOthers finds the days that killed runs had finished, so that they are not bought again. It reports whether
// there was such a run.
func (j *job) recountOthers() (recounted bool, err error) {
	for _, run := range j.held.Unfinished(nil) {
		recounted = recounted || run.State == store.Collecting
		if err := Recount(run); err != nil {
			return false, err
		}
	}
	if recounted {
		j.held, err = archive.For(j.ws, j.work)
	}
	return recounted, err
}

// closeOthers ends the unfinished runs that this one has taken the place of.
func (j *job) closeOthers() error {
	for _, run := range j.held.Unfinished(j.run) {
		if err := Close(run); err != nil {
			return err
		}
		j.notify("closed the unfinished run %s as %s", run.ID, run.State)
	}
	return nil
}
