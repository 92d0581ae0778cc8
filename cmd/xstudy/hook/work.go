package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"xstudy/classify"
	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/store"
)

// recent is how long a finished run counts as the collector's work.
const recent = 24 * time.Hour

// work is what the disk holds of the study in question.
type work struct {
	p *pipeline.Pipeline
	// study is empty where the event names none. The runs are then all the real ones in the workspace.
	study string
	// runs are oldest first.
	runs []*store.Run
	now  time.Time
}

// A lack is what keeps a teammate's work from being done.
type lack struct {
	// lines are the fault, and then what to do.
	lines []string
	leaks bool
}

func lacking(lines ...string) *lack { return &lack{lines: lines} }

func findWork(p *pipeline.Pipeline, study string, now time.Time) (*work, error) {
	w, ws := &work{p: p, study: study, now: now}, p.Workspace()
	if study != "" {
		// The subject has the file's name, which need not be the study's. A study that is not there has no runs.
		name, _, unknown := p.StudyName(study)
		if unknown != nil {
			name = filepath.Base(study)
		}
		var damaged error
		if w.runs, damaged = ws.Runs(name); damaged != nil {
			return nil, errors.New("a run of the study cannot be read; `xstudy status` says why")
		}
		return w, nil
	}
	studies, _ := os.ReadDir(ws.Data(""))
	for _, study := range studies {
		runs, _ := ws.Runs(study.Name())
		w.runs = append(w.runs, slices.DeleteFunc(runs, func(run *store.Run) bool { return run.Source == store.FromSimulator })...)
	}
	slices.SortStableFunc(w.runs, func(a, b *store.Run) int { return a.Started.Compare(b.Started) })
	return w, nil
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

// check returns nil if the role's work is done.
func (w *work) check(ctx context.Context, who role) *lack {
	run, study := w.newest(), cmp.Or(w.study, "the study")
	switch {
	case who == collector && slices.ContainsFunc(w.runs, w.justFinished):
		return nil
	case who == collector:
		return lacking(fmt.Sprintf("%.100s has no finished run from the last day", study),
			"call collect, which goes on with a run that was cut short, or import; if it lacks a key, credits or budget, tell the lead")
	case run == nil:
		return lacking(fmt.Sprintf("%.100s has no run yet", study), "leave the task open, and wait for the path of the run folder")
	case who == writer:
		return w.checkBrief(ctx, run)
	case !classify.Current(run):
		return lacking(run.Dir+" has no current table", "call classify with that folder as run")
	}
	return nil
}
