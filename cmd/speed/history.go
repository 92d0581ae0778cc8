package main

import (
	"fmt"
	"time"

	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/simulator"
)

// A history is the shipped weekly study, run every day.
type history struct {
	study string
	runs  int
}

// histories are a tenth of a year, and a year.
func (b *bench) histories() (short, long history, err error) {
	if short, err = b.history(b.scaled(36, 2)); err == nil {
		long, err = b.history(b.scaled(365, 20))
	}
	return short, long, err
}

func (b *bench) history(runs int) (history, error) {
	h := history{fmt.Sprintf("speed-daily-%d", runs), runs}
	study, err := b.shippedStudy("agent-teams-weekly", h.study)
	if err != nil {
		return h, err
	}
	if reports, err := summary.LoadAll(b.ws.Reports(h.study)); err == nil && len(reports) == runs {
		return h, nil
	}
	progress("making %s", h.study)
	if err := b.forget(h.study); err != nil {
		return h, err
	}
	for ago := runs - 1; ago >= 0; ago-- {
		now := func() time.Time { return fetched.AddDate(0, 0, -ago) }
		service := simulator.New(simulator.AgentTeams(seed), simulator.Config{Now: now, Rate: -1})
		p := pipeline.Pipeline{Dir: b.ws.Dir, Key: "simulated-key", Transport: service, Now: now, Simulated: true}
		collected, err := p.Collect(b.ctx, study, pipeline.CollectOptions{Rate: 1e6})
		if err != nil {
			return h, err
		}
		if _, err := p.Classify(b.ctx, collected.Path, nil); err != nil {
			return h, err
		}
		if _, err := p.Analyze(b.ctx, collected.Path); err != nil {
			return h, err
		}
	}
	return h, nil
}

func (b *bench) historyRows() error {
	short, long, err := b.histories()
	if err != nil {
		return err
	}
	c, err := b.large(english, 1)
	if err != nil {
		return err
	}
	for _, verb := range []string{"trend", "status"} {
		took := b.race(b.verb(verb, long.study), b.verb(verb, short.study), b.peer(c).job)
		work := fmt.Sprintf("`%s`, %d daily runs", verb, long.runs)
		b.judge(work, took[0], took[1], limit{times: 11, of: fmt.Sprintf("the time for %d", short.runs)})
		b.judge(work, took[0], took[2], limit{times: 1, of: fmt.Sprintf("DuckDB's %s-post job", report.Count(c.posts))})
	}
	return nil
}
