package pipeline

import (
	"xstudy/collect"
	"xstudy/collect/service"
	"xstudy/queries"
)

// Planned is what a new run would cost and how long it would take.
type Planned struct {
	Study string `json:"study"`
	collect.Plan
	// FullUSD is the cost if every page is full, and MostUSD the most that the run can cost.
	// Both are within the budget.
	FullUSD     float64 `json:"full_usd"`
	MostUSD     float64 `json:"most_usd"`
	FreeSeconds int     `json:"seconds_at_free_rate"`
	PaidSeconds int     `json:"seconds_at_paid_rate"`
}

// Plan prices a study. It needs no key and no network, and writes nothing.
func (p *Pipeline) Plan(study *queries.Study, opts CollectOptions) (*Planned, error) {
	options, err := p.collectOptions(p.Workspace(), study, opts)
	if err != nil {
		return nil, err
	}
	plan, err := collect.NewPlan(p.Workspace(), study, options)
	if err != nil {
		return nil, err
	}
	return &Planned{
		Study: study.Name, Plan: *plan,
		FullUSD:     study.Prices.USD(min(plan.Total.Full, plan.Cap)),
		MostUSD:     study.Prices.USD(min(plan.Total.Most, plan.Cap)),
		FreeSeconds: int(plan.Total.Duration(service.FreeRate).Seconds()),
		PaidSeconds: int(plan.Total.Duration(service.PaidRate).Seconds()),
	}, nil
}
