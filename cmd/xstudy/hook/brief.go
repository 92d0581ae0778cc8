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

func (w *work) reportFile(name string) string {
	return filepath.Join(w.p.Workspace().Report(w.newest()), name)
}

func (w *work) checkBrief(ctx context.Context, run *store.Run) *lack {
	brief := w.reportFile(store.BriefFile)
	again := fmt.Sprintf("call verify with %s as run and %s as memo until it passes", run.Dir, brief)
	unreported := lacking(run.Dir+" has no report yet", "call analyze with that folder as run, write "+store.BriefFile+" beside "+memo.File+", and "+again)
	if !pipeline.Exists(brief) {
		if !pipeline.Exists(w.reportFile(memo.File)) {
			return unreported
		}
		return lacking("there is no "+brief, "write it from "+memo.File+" beside it, and "+again)
	}
	verified, err := w.p.Verify(ctx, run.Dir, brief)
	switch {
	case err != nil:
		// The error may quote a private file. The tool words it for an agent.
		return lacking(brief+" cannot be checked", again)
	case verified.OK() && !pipeline.Exists(w.reportFile(memo.File)):
		return unreported
	case verified.OK():
		return nil
	}
	l := &lack{lines: []string{store.BriefFile + " does not pass verify"}, leaks: verified.Leaks()}
	listed := verified.Failures[:min(len(verified.Failures), mostFailures)]
	for _, failure := range listed {
		l.lines = append(l.lines, failure.String())
	}
	if more := len(verified.Failures) - mostFailures; more > 0 {
		l.lines = append(l.lines, fmt.Sprintf("and at least %d more", more))
	}
	l.lines = append(append(l.lines, verify.Mends(listed)...), again)
	return l
}

// letGo gives up on a teammate. reports/ is published, so a brief that leaks cannot stay there.
func (w *work) letGo(l *lack) Decision {
	lines := []string{fmt.Sprintf("warning: letting go after %d blocks, although %s", maxBlocks, l.lines[0])}
	if !l.leaks {
		return Decision{Lines: lines}
	}
	// It is copied, since data/ may be on another disk.
	brief, run := w.reportFile(store.BriefFile), w.newest()
	text, err := os.ReadFile(brief)
	if err == nil {
		err = run.WriteFile(store.BriefFile, text)
	}
	if err == nil {
		err = os.Remove(brief)
	}
	if err != nil {
		return Decision{Lines: append(lines, fmt.Sprintf("warning: the brief leaks and cannot be moved, so do not publish it: %v", err))}
	}
	return Decision{Lines: append(lines, "the brief leaks, and was moved to "+run.Path(store.BriefFile))}
}
