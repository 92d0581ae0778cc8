package pipeline

import (
	"path/filepath"

	"xstudy/analyze/summary"
	"xstudy/analyze/trend"
	"xstudy/collect/store"
)

// Trended is a written trend page, with its verdicts.
type Trended struct {
	Path    string                    `json:"path"`
	Status  store.State               `json:"status"`
	Runs    int                       `json:"runs"`
	USD     float64                   `json:"usd"`
	Changes map[string]summary.Change `json:"changes"`
}

// Trend compares all of STUDY's reports. period is the days on each side of a verdict.
func (p *Pipeline) Trend(studyArg string, period int) (trended *Trended, err error) {
	name, _, err := p.StudyName(studyArg)
	if err != nil {
		return nil, err
	}
	err = p.withStudy(name, func(ws store.Workspace) error {
		trended, err = writeTrend(ws, name, period)
		return err
	})
	return trended, err
}

func writeTrend(ws store.Workspace, study string, period int) (*Trended, error) {
	result, err := trend.Write(ws, study, period)
	if err != nil {
		return nil, err
	}
	return &Trended{result.Page, store.Complete, len(result.Trend.Runs), result.Trend.Spend.USD, result.Trend.Changes}, nil
}

// refreshTrend rebuilds the trend, if there is one, with the period that it had.
func refreshTrend(ws store.Workspace, study string) error {
	path := filepath.Join(ws.Reports(study), trend.File)
	if !Exists(path) {
		return nil
	}
	period := summary.Week
	if old, err := store.ReadJSON[trend.Trend](path); err == nil {
		for _, change := range old.Changes {
			if change.Days > 0 {
				period = change.Days
			}
		}
	}
	_, err := writeTrend(ws, study, period)
	return err
}
