package archive

import (
	"errors"
	"path/filepath"
	"time"

	"xstudy/collect/store"
	"xstudy/queries/money"
)

// An Allowance is the most that a run may spend in all, and the stop that names the cap behind it.
type Allowance struct {
	Credits money.Credits
	Stop    store.Stop
}

// Allowance is the lower of the run's budget and what the study's other runs have left of the month's.
// resumed is the run that goes on, or nil.
func (h *Holdings) Allowance(resumed *store.Run) (Allowance, error) {
	study := h.work.Study
	if study.MonthlyBudget == 0 {
		return Allowance{study.Budget, store.Budget}, nil
	}
	spent, err := h.monthSpend()
	if err != nil {
		return Allowance{}, err
	}
	if resumed != nil {
		delete(spent, resumed.Dir)
	}
	left := study.MonthlyBudget
	for _, credits := range spent {
		left -= credits
	}
	if left < study.Budget {
		return Allowance{max(0, left), store.MonthlyBudget}, nil
	}
	return Allowance{study.Budget, store.Budget}, nil
}

// monthSpend gives what each run has cost this month, by the folder that it has or had.
func (h *Holdings) monthSpend() (map[string]money.Credits, error) {
	ws := h.reusable.ws
	month := store.MonthOf(h.work.Now)
	spellings := ws.Spellings(h.work.Study.Name)
	spent := map[string]money.Credits{}
	// Each source overrules those before it. A run of which only the folder is known may have spent a whole budget.
	for _, study := range spellings {
		for _, id := range ws.RunIDs(study) {
			if month.Holds(id) {
				spent[filepath.Join(ws.Data(study), id)] = h.work.Study.Budget
			}
		}
	}
	for id, credits := range h.work.Remembered {
		if month.Holds(id) {
			spent[filepath.Join(ws.Data(h.work.Study.Name), id)] = credits
		}
	}
	for _, study := range spellings {
		if err := addRecorded(spent, ws, study, h.work.Now); err != nil {
			return nil, err
		}
	}
	return spent, nil
}

// addRecorded sets the month's spend of the runs that a study's record lists, and then of those whose log is sound.
func addRecorded(spent map[string]money.Credits, ws store.Workspace, study string, now time.Time) error {
	entries, err := ws.List(study)
	if err != nil {
		return err
	}
	record, err := ws.Spending(study)
	if errors.Is(err, store.ErrDamaged) && len(entries) > 0 {
		ws.PassOver(err) // The logs tell the same.
	} else if err != nil {
		return err
	}
	month := store.MonthOf(now)
	recorded := map[string]store.Spend{}
	data := ws.Data(study)
	for _, line := range record {
		if line.Month == month {
			recorded[line.Run] = line
			spent[filepath.Join(data, line.Run)] = line.Credits
		}
	}
	for _, entry := range entries {
		if entry.Source == store.FromImport {
			delete(spent, entry.Dir)
			continue
		}
		if !maySpendIn(entry, now) {
			continue
		}
		line, listed := recorded[entry.ID]
		_, attempts := readLog(ws, entry)
		logged := attempts.SpentByMonth()[month]
		switch {
		case attempts == nil && !listed && !month.Holds(entry.ID):
			spent[entry.Dir] = entry.Cap
		case attempts == nil:
		case line.State == store.Settled:
			// data/ may have been restored from before the run was settled.
			spent[entry.Dir] = max(logged, line.Credits)
		default:
			spent[entry.Dir] = logged
		}
	}
	return nil
}

// maySpendIn reports whether a run can have made a request in the month of now. A run is resumed for a day at most,
// and then ends within days even at the free rate.
func maySpendIn(entry *store.Entry, now time.Time) bool {
	first := time.Date(now.UTC().Year(), now.UTC().Month(), 1, 0, 0, 0, 0, time.UTC)
	if entry.State == store.Collecting {
		return entry.Started.After(first.AddDate(0, -1, 0))
	}
	return !entry.Started.Before(first) || !entry.Ended.Before(first)
}

// readLog gives no attempts, not even an empty list, for a run that is damaged.
func readLog(ws store.Workspace, entry *store.Entry) (*store.Run, store.Attempts) {
	run := entry.Open()
	if run == nil {
		return nil, nil
	}
	attempts, err := run.ReadLog()
	if err != nil {
		ws.PassOver(err)
	}
	return run, attempts
}

// Settle brings the study's record of spend up to date with this month's logs: those of runs that were killed, and of
// runs from before there was a record. The caller holds the study's lock.
func Settle(ws store.Workspace, study string, now time.Time) error {
	entries, err := ws.List(study)
	if err != nil {
		return err
	}
	record, err := ws.Spending(study)
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return err
	}
	states := map[string]store.Event{}
	for _, line := range record {
		states[line.Run] = line.State
	}
	for _, entry := range entries {
		state := states[entry.ID]
		if entry.Source == store.FromImport || state == store.Settled || state == "" && !maySpendIn(entry, now) {
			continue
		}
		run, attempts := readLog(ws, entry)
		if attempts == nil {
			continue
		}
		if err := run.RecordSpend(attempts.SpentByMonth(), store.Settled); err != nil {
			return err
		}
	}
	return nil
}
