package pipeline

import (
	"os"
	"slices"

	"xstudy/collect/erase"
	"xstudy/collect/store"
)

// A Remnant is a place that forget does not change, and that may still hold what was erased.
type Remnant struct {
	// Path is empty for places that only the user knows.
	Path string `json:"path,omitempty"`
	Why  string `json:"why"`
}

var elsewhere = Remnant{Why: "backups, git history, copies of runs or reports, other studies, and any brief or other file that a person added"}

// runFiles are the files of a run that forget either cleans or knows to hold no identifier.
var runFiles = []string{store.ManifestFile, store.StudyFile, store.LogFile, store.RawDir, store.TableFile, store.SheetFile, store.TokensFile}

func (p *Pipeline) remnants(survey *erase.Survey, studyArg string) []Remnant {
	var found []Remnant
	if path, err := p.StudyPath(studyArg); err == nil && survey.MayName(path) {
		found = append(found, Remnant{path, "the study file may name them, in a query or in exclude_authors"})
	}
	for _, held := range survey.Runs {
		run := held.Run
		if held.Pages > 0 || run.Erasure != "" || run.Erased > 0 || !run.HasPages() {
			found = appendOriginals(found, run)
		}
		if survey.MayName(run.Path(store.StudyFile)) {
			found = append(found, Remnant{run.Path(store.StudyFile), "the study as it was run may name them; run.json and requests.jsonl repeat its queries"})
		}
		if !run.HasPages() && Exists(run.Path(store.TableFile)) {
			found = append(found, Remnant{run.Dir, "its raw pages are gone, so its table, which has no identifiers, may still count their posts, and its log keeps its cursors"})
			for _, name := range []string{store.SheetFile, store.IDsFile} {
				if Exists(run.Path(name)) {
					found = append(found, Remnant{run.Path(name), "without the raw pages an author's rows cannot be found in it, so delete it"})
				}
			}
		}
		entries, _ := os.ReadDir(run.Dir)
		for _, entry := range entries {
			name := entry.Name()
			if !slices.Contains(runFiles, name) && !slices.Contains(erasedWhole, name) && survey.MayName(run.Path(name)) {
				found = append(found, Remnant{run.Path(name), "a file that was added to the run may name them"})
			}
		}
	}
	return append(found, elsewhere)
}

func appendOriginals(found []Remnant, run *store.Run) []Remnant {
	for _, path := range run.Originals {
		if original := (Remnant{path, "an imported original, which xstudy never changes"}); !slices.Contains(found, original) {
			found = append(found, original)
		}
	}
	return found
}
