package hook

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"xstudy/analyze/memo"
	"xstudy/analyze/verify"
	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/store"
)

// mostFailures is how many a block lists. The verify tool gives the next.
const mostFailures = 5

// A brief is the writer's file in a run's report folder.
type brief struct {
	path string
	// runDir is the run's private folder, where the brief lies until it has passed.
	runDir string
}

func (b brief) draft() string { return filepath.Join(b.runDir, store.BriefFile) }

func (b brief) advice() string {
	return fmt.Sprintf("call verify with %s as run and %s as memo until it passes", b.runDir, b.path)
}

func (w *work) briefOf(run *store.Run) brief {
	return brief{filepath.Join(w.p.Workspace().Report(run), store.BriefFile), run.Dir}
}

// briefs lists the newest run's, and any other that was written lately. It goes by folders, since a run may be damaged.
func (w *work) briefs() []brief {
	ws := w.p.Workspace()
	studies := []string{w.study}
	if w.study == "" {
		studies = ws.Studies()
	}
	var found []brief
	for _, study := range studies {
		folders, _ := os.ReadDir(ws.Data(study))
		for _, folder := range folders {
			b := brief{
				path:   filepath.Join(ws.Reports(study), folder.Name(), store.BriefFile),
				runDir: filepath.Join(ws.Data(study), folder.Name()),
			}
			info, err := os.Stat(b.path)
			isNewest := w.newest() != nil && w.newest().Dir == b.runDir
			if err == nil && (isNewest || w.now.Sub(info.ModTime()) < recent) {
				found = append(found, b)
			}
		}
	}
	return found
}

// checkBriefs leaves in the reports only the briefs that pass, and says what is wrong with the last that does not.
func (w *work) checkBriefs(ctx context.Context) *lack {
	var last *lack
	for _, b := range w.briefs() {
		fate, faults := w.checkBrief(ctx, b)
		if faults == nil {
			continue
		}
		lines := append([]string{fmt.Sprintf("%s does not pass verify, and %s", b.path, fate)}, faults...)
		last = &lack{lines: append(lines, "write it again, and "+b.advice()), refused: true}
	}
	return last
}

// checkBrief takes a brief out of the reports first, and puts it back once it has passed. A crash or a timeout so
// leaves it unpublished. Where there are faults, fate says what became of it.
func (w *work) checkBrief(ctx context.Context, b brief) (fate string, faults []string) {
	ws := w.p.Workspace()
	text, err := os.ReadFile(b.path)
	if err == nil {
		err = ws.WriteFile(b.draft(), text, store.PrivateFile)
	}
	fate = "was moved to " + b.draft()
	if err != nil {
		fate = "was deleted"
	}
	if err := os.Remove(b.path); err != nil {
		return "is still there, so do not publish it", []string{"it cannot be moved: " + err.Error()}
	}
	if err != nil {
		return fate, []string{"it cannot be copied for checking: " + err.Error()}
	}
	verified, err := w.p.Verify(ctx, b.runDir, b.draft())
	if err != nil {
		// The error may quote a private file. The tool words it for an agent.
		return fate, []string{"it cannot be checked"}
	}
	if !verified.OK() {
		return fate, faultsOf(verified.Failures, b)
	}
	if err := ws.WriteFile(b.path, text, store.PublicFile); err != nil {
		return fate, []string{"it cannot be put back: " + err.Error()}
	}
	_ = os.Remove(b.draft()) // A copy that stays is private, and is replaced by the next.
	return "", nil
}

func faultsOf(failures []verify.Failure, b brief) []string {
	var lines []string
	listed := failures[:min(len(failures), mostFailures)]
	for _, failure := range listed {
		if failure.File == b.draft() {
			failure.File = store.BriefFile
		}
		lines = append(lines, failure.String())
	}
	if len(failures) > mostFailures {
		lines = append(lines, fmt.Sprintf("and at least %d more", len(failures)-mostFailures))
	}
	return append(lines, verify.Mends(listed)...)
}

// missingBrief returns nil if the run has a report with a brief beside it.
func (w *work) missingBrief(run *store.Run) *lack {
	b := w.briefOf(run)
	write := fmt.Sprintf("write %s from %s beside it, and %s", store.BriefFile, memo.File, b.advice())
	switch {
	case !pipeline.Exists(filepath.Join(filepath.Dir(b.path), memo.File)):
		return lacking(run.Dir+" has no report yet", "call analyze with that folder as run, "+write)
	case pipeline.Exists(b.path):
		return nil
	case pipeline.Exists(b.draft()):
		fault := fmt.Sprintf("there is no %s: the last did not pass verify, and was moved to %s", b.path, b.draft())
		return &lack{lines: []string{fault, write}, refused: true}
	}
	return lacking("there is no "+b.path, write)
}
