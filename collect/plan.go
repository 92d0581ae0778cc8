package collect

import (
	"time"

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
}

// Duration is how long the requests take at a rate, in requests a second.
func (d Demand) Duration(rate float64) time.Duration {
	return service.Duration(d.Requests, rate).Round(time.Second)
}

// after is what is left of the demand once these attempts have been made.
func (d Demand) after(attempts store.Attempts) Demand {
	for _, page := range attempts.Pages() {
		if page.ReusedFrom == "" {
			d.Requests, d.Full = max(1, d.Requests-1), max(0, d.Full-page.Credits)
		}
	}
	return d
}

// NewPlan prices a study without the network, a key or the lock.
func NewPlan(ws store.Workspace, study *queries.Study, opts Options) (*Plan, error) {
	job, err := newJob(ws, study, opts)
	if err != nil {
		return nil, err
	}
	limit, err := job.allow(nil)
	if err != nil {
		return nil, err
	}
	outcomes, _ := job.borrow()
	return price(outcomes, study.Prices, limit), nil
}

// dayOverhead is about how many short or empty pages a day takes beyond its allowance, to wrap round midnight and to
// learn that a stretch has ended.
const dayOverhead = 2

func price(outcomes []store.Outcome, prices queries.Prices, limit allowance) *Plan {
	plan := &Plan{Cap: limit.credits}
	page := prices.Page(queries.PageSize)
	for _, outcome := range outcomes {
		d, pages := Demand{Sample: outcome.Name, Window: outcome.Window}, 0
		switch {
		case outcome.ReusedFrom != "":
			d.HeldDays = outcome.Window.Days()
		case outcome.ByDay():
			for _, day := range outcome.Days {
				if day.ReusedFrom != "" {
					d.HeldDays++
				}
			}
			days := len(outcome.Days) - d.HeldDays
			pages, d.Requests, d.Most = days*outcome.Pages, days*(outcome.Pages+dayOverhead), money.Credits(days*dayCeiling(outcome.Pages))*page
		case outcome.Kind == queries.Timeline:
			pages, d.Most = fullPages(outcome.Sample), money.Credits(pageLimit(outcome.Sample))*prices.Page(queries.PageSize+1)
		default:
			pages, d.Most = outcome.Pages, money.Credits(outcome.Pages)*page
		}
		d.Requests, d.Full = max(d.Requests, pages), money.Credits(pages)*page
		plan.Samples = append(plan.Samples, d)
		plan.Total.Requests += d.Requests
		plan.Total.Full += d.Full
		plan.Total.Most += d.Most
	}
	return plan
}
