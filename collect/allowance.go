package collect

import (
	"strings"
	"time"

	"xstudy/collect/store"
	"xstudy/queries/money"
)

// An allowance is the most that a run may spend in all, and the stop that names the cap behind it.
type allowance struct {
	credits money.Credits
	stop    store.Stop
}

// allow takes the lower of the run's cap and what the study's other runs have left of the month's.
// own is the run that goes on, or nil.
func (j *job) allow(own *store.Run) (allowance, error) {
	limit := allowance{j.study.Budget, store.Budget}
	if j.study.MonthlyBudget == 0 {
		return limit, nil
	}
	month := time.Date(j.started.Year(), j.started.Month(), 1, 0, 0, 0, 0, time.UTC)
	left := j.study.MonthlyBudget
	onDisk := map[string]bool{}
	for _, run := range j.runs {
		onDisk[run.ID] = true
		// A run is resumed for a day at most, and then ends within days even at the free rate.
		if run == own || run.Source == store.FromImport || run.Started.Before(month.AddDate(0, -1, 0)) {
			continue
		}
		attempts, err := run.ReadLog()
		if err != nil {
			return allowance{}, err
		}
		for i := range attempts {
			if !attempts[i].Time.Before(month) {
				left -= attempts[i].Spent()
			}
		}
	}
	for id, credits := range j.Remembered {
		if !onDisk[id] && strings.HasPrefix(id, month.Format("200601")) {
			left -= credits
		}
	}
	if left < limit.credits {
		limit = allowance{max(0, left), store.MonthlyBudget}
	}
	return limit, nil
}
