package collect

import (
	"math"
	"time"

	"xstudy/collect/sample"
	"xstudy/collect/service"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

// A Plan says what a new run would ask for. Failed attempts are not in it; the budget bounds those.
type Plan struct {
	Samples []Demand `json:"samples"`
	Total   Demand   `json:"total"`
	// Cap is the lower of the run's budget and what is left of the month's.
	Cap money.Credits `json:"cap_credits"`
}

// A Demand is what a sample, or a whole run, has yet to buy.
type Demand struct {
	Sample string          `json:"sample,omitempty"`
	Window calendar.Window `json:"window,omitzero"`
	// HeldDays are the window's days that earlier runs hold.
	HeldDays int `json:"held_days,omitzero"`
	// Requests are about how many it takes. Full is the credits if every page asked for is full.
	Requests int           `json:"requests"`
	Full     money.Credits `json:"full_credits"`
	// Most also allows for short, empty and repeated pages.
	Most money.Credits `json:"most_credits"`
	// Precision is given for a window that is read day by day.
	Precision *Precision `json:"precision,omitzero"`
}

// A Precision is what a window's pages_per_day buys.
type Precision struct {
	// Usual is the posts a day that earlier runs found, or 0.
	Usual float64 `json:"usual_per_day,omitzero"`
	// CountedUpTo is about the most posts that a day can have and be counted.
	CountedUpTo int `json:"counted_up_to"`
	// WeekMargin is about how far the 95% interval of a week's total reaches to either side, as a share of it. It is 0
	// where the usual day is counted. Without Usual it is for a topic far too busy to count.
	WeekMargin float64 `json:"week_margin"`
}

// Duration is how long the requests take at a rate, in requests a second.
func (d Demand) Duration(rate float64) time.Duration {
	return service.Duration(d.Requests, rate).Round(time.Second)
}

// after is what is left of the demand once these attempts have been made.
func (d Demand) after(attempts store.Attempts) Demand {
	for _, page := range attempts.Pages() {
		if page.ReusedFrom == "" {
			d.Requests = max(1, d.Requests-1)
			d.Full = max(0, d.Full-page.Credits)
		}
	}
	return d
}

// NewPlan prices a study without the network, a key or the lock.
func NewPlan(ws store.Workspace, study *queries.Study, opts Options) (*Plan, error) {
	j, err := newJob(ws, study, opts)
	if err != nil {
		return nil, err
	}
	allowance, err := j.held.Allowance(nil)
	if err != nil {
		return nil, err
	}
	outcomes, _ := j.held.Reuse()
	plan := price(outcomes, study.Prices)
	plan.Cap = allowance.Credits
	return plan, nil
}

func price(outcomes []store.Outcome, prices queries.Prices) *Plan {
	plan := &Plan{}
	for _, outcome := range outcomes {
		d := Demand{Sample: outcome.Name, Window: outcome.Window}
		switch {
		case outcome.ReusedFrom != "":
			d.HeldDays = outcome.Window.Days()
		case outcome.ByDay():
			d.Precision = precisionOf(outcome)
			for _, day := range outcome.Days {
				if day.ReusedFrom != "" {
					d.HeldDays++
				} else {
					d.add(sample.DayCost(outcome.Sample, outcome.Usual), prices)
				}
			}
		default:
			d.add(sample.StreamCost(outcome.Sample), prices)
		}
		plan.Samples = append(plan.Samples, d)
		plan.Total.Requests += d.Requests
		plan.Total.Full += d.Full
		plan.Total.Most += d.Most
	}
	return plan
}

func (d *Demand) add(cost sample.Cost, prices queries.Prices) {
	d.Requests += cost.Requests
	d.Full += prices.Page(cost.Pages * queries.PageSize)
	d.Most += prices.Page(cost.MostPosts)
}

func precisionOf(outcome store.Outcome) *Precision {
	const week = 7
	margin := sample.Margin(outcome.Sample, outcome.Usual, week)
	return &Precision{
		Usual: outcome.Usual, CountedUpTo: outcome.Pages * queries.PageSize, WeekMargin: math.Ceil(margin*100) / 100,
	}
}
