package pipeline

import (
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"xstudy/analyze/summary"
	"xstudy/analyze/trend"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries/money"
)

// A Stage is how far a run has come.
type Stage string

// The stages. A run whose folder is gone has only its report.
const (
	StageCollected  Stage = "collected"
	StageClassified Stage = "classified"
	StageAnalyzed   Stage = "analyzed"
	StageReportOnly Stage = "report only"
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
	// Posts are unique once the run is analyzed. Before that they are as returned.
	Posts int `json:"posts"`
	// Credits and USD include what is held for failed attempts.
	Credits money.Credits `json:"credits"`
	USD     float64       `json:"usd"`
}

// Status reads STUDY's runs and reports, and writes nothing.
func (p *Pipeline) Status(studyArg string) (*Status, error) {
	name, study, err := p.StudyName(studyArg)
	if err != nil {
		return nil, err
	}
	ws := p.Workspace()
	runs, err := ws.Runs(name)
	if err != nil {
		return nil, err
	}
	reports, err := summary.LoadAll(ws.Reports(name))
	if err != nil {
		return nil, err
	}
	lines, reportOf := map[string]RunStatus{}, map[string]*summary.Summary{}
	for _, s := range reports {
		reportOf[s.Run], lines[s.Run] = s, reportedStatus(s)
	}
	onDisk := make([]RunStatus, len(runs))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, run := range runs {
		readers.Go(func() (err error) {
			onDisk[i], err = runStatus(run, reportOf[run.ID])
			return err
		})
	}
	if err := readers.Wait(); err != nil {
		return nil, err
	}
	for _, line := range onDisk {
		lines[line.Run] = line
	}
	status := &Status{Study: name, Runs: []RunStatus{}, Gaps: []Gap{}}
	for _, id := range slices.Sorted(maps.Keys(lines)) {
		status.Runs, status.USD = append(status.Runs, lines[id]), summary.NewNumber(status.USD+lines[id].USD).Value
	}
	if len(reports) > 0 {
		status.Gaps = gaps(trend.Build(reports, summary.Week), study, studyArg, p.now())
	}
	return status, nil
}

func reportedStatus(s *summary.Summary) RunStatus {
	line := RunStatus{Run: s.Run, State: s.Status, Stage: StageReportOnly, Posts: s.Cost.Posts(), Credits: s.Cost.Spent()}
	if !s.Cost.Estimated {
		line.USD = summary.NewNumber(s.Cost.USD + s.Cost.HeldUSD).Value
	}
	return line
}

// runStatus takes the figures from a report that is as new as the table, and otherwise from the log.
func runStatus(run *store.Run, report *summary.Summary) (RunStatus, error) {
	line := RunStatus{Run: run.ID, Path: run.Dir, State: run.State, Stage: StageCollected}
	attempts, err := run.ReadLog()
	if err != nil {
		return line, err
	}
	if origin, err := table.ReadOrigin(run.Path(store.TableFile)); err == nil && origin.Pages == attempts.Digest() {
		line.Stage = StageClassified
		if report != nil && report.Inputs.Pages == origin.Pages && report.Cost.Spent() == attempts.Spent() {
			reported := reportedStatus(report)
			line.Stage, line.Posts, line.Credits, line.USD = StageAnalyzed, reported.Posts, reported.Credits, reported.USD
			return line, nil
		}
	}
	study, err := run.LoadStudy()
	if err != nil {
		return line, err
	}
	for _, page := range attempts.Pages() {
		line.Posts += page.Posts
	}
	line.Credits, line.USD = attempts.Spent(), study.Prices.USD(attempts.Spent())
	return line, nil
}
