package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"xstudy/queries/hint"
	"xstudy/queries/money"
)

// SpendFile records what a study's runs have cost. It lies in the study's reports, so that it outlives data/.
const SpendFile = "spend.csv"

const spendHeader = "run,month,credits,state"

var spendLine = regexp.MustCompile(`^([\w-]+),(\d{4}-\d\d),(\d{1,18}),(reserved|settled)$`)

// A Month is a UTC month, such as "2027-01".
type Month string

// MonthOf returns the month that holds a time.
func MonthOf(t time.Time) Month { return Month(t.UTC().Format("2006-01")) }

// Holds reports whether the run with this id started in the month.
func (m Month) Holds(runID string) bool {
	return strings.HasPrefix(runID, strings.Replace(string(m), "-", "", 1))
}

// A Spend is what one run cost in one month. While its State is Reserved, Credits are the most that it can have cost.
type Spend struct {
	Run     string
	Month   Month
	Credits money.Credits
	State   Event
}

// Spending reads a study's record of spend. With an ErrDamaged, it still returns the lines that it understood.
func (w Workspace) Spending(study string) ([]Spend, error) {
	path := filepath.Join(w.Reports(study), SpendFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	lines := strings.Fields(strings.TrimPrefix(string(data), "\uFEFF"))
	sound := slices.Contains(lines, spendHeader)
	var record []Spend
	for _, line := range lines {
		field := spendLine.FindStringSubmatch(line)
		if field == nil {
			sound = sound && line == spendHeader
			continue
		}
		credits, _ := strconv.ParseInt(field[3], 10, 64) // The pattern allows only what fits.
		record = append(record, Spend{field[1], Month(field[2]), money.Credits(credits), Event(field[4])})
	}
	// A merge in git can leave several lines for a run's month. The largest holds, and of equals the settled one.
	slices.SortFunc(record, func(a, b Spend) int {
		return cmp.Or(compareSpend(a, b), cmp.Compare(b.Credits, a.Credits), cmp.Compare(b.State, a.State))
	})
	record = slices.CompactFunc(record, func(a, b Spend) bool { return compareSpend(a, b) == 0 })
	if !sound {
		return record, hint.With(fmt.Errorf("%s is %w: its lines must be %s", path, ErrDamaged, spendHeader),
			"restore it from git, or delete it to count only the runs and reports that are left")
	}
	return record, nil
}

func compareSpend(a, b Spend) int {
	return cmp.Or(cmp.Compare(a.Run, b.Run), cmp.Compare(a.Month, b.Month))
}

// SpentByMonth is what the attempts count against the budget of each month.
func (as Attempts) SpentByMonth() map[Month]money.Credits {
	spent := map[Month]money.Credits{}
	for i := range as {
		if credits := as[i].Spent(); credits > 0 {
			spent[MonthOf(as[i].Time)] += credits
		}
	}
	return spent
}

// RecordSpend replaces the run's lines in its study's record. The caller holds the study's lock.
func (r *Run) RecordSpend(spent map[Month]money.Credits, state Event) error {
	ws, ok := Holding(r)
	if !ok {
		return nil
	}
	record, err := ws.Spending(r.Study)
	if err != nil && !errors.Is(err, ErrDamaged) {
		return err
	}
	record = slices.DeleteFunc(record, func(line Spend) bool { return line.Run == r.ID })
	for month, credits := range spent {
		record = append(record, Spend{r.ID, month, credits, state})
	}
	if len(spent) == 0 {
		record = append(record, Spend{r.ID, MonthOf(r.Started), 0, state})
	}
	slices.SortFunc(record, compareSpend)
	file := bytes.NewBufferString(spendHeader + "\n")
	for _, line := range record {
		fmt.Fprintf(file, "%s,%s,%d,%s\n", line.Run, line.Month, line.Credits, line.State)
	}
	return ws.WriteFile(filepath.Join(ws.Reports(r.Study), SpendFile), file.Bytes(), PublicFile)
}

// requestsAhead is the least that is reserved at a time, in requests.
const requestsAhead = 4

// A meter keeps the record of spend ahead of a run's log, so that a kill and then the loss of data/ hide nothing.
type meter struct {
	run *Run
	// open holds, by number, the attempts that are not settled yet.
	open            map[int]Attempt
	spent, reserved map[Month]money.Credits
}

func newMeter(run *Run, attempts Attempts) *meter {
	return &meter{run: run, open: map[int]Attempt{}, spent: attempts.SpentByMonth(), reserved: attempts.SpentByMonth()}
}

// count adds a line of the log. Each reservation is a quarter more than the run has spent, so that few are written.
func (m *meter) count(attempt *Attempt) error {
	if earlier, ok := m.open[attempt.N]; ok {
		m.spent[MonthOf(earlier.Time)] -= earlier.Spent()
		delete(m.open, attempt.N)
	}
	if attempt.Event == Reserved {
		m.open[attempt.N] = *attempt
	}
	if attempt.Spent() == 0 {
		return nil
	}
	month := MonthOf(attempt.Time)
	m.spent[month] += attempt.Spent()
	spent := m.spent[month]
	if spent <= m.reserved[month] {
		return nil
	}
	ahead := max(spent/4, requestsAhead*attempt.Spent())
	m.reserved[month] = max(spent, min(spent+ahead, m.run.Cap))
	return m.run.RecordSpend(m.reserved, Reserved)
}
