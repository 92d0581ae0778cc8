// Package analyze asks the figure engine about a run's table, and writes the answers as the run's report.
//
// It never reads a raw page, so nothing it writes can hold a post.
package analyze

import (
	"path/filepath"

	"xstudy/analyze/disclose"
	"xstudy/analyze/memo"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/classify"
	"xstudy/collect/store"
)

// A Result is a written report.
type Result struct {
	// Memo is the path of memo.md.
	Memo    string
	Summary *summary.Summary
}

// Analyze writes a run's report from its stored table. The caller holds the study's lock.
func Analyze(ws store.Workspace, run *store.Run) (*Result, error) {
	study, err := run.LoadStudy()
	if err != nil {
		return nil, err
	}
	if err := run.EnsureKey(study); err != nil {
		return nil, err
	}
	posts, err := classify.LoadTable(run)
	if err != nil {
		return nil, err
	}
	if holding, held := store.Holding(run); held {
		if err := disclose.Remember(holding, study, posts.Origin.Names); err != nil {
			return nil, err
		}
	}
	s, err := Summarize(run, study, posts)
	if err != nil {
		return nil, err
	}
	files, err := memo.Render(s)
	if err != nil {
		return nil, err
	}
	dir := ws.Report(run)
	return &Result{Memo: filepath.Join(dir, memo.File), Summary: s}, report.Write(ws.Disk, dir, files, summary.File)
}
