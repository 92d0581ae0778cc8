package pipeline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"xstudy/analyze"
	"xstudy/analyze/disclose"
	"xstudy/analyze/export"
	"xstudy/analyze/summary"
	"xstudy/classify/names"
	"xstudy/collect/store"
)

// remask writes again the reports that show a name which later pages have revealed to be a private account's.
// It does nothing unless a name is new. The caller holds the study's lock.
func remask(ctx context.Context, ws store.Workspace, study string) error {
	memory, err := disclose.ReadMemory(ws, study)
	if err != nil || !memory.Pending {
		return err
	}
	runs, err := ws.Runs(study)
	if err != nil {
		return err
	}
	isMasked := func(c names.Candidate) bool { return slices.Contains(memory.Names, c.Key) }
	for _, run := range runs {
		stored, err := os.ReadFile(filepath.Join(ws.Report(run), summary.File))
		if err != nil || !slices.ContainsFunc(names.Candidates(string(stored)), isMasked) {
			continue
		}
		_, err = analyze.Analyze(ws, run)
		if err == nil {
			err = export.Refresh(ctx, ws, run)
		}
		if err != nil {
			ws.PassOver(fmt.Errorf("%s still shows a private name, so do not publish it: %w", ws.Report(run), err))
		}
	}
	// Analyzing may have added to the memory.
	memory, err = disclose.ReadMemory(ws, study)
	if err != nil {
		return err
	}
	memory.Pending = false
	return memory.Save(ws, study)
}
