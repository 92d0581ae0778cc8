package pipeline

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"xstudy/analyze/summary"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
	"xstudy/queries/money"
)

// A Stage is how far a run has come.
type Stage string

// The stages. A run whose folder is gone or damaged has only its report, or only its line in the record of spend.
const (
	StageCollected  Stage = "collected"
	StageClassified Stage = "classified"
	StageAnalyzed   Stage = "analyzed"
	StageReportOnly Stage = "report only"
	StageSpendOnly  Stage = "spend only"
)

// A Status lists a study's runs, oldest first, and the gaps in its series.
type Status struct {
	Study string      `json:"study"`
	Runs  []RunStatus `json:"runs"`
	Gaps  []Gap       `json:"gaps"`
	USD   float64     `json:"usd"`
}

// A RunStatus is one run in a line.
type RunStatus struct {
	Run   string      `json:"run"`
	Path  string      `json:"path,omitempty"`
	State store.State `json:"state"`
	Stage Stage       `json:"stage"`
	// Dates are the days that the run's searches cover. Without windows, a report or the trend tells them.
	Dates calendar.Window `json:"dates,omitzero"`
	// Posts are unique once the run is analyzed. Before that they are as returned.
	Posts int `json:"posts"`
	// Credits and USD include what is held for failed attempts.
	Credits money.Credits `json:"credits"`
	USD     float64       `json:"usd"`
}

// Status reads STUDY's runs and reports, and writes nothing.
func (p *Pipeline) Status(studyArg string) (*Status, error) {
	name, study, err := p.StudyNameAsStored(studyArg)
	if err != nil {
		return nil, err
	}
	ws := p.Workspace()
	reports, err := loadReports(ws, name)
	if err != nil {
		return nil, err
	}
	lines, err := runLines(ws, name, study, reports)
	if err != nil {
		return nil, err
	}
	series := publishedSeries(ws, name)
	inTrend := map[string]calendar.Window{}
	for _, days := range series {
		for _, day := range days {
			inTrend[day.Run] = spanning(inTrend[day.Run], calendar.Window{From: day.Date, To: day.Date + 1})
		}
	}
	status := &Status{Study: name, Runs: []RunStatus{}}
	for _, id := range slices.Sorted(maps.Keys(lines)) {
		line := lines[id]
		line.Dates = cmp.Or(line.Dates, inTrend[id])
		status.Runs = append(status.Runs, line)
		status.USD = summary.NewNumber(status.USD + line.USD).Value
	}
	read, err := daysRead(ws, name, study, reports, series)
	if err != nil {
		return nil, err
	}
	status.Gaps = read.gaps(study, studyArg, p.now())
	return status, nil
}

// loadReports reads a study's summaries, by run.
func loadReports(ws store.Workspace, study string) (map[string]*summary.Summary, error) {
	reports := map[string]*summary.Summary{}
	for _, id := range ws.ReportIDs(study) {
		report, err := loadReport(ws, study, id)
		switch {
		case errors.Is(err, store.ErrNewerFormat):
			return nil, err
		case err != nil:
			ws.PassOver(err)
		case report != nil:
			reports[id] = report
		}
	}
	return reports, nil
}

// runLines describes each run from the best source that is left of it. study may be nil.
func runLines(
	ws store.Workspace, name string, study *queries.Study, reports map[string]*summary.Summary,
) (map[string]RunStatus, error) {
	prices := queries.ListPrices()
	if study != nil {
		prices = study.Prices
	}
	record, err := ws.Spending(name)
	if err != nil {
		ws.PassOver(err)
	}
	lines := map[string]RunStatus{}
	for _, spend := range record {
		credits := lines[spend.Run].Credits + spend.Credits
		lines[spend.Run] = RunStatus{
			Run: spend.Run, State: store.Partial, Stage: StageSpendOnly, Credits: credits, USD: prices.USD(credits),
		}
	}
	for id, report := range reports {
		lines[id] = reportedStatus(report)
	}
	runs, err := ws.Runs(name)
	for _, run := range runs {
		line, err := runStatus(run, reports[run.ID])
		if err != nil {
			ws.PassOver(err)
			continue
		}
		lines[run.ID] = line
	}
	return lines, err
}

func reportedStatus(s *summary.Summary) RunStatus {
	line := RunStatus{Run: s.Run, State: s.Status, Stage: StageReportOnly, Posts: s.Cost.Posts(),
		Credits: s.Cost.Spent()}
	if !s.Cost.Estimated {
		line.USD = summary.NewNumber(s.Cost.USD + s.Cost.HeldUSD).Value
	}
	for _, search := range s.Searches {
		if search.Latest != nil {
			line.Dates = spanning(line.Dates, search.Latest.Window)
		}
	}
	return line
}

// runStatus takes the figures from a report that is as new as the table, and otherwise from the log.
func runStatus(run *store.Run, report *summary.Summary) (RunStatus, error) {
	attempts, err := run.ReadLog()
	if err != nil {
		return RunStatus{}, err
	}
	origin, err := table.ReadOrigin(run.Path(store.TableFile))
	classified := err == nil && origin.Pages == attempts.Digest()
	if classified && report != nil && report.Inputs.Pages == origin.Pages && report.Cost.Spent() == attempts.Spent() {
		line := reportedStatus(report)
		line.Path = run.Dir
		line.State = run.State
		line.Stage = StageAnalyzed
		return line, nil
	}
	study, err := run.LoadStudy()
	if err != nil {
		return RunStatus{}, err
	}
	line := RunStatus{Run: run.ID, Path: run.Dir, State: run.State, Stage: StageCollected, Credits: attempts.Spent()}
	line.USD = study.Prices.USD(line.Credits)
	if classified {
		line.Stage = StageClassified
	}
	for _, page := range attempts.Pages() {
		line.Posts += page.Posts
	}
	for _, sample := range run.Samples {
		line.Dates = spanning(line.Dates, sample.Window)
	}
	return line, nil
}

// spanning is the shortest window that holds two others, either of which may be empty.
func spanning(a, b calendar.Window) calendar.Window {
	switch {
	case a.Days() == 0:
		return b
	case b.Days() == 0:
		return a
	}
	return calendar.Window{From: min(a.From, b.From), To: max(a.To, b.To)}
}
