package erase

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"xstudy/collect/store"
)

// A Remnant is a place that erasure does not change, and that may still hold what was erased.
type Remnant struct {
	// Path is empty for places that only the user knows.
	Path string `json:"path,omitempty"`
	Why  string `json:"why"`
}

// Elsewhere stands for the places that only the user knows.
var Elsewhere = Remnant{
	Why: "backups, git history, copies of runs or reports, other workspaces, and any file that a person added",
}

// erasedWhole are the files of a run that hold identifiers and can be made again: the exported ids, and a brief that
// was moved there because it leaked.
var erasedWhole = []string{store.IDsFile, store.BriefFile}

// cleanedFiles are the other files of a run that erasure either cleans or knows to hold no identifier.
var cleanedFiles = []string{
	store.ManifestFile, store.StudyFile, store.LogFile, store.RawDir, store.TableFile, store.SheetFile,
	store.TokensFile,
}

// AppendOriginals adds the files that a run imported, each once.
func AppendOriginals(found []Remnant, run *store.Manifest) []Remnant {
	for _, path := range run.Originals {
		original := Remnant{path, "an imported original, which xstudy never changes"}
		if !slices.Contains(found, original) {
			found = append(found, original)
		}
	}
	return found
}

// remnants lists what the survey's runs and these study files would still hold after erasure.
func (s *survey) remnants(studyFiles []string) []Remnant {
	var found []Remnant
	for _, path := range studyFiles {
		if s.list.inFile(path) || s.list.namedIn(path) {
			found = append(found, Remnant{path, "the study file may name them, as in a query or in exclude_authors"})
		}
	}
	for _, held := range s.runs {
		run := held.run
		if held.pages > 0 || run.Erasure != "" || run.Erased > 0 || !run.HasPages() {
			found = AppendOriginals(found, &run.Manifest)
		}
		found = append(found, s.remnantsIn(run)...)
	}
	return found
}

func (s *survey) remnantsIn(run *store.Run) []Remnant {
	var found []Remnant
	if path := run.Path(store.StudyFile); s.list.inFile(path) || s.list.namedIn(path) {
		const why = "the study as it was run may name them; run.json and requests.jsonl repeat its queries"
		found = append(found, Remnant{path, why})
	}
	if !run.HasPages() && exists(run.Path(store.TableFile)) {
		found = append(found, Remnant{run.Dir, "its raw pages are gone, so its table, which has no identifiers, " +
			"may still count their posts, and its log keeps its cursors"})
		for _, name := range []string{store.SheetFile, store.IDsFile} {
			if exists(run.Path(name)) {
				const why = "without the raw pages their rows cannot be found, so delete it"
				found = append(found, Remnant{run.Path(name), why})
			}
		}
	}
	entries, _ := os.ReadDir(run.Dir) // The survey has just read from it.
	for _, entry := range entries {
		name := entry.Name()
		if !slices.Contains(cleanedFiles, name) && !slices.Contains(erasedWhole, name) &&
			s.list.inFile(run.Path(name)) {
			found = append(found, Remnant{run.Path(name), "a file that was added to the run may name them"})
		}
	}
	return found
}

// reportsNaming lists the memos, briefs and other Markdown files in a study's reports that still name the forgotten.
// Each page of a report has such a twin.
func (l *List) reportsNaming(dir string) []Remnant {
	var found []Remnant
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Ext(path) == ".md" && l.namedIn(path) {
			found = append(found, Remnant{path, "this report names them, so edit or delete it and its page"})
		}
		return nil
	})
	return found
}

// damagedRuns words a problem for each run of a study that the survey could not read, and that may hold the forgotten.
func (s *survey) damagedRuns(ws store.Workspace, study string) []string {
	var problems []string
	for _, id := range ws.RunIDs(study) {
		dir := filepath.Join(ws.Data(study), id)
		if slices.ContainsFunc(s.runs, func(held *holding) bool { return held.run.Dir == dir }) {
			continue
		}
		_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			if !s.list.inFile(path) {
				return nil
			}
			problems = append(problems, dir+" is damaged and may hold them: delete it, or restore it and repeat")
			return fs.SkipAll
		})
	}
	return problems
}

// inFile reports whether a file holds a word that is on the list, perhaps by chance. One that cannot be read does not.
func (l *List) inFile(path string) bool {
	data, _ := os.ReadFile(path)
	return l.mayName(string(data))
}

// namedIn reports whether a text file certainly names the forgotten. One that cannot be read does not.
func (l *List) namedIn(path string) bool {
	data, _ := os.ReadFile(path)
	return l.Names(string(data))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
