package pipeline

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"xstudy/analyze/trend"
	"xstudy/analyze/verify"
	"xstudy/collect/store"
)

// A CheckStatus says in a word how a check ended.
type CheckStatus string

// The ways that a check can end.
const (
	Passed CheckStatus = "passed"
	Failed CheckStatus = "failed"
)

// Verified is a finished check. It quotes no handle, id, link or post text.
type Verified struct {
	// Path is what was checked: the run's report folder, the study's where no run has one, or the memo.
	Path     string           `json:"path"`
	Status   CheckStatus      `json:"status"`
	Failures []verify.Failure `json:"failures"`
	Notes    []string         `json:"notes"`
}

// OK reports whether the check passed.
func (v *Verified) OK() bool { return v.Status == Passed }

// Leaks reports whether any failure is a leak.
func (v *Verified) Leaks() bool {
	return slices.ContainsFunc(v.Failures, func(f verify.Failure) bool { return f.Kind == verify.Leak })
}

// Verify checks RUN, its report and the study's trend or, given a path, a memo that was written from them. It writes
// nothing and takes no lock. A check that fails is a result: an error means that none could be made.
func (p *Pipeline) Verify(ctx context.Context, runArg, memoPath string) (*Verified, error) {
	run, err := p.OpenRun(runArg)
	if err != nil {
		return nil, err
	}
	ws := p.workspaceOf(run)
	if memoPath != "" {
		return p.verifyMemo(ctx, ws, run, memoPath)
	}
	var notes []string
	if isName(runArg) && runArg != run.ID && !hasReport(ws, run) {
		reported := newestReported(ws, run.Study)
		if reported == nil && Exists(filepath.Join(ws.Reports(run.Study), trend.File)) {
			return p.verifyTrend(ctx, ws, run)
		}
		if reported != nil {
			notes = []string{fmt.Sprintf("the newest run, %s, has no report, so %s was checked", run.ID, reported.ID)}
			run = reported
		}
	}
	result, err := verify.Run(ctx, ws, run, p.studyFile(run.Study))
	if err != nil {
		return nil, err
	}
	result.Notes = append(result.Notes, notes...)
	return verifiedOf(ws.Report(run), result), nil
}

func (p *Pipeline) verifyTrend(ctx context.Context, ws store.Workspace, run *store.Run) (*Verified, error) {
	result, err := verify.TrendOnly(ctx, ws, run, p.studyFile(run.Study))
	if err != nil {
		return nil, err
	}
	return verifiedOf(ws.Reports(run.Study), result), nil
}

// newestReported is nil if no run that can be read has a report.
func newestReported(ws store.Workspace, study string) *store.Run {
	entries, _ := ws.List(study)
	for _, entry := range slices.Backward(entries) {
		run := entry.Open()
		if run != nil && hasReport(ws, run) {
			return run
		}
	}
	return nil
}

func (p *Pipeline) verifyMemo(ctx context.Context, ws store.Workspace, run *store.Run, path string) (*Verified, error) {
	beside := filepath.Join(ws.Report(run), path)
	if filepath.Base(path) == path && !Exists(path) && Exists(beside) {
		path = beside
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	result, err := verify.Memo(ctx, ws, run, p.studyFile(run.Study), path)
	if err != nil {
		return nil, err
	}
	return verifiedOf(path, result), nil
}

func verifiedOf(path string, result *verify.Result) *Verified {
	verified := &Verified{Path: path, Status: Passed, Failures: result.Failures, Notes: result.Notes}
	if len(result.Failures) > 0 {
		verified.Status = Failed
	}
	return verified
}
