package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"xstudy/classify/sheet"
	"xstudy/collect"
	"xstudy/collect/erase"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/usage"
)

// Previewed is the status of a forget that was not confirmed, and so changed nothing.
const Previewed store.State = "preview"

// Forgotten says what an erasure removed, or would remove. It names no person and no post.
type Forgotten struct {
	// Path is the study's private folder.
	Path   string      `json:"path"`
	Status store.State `json:"status"`
	// Posts counts each once, however many runs held it.
	Posts int `json:"posts"`
	// Runs are those that change.
	Runs       []ErasedRun `json:"runs"`
	OutOfReach []Remnant   `json:"out_of_reach"`
	// Problems say what is left to do, in a partial erasure.
	Problems []string `json:"problems,omitempty"`
}

// An ErasedRun counts what goes from one run.
type ErasedRun struct {
	Run   string `json:"run"`
	Posts int    `json:"posts"`
	// Copies are quoted or pinned posts. Pages held any of the posts, or pointed at them.
	Copies    int `json:"nested_copies"`
	Pages     int `json:"pages"`
	LabelRows int `json:"label_rows"`
	// Closes is set for an unfinished run, which cannot go on without its cursors.
	Closes bool `json:"closes,omitzero"`
}

// Forget erases authors and posts from every run of STUDY, keeps them out of later ones, and rebuilds what was made
// from them. Unless confirmed, it only says what it would do. Repeating it finishes an erasure that was cut short.
func (p *Pipeline) Forget(ctx context.Context, studyArg string, request erase.Request, confirmed bool) (forgotten *Forgotten, err error) {
	name, study, err := p.StudyName(studyArg)
	if err != nil {
		return nil, err
	}
	err = p.withStudy(name, func(ws store.Workspace) error {
		survey, err := erase.Look(ctx, ws, name, request)
		if err != nil {
			return err
		}
		if err := refuseOrganizations(survey, study); err != nil {
			return err
		}
		forgotten = &Forgotten{Path: ws.Data(name), Status: Previewed, Posts: survey.Posts, Runs: []ErasedRun{}}
		forgotten.OutOfReach = p.remnants(survey, studyArg)
		affected := forgotten.plan(survey)
		if !confirmed {
			return nil
		}
		if err := eraseRuns(ctx, survey, affected); err != nil {
			return err
		}
		problems, err := p.rebuild(ctx, ws, name, affected)
		forgotten.Problems = append(forgotten.Problems, problems...)
		forgotten.Status = statusOf(forgotten.Problems)
		return err
	})
	return forgotten, err
}

func statusOf(problems []string) store.State {
	if len(problems) > 0 {
		return store.Partial
	}
	return store.Complete
}

// refuseOrganizations stops an erasure that could not succeed: a listed account is named in folders and reports.
func refuseOrganizations(survey *erase.Survey, study *queries.Study) error {
	const problem = "@%s is a listed organization in %s, so reports and folders name it"
	const single = "; --post erases single posts of it"
	for i := 0; study != nil && i < len(study.Organizations); i++ {
		if handle := study.Organizations[i].Handle; survey.Covers(handle) {
			return &usage.Error{Problem: fmt.Sprintf(problem, handle, "the study file"), Mend: "remove its [[organization]] from the study file, then repeat the command" + single}
		}
	}
	for _, held := range survey.Runs {
		for _, sample := range held.Run.Samples {
			if sample.Kind == queries.Timeline && survey.Covers(sample.Query) {
				return &usage.Error{Problem: fmt.Sprintf(problem, sample.Query, "run "+held.Run.ID), Mend: "delete the runs that list it from data/ and reports/, then repeat the command" + single}
			}
		}
	}
	return nil
}

// plan returns the runs that must change, and counts what goes from each.
func (f *Forgotten) plan(survey *erase.Survey) (affected []*store.Run) {
	for _, held := range survey.Runs {
		run := held.Run
		labels, rows, unreadable := cleanSheet(run, survey.List)
		// A run that posts were kept out of has cursors for as long as it might go on.
		hasCursors := run.Erased > 0 && run.Erasure == "" && run.State.Finished() && run.Source != store.FromImport
		onlyIDs := !run.HasPages() && survey.MayName(run.Path(store.IDsFile))
		if held.Pages == 0 && labels == nil && !hasCursors && !onlyIDs && run.Erasure != store.ErasureBegun {
			continue
		}
		if unreadable != nil {
			f.Problems = append(f.Problems, fmt.Sprintf("%s keeps its rows: %v", run.Path(store.SheetFile), unreadable))
		}
		affected = append(affected, run)
		f.Runs = append(f.Runs, ErasedRun{run.ID, held.Posts, held.Copies, held.Pages, rows, !run.State.Finished()})
	}
	return affected
}

// cleanSheet returns a run's label sheet without the forgotten, or nil if it needs no change, and how many rows go.
func cleanSheet(run *store.Run, list *erase.List) (clean []byte, rows int, err error) {
	saved, err := os.ReadFile(run.Path(store.SheetFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	}
	if err == nil {
		clean, rows, err = sheet.Without(saved, list.HasPost)
	}
	if err == nil {
		clean, err = sheet.Masked(clean, list.Mask)
	}
	if err != nil || bytes.Equal(clean, saved) {
		return nil, 0, err
	}
	return clean, rows, nil
}

// eraseRuns cleans every run before anything is rebuilt, so that a report that cannot be built holds no erasure up.
func eraseRuns(ctx context.Context, survey *erase.Survey, affected []*store.Run) error {
	if err := survey.Remember(); err != nil {
		return err
	}
	for _, held := range survey.Runs {
		var err error
		switch run := held.Run; {
		case ctx.Err() != nil:
			err = ctx.Err()
		case slices.Contains(affected, run):
			err = eraseRun(ctx, survey, run)
		case run.State != store.Complete:
			err = erase.Sweep(run) // A crash may have left a body that the log does not name, and nobody has searched.
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func eraseRun(ctx context.Context, survey *erase.Survey, run *store.Run) error {
	if err := collect.Close(run); err != nil {
		return err
	}
	if err := survey.Erase(ctx, run); err != nil {
		return err
	}
	// An unreadable sheet is among the plan's problems.
	if labels, _, _ := cleanSheet(run, survey.List); labels != nil {
		if err := run.WriteFile(store.SheetFile, labels); err != nil {
			return err
		}
	}
	for _, name := range erasedWhole {
		if err := os.Remove(run.Path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// erasedWhole are the files of a run that hold identifiers and can be made again: the exported ids, and a brief that
// was moved there because it leaked.
var erasedWhole = []string{store.IDsFile, store.BriefFile}
