package pipeline

import (
	"context"
	"path/filepath"
	"slices"

	"xstudy/analyze/verify"
)

// A Verdict is a check's verdict in a word.
type Verdict string

// The verdicts.
const (
	Passed Verdict = "passed"
	Failed Verdict = "failed"
)

// Verified is a check's verdict. It quotes no handle, id, link or post text.
type Verified struct {
	// Path is what was checked: the run's report folder, or the memo.
	Path     string           `json:"path"`
	Status   Verdict          `json:"status"`
	Failures []verify.Failure `json:"failures"`
	Notes    []string         `json:"notes"`
}

// OK reports whether the check passed.
func (v *Verified) OK() bool { return v.Status == Passed }

// Leaks reports whether any failure is a leak.
func (v *Verified) Leaks() bool {
	return slices.ContainsFunc(v.Failures, func(f verify.Failure) bool { return f.Kind == verify.Leak })
}

// Verify checks RUN and its report or, given a path, a memo that was written from its summary. It writes nothing and
// takes no lock. A check that fails is a result: an error means that none could be made.
func (p *Pipeline) Verify(ctx context.Context, runArg, memoPath string) (*Verified, error) {
	run, err := p.OpenRun(runArg)
	if err != nil {
		return nil, err
	}
	ws := p.workspaceOf(run)
	verified := &Verified{Path: ws.Report(run), Status: Passed}
	if beside := filepath.Join(verified.Path, memoPath); filepath.Base(memoPath) == memoPath && !Exists(memoPath) && Exists(beside) {
		memoPath = beside
	}
	var verdict *verify.Verdict
	if memoPath == "" {
		verdict, err = verify.Run(ctx, ws, run)
	} else if verified.Path, err = filepath.Abs(memoPath); err == nil {
		verdict, err = verify.Memo(ctx, ws, run, verified.Path)
	}
	if err != nil {
		return nil, err
	}
	if verified.Failures, verified.Notes = verdict.Failures, verdict.Notes; len(verdict.Failures) > 0 {
		verified.Status = Failed
	}
	return verified, nil
}
