package mcpserver

import (
	"context"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/queries/money"
)

type studyArgs struct {
	Study string `json:"study" jsonschema:"a study's name in queries/, or its file's path"`
}

// planned is the totals alone: an agent has no use for each sample's.
type planned struct {
	Study       string  `json:"study"`
	Samples     int     `json:"samples"`
	Requests    int     `json:"requests"`
	FullUSD     float64 `json:"full_usd"`
	MostUSD     float64 `json:"most_usd"`
	CeilingUSD  float64 `json:"ceiling_left_usd"`
	FreeSeconds int     `json:"seconds_at_free_rate"`
	PaidSeconds int     `json:"seconds_at_paid_rate"`
	Warning     string  `json:"warning,omitempty"`
}

func (s *server) plan(_ context.Context, p *pipeline.Pipeline, in studyArgs) (view[planned], error) {
	study, err := s.study(in.Study)
	if err != nil {
		return nil, err
	}
	if err := checkPrices(study.Prices); err != nil {
		return nil, err
	}
	plan, err := p.Plan(study, pipeline.CollectOptions{})
	if err != nil {
		return nil, err
	}
	out := planned{plan.Study, len(plan.Samples), plan.Total.Requests, plan.FullUSD, plan.MostUSD, s.ceiling.leftUSD(), plan.FreeSeconds, plan.PaidSeconds, ""}
	if min(plan.Cap, s.ceiling.room(study.Prices)) < plan.Total.Full {
		out.Warning = "the study's budget or the server's ceiling does not cover full pages, so the run may be partial"
	}
	return whole(out), nil
}

type collectArgs struct {
	studyArgs
	Fresh bool   `json:"fresh,omitzero" jsonschema:"start a new run even if an earlier one would do; all but the finished days of windows is bought again"`
	AsOf  string `json:"as_of,omitempty" jsonschema:"count windows back from this past UTC date, as in 2026-09-30"`
}

type collected struct {
	pipeline.Collected
	CutsLeftOut int     `json:"cuts_left_out,omitzero"`
	CeilingUSD  float64 `json:"ceiling_left_usd"`
}

func (s *server) collect(ctx context.Context, p *pipeline.Pipeline, in collectArgs) (view[collected], error) {
	opts := pipeline.CollectOptions{Rate: s.Rate, Fresh: in.Fresh}
	if in.AsOf != "" && opts.AsOf.UnmarshalText([]byte(in.AsOf)) != nil {
		return nil, refuse("as_of is not a date", "write year-month-day, as in 2026-09-30")
	}
	study, err := s.study(in.Study)
	if err != nil {
		return nil, err
	}
	var run *pipeline.Collected
	err = s.ceiling.spend(ctx, study.Prices, func(room money.Credits) (_ money.Credits, err error) {
		opts.Ceiling = &room
		if run, err = p.Collect(ctx, study, opts); run == nil {
			return 0, err
		}
		return run.Spent, err
	})
	if err != nil {
		return nil, err
	}
	out := collected{Collected: *run, CeilingUSD: s.ceiling.leftUSD()}
	out.Path = s.shown(run.Path)
	return func(keep int) collected {
		out.Cuts, out.CutsLeftOut = first(run.Cuts, keep)
		return out
	}, nil
}
