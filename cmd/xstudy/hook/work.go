package hook

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"xstudy/classify"
	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/store"
)

// recent is how long a finished run counts as the collector's work, and a brief as the writer's.
const recent = 24 * time.Hour

// work is what the disk holds of the study in question.
type work struct {
	p *pipeline.Pipeline
	// study is empty where the event names none. The runs are then all the real ones in the workspace.
	study string
	// runs are oldest first, without any that cannot be read.
	runs []*store.Run
	now  time.Time
}

// A lack is what keeps a teammate's work from being done.
type lack struct {
	// lines are the fault, and then what to do.
	lines []string
	// refused is set where a brief was written and did not pass.
	refused bool
}

func lacking(lines ...string) *lack { return &lack{lines: lines} }

func findWork(p *pipeline.Pipeline, study string, now time.Time) *work {
	w := &work{p: p, now: now}
	ws := p.Workspace()
	if study != "" {
		// The subject has the file's name, which need not be the study's.
		name, _, err := p.StudyNameAsStored(study)
		if err != nil {
			name = filepath.Base(study)
		}
		w.study = name
		w.runs, _ = ws.Runs(name)
		return w
	}
	for _, name := range ws.Studies() {
		runs, _ := ws.Runs(name)
		w.runs = append(w.runs, runs...)
	}
	w.runs = slices.DeleteFunc(w.runs, func(run *store.Run) bool { return run.Source == store.FromSimulator })
	slices.SortStableFunc(w.runs, func(a, b *store.Run) int { return a.Started.Compare(b.Started) })
	return w
}

// newest is the run that the classifier and the writer work on, or nil.
func (w *work) newest() *store.Run {
	if len(w.runs) == 0 {
		return nil
	}
	return w.runs[len(w.runs)-1]
}

func (w *work) justFinished(run *store.Run) bool {
	return run != nil && run.State.Finished() && (w.now.Sub(run.Started) < recent || w.now.Sub(run.Ended) < recent)
}

// awaitedBy reports whether the stage before this role's has yet to deliver.
func (w *work) awaitedBy(who role) bool {
	return who != collector && !w.justFinished(w.newest()) || who == writer && !classify.Current(w.newest())
}

// check returns nil if the role's work is done. Any brief that is still in the reports has passed.
func (w *work) check(who role) *lack {
	run := w.newest()
	study := cmp.Or(w.study, "the study")
	switch {
	case who == collector && slices.ContainsFunc(w.runs, w.justFinished):
		return nil
	case who == collector:
		return lacking(fmt.Sprintf("%.100s has no finished run from the last day", study),
			"call collect, which goes on with a run that was cut short, or import; "+
				"if it lacks a key, credits or budget, tell the lead")
	case run == nil:
		return lacking(fmt.Sprintf("%.100s has no run yet", study),
			"leave the task open, and wait for the path of the run folder")
	case who == writer:
		return w.missingBrief(run)
	case !classify.Current(run):
		return lacking(run.Dir+" has no current table", "call classify with that folder as run")
	}
	return nil
}
