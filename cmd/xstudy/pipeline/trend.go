package pipeline

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"xstudy/analyze/finding"
	"xstudy/analyze/summary"
	"xstudy/analyze/trend"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// Trended is a written trend page, with its verdicts and findings.
type Trended struct {
	Path    string                    `json:"path"`
	Status  store.State               `json:"status"`
	Runs    int                       `json:"runs"`
	USD     float64                   `json:"usd"`
	Changes map[string]summary.Change `json:"changes"`
	// Findings are most important first.
	Findings []summary.Finding `json:"findings"`
	// Latest has a sentence for each search on its last change, whatever the verdict.
	Latest []string `json:"-"`
}

// Trend brings STUDY's history up to date and writes its trend. period is the days on each side of a verdict, and by
// is the period that the page draws, or empty for the one that suits.
func (p *Pipeline) Trend(ctx context.Context, studyArg string, period int, by calendar.Unit) (*Trended, error) {
	name, study, err := p.StudyName(studyArg)
	if err != nil {
		return nil, err
	}
	var result *trend.Result
	err = p.withCleanStudy(ctx, name, func(ws store.Workspace) (err error) {
		result, err = p.writeTrend(ctx, ws, name, study, trend.Options{Period: period, By: by, Recheck: true})
		return err
	})
	if err != nil {
		return nil, err
	}
	t := result.Trend
	return &Trended{
		Path:     result.Page,
		Status:   store.Complete,
		Runs:     len(t.Runs),
		USD:      t.Spend.USD,
		Changes:  t.Changes,
		Findings: t.Findings,
		Latest:   latestChanges(t),
	}, nil
}

func latestChanges(t *summary.Trend) []string {
	var sentences []string
	for _, name := range t.Searches {
		sentences = append(sentences, finding.Sentence(name, t.Changes[name]))
	}
	return sentences
}

// updateTrend writes a study's trend with the --by and --period that it had. A nil study means the study's file if
// there is one, and otherwise the rules last used. The caller holds the lock.
func (p *Pipeline) updateTrend(
	ctx context.Context, ws store.Workspace, name string, study *queries.Study,
) (*trend.Result, error) {
	if study == nil {
		study = p.studyFile(name)
	}
	return p.writeTrend(ctx, ws, name, study, trend.Options{})
}

func (p *Pipeline) writeTrend(
	ctx context.Context, ws store.Workspace, name string, study *queries.Study, opts trend.Options,
) (*trend.Result, error) {
	result, err := trend.Write(ctx, ws, name, study, p.updateHistory, opts)
	if err != nil {
		return nil, err
	}
	return result, remask(ctx, ws, name)
}

// addTrend puts the trend's findings in place of the run's own findings over time, which saw less of the past.
func (r *Reported) addTrend(result *trend.Result) {
	r.Trend = result.Page
	ofRun := slices.DeleteFunc(slices.Clone(r.Findings), func(f summary.Finding) bool { return f.Kind.OverTime() })
	r.Findings = slices.Concat(result.Trend.Findings, ofRun)
}

// studyFile is nil where a study has no file that loads. A slip in it must not hold up an erasure.
func (p *Pipeline) studyFile(name string) *queries.Study {
	found, study, err := p.StudyName(name)
	if err != nil || !strings.EqualFold(found, name) {
		return nil
	}
	return study
}

// refreshTrend updates the trend, if there is one.
func (p *Pipeline) refreshTrend(ctx context.Context, ws store.Workspace, name string) error {
	if !Exists(filepath.Join(ws.Reports(name), trend.File)) {
		return nil
	}
	_, err := p.updateTrend(ctx, ws, name, nil)
	return err
}
