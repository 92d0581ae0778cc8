package erase

import "xstudy/collect/store"

// Previewed is the status of an erasure that was not confirmed, and so changed nothing.
const Previewed store.State = "preview"

// A Result says what an erasure removed, or would remove. It names no person and no post.
type Result struct {
	// Path is the private folder of the study that was named.
	Path   string      `json:"path"`
	Status store.State `json:"status"`
	// Posts counts each once, however many runs held it.
	Posts int `json:"posts"`
	// Runs are those that change, in any study.
	Runs       []ErasedRun `json:"runs"`
	OutOfReach []Remnant   `json:"out_of_reach"`
	// Problems say what is left to do, in a partial erasure.
	Problems []string `json:"problems,omitempty"`
}

// An ErasedRun counts what goes from one run.
type ErasedRun struct {
	Study string `json:"study"`
	Run   string `json:"run"`
	Posts int    `json:"posts"`
	// Copies are quoted or pinned posts. Pages held any of the posts, or pointed at them.
	Copies    int `json:"nested_copies"`
	Pages     int `json:"pages"`
	LabelRows int `json:"label_rows"`
	// Closes is set for an unfinished run, which cannot go on without its cursors.
	Closes bool `json:"closes,omitzero"`
}

// StatusOf is the status of work that has been done, but for these problems.
func StatusOf(problems []string) store.State {
	if len(problems) > 0 {
		return store.Partial
	}
	return store.Complete
}
