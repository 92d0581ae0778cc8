package pipeline

import (
	"context"

	"xstudy/collect"
	"xstudy/collect/store"
	"xstudy/queries"
)

// Imported is a run made from saved files.
type Imported struct {
	Path       string      `json:"path"`
	Status     store.State `json:"status"`
	Files      int         `json:"files"`
	Posts      int         `json:"posts"`
	Duplicates int         `json:"duplicates"`
	// Problems name what could not be read, with its place. Passed are the files that held no posts.
	Problems []string `json:"problems,omitempty"`
	Passed   []string `json:"passed_over,omitempty"`
}

// Import makes a run from saved files.
func (p *Pipeline) Import(ctx context.Context, study *queries.Study, sources []collect.Input) (imported *Imported, err error) {
	err = p.withStudy(study.Name, func(ws store.Workspace) error {
		found, err := collect.Import(ctx, ws, study, sources, p.now())
		if err == nil && found.Run.Erased > 0 {
			p.notify("posts kept out by forget: %d", found.Run.Erased)
		}
		if err == nil {
			imported = &Imported{found.Run.Dir, found.Run.State.Status(), found.Files, found.Posts, found.Duplicates, found.Problems, found.Passed}
		}
		return err
	})
	return imported, err
}
