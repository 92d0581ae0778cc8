package pipeline

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"xstudy/classify/keyword"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
	"xstudy/queries/hint"
	"xstudy/queries/usage"
)

// StudyPath resolves STUDY: a path, or the name of a file in the workspace's queries/.
func (p *Pipeline) StudyPath(arg string) (string, error) {
	folder := filepath.Join(p.Workspace().Dir, "queries")
	inQueries := filepath.Join(folder, arg)
	for _, path := range []string{arg, inQueries, inQueries + ".toml", arg + ".toml"} {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return path, nil
		}
	}
	return "", &usage.Error{
		Problem: fmt.Sprintf("there is no study file %s, here or in %s", arg, folder),
		Mend:    "give the file's path, or run `xstudy init` to write the shipped studies into queries/",
	}
}

// LoadStudy reads and checks STUDY.
func (p *Pipeline) LoadStudy(arg string) (*queries.Study, error) {
	path, err := p.StudyPath(arg)
	if err != nil {
		return nil, err
	}
	return loadStudy(path)
}

// StudyName resolves STUDY for a command that needs only its history, which may outlive the file.
// The study is nil where only the history is left.
func (p *Pipeline) StudyName(arg string) (string, *queries.Study, error) {
	return p.studyName(arg, loadStudy)
}

// StudyNameAsStored is StudyName for a command that neither buys nor tags. It takes a file whose queries or keywords
// would be refused.
func (p *Pipeline) StudyNameAsStored(arg string) (string, *queries.Study, error) {
	return p.studyName(arg, queries.LoadStored)
}

func (p *Pipeline) studyName(arg string, load func(string) (*queries.Study, error)) (string, *queries.Study, error) {
	path, missing := p.StudyPath(arg)
	if missing == nil {
		study, err := load(path)
		if err != nil {
			return "", nil, err
		}
		return study.Name, study, nil
	}
	if isName(arg) && hasHistory(p.Workspace(), arg) {
		return arg, nil, nil
	}
	return "", nil, missing
}

// OpenRun resolves RUN: a run folder, its report folder or memo, or a study's name for its newest run.
func (p *Pipeline) OpenRun(arg string) (*store.Run, error) {
	run, notRun := store.Open(arg)
	if notRun == nil {
		return run, nil
	}
	report, _ := filepath.Abs(arg)
	if strings.HasPrefix(filepath.Base(report), "memo.") {
		report = filepath.Dir(report)
	}
	study := filepath.Base(filepath.Dir(report))
	ws := store.Workspace{Dir: filepath.Join(report, "..", "..", "..")}
	if ws.Reports(study) == filepath.Dir(report) {
		folder := filepath.Join(ws.Data(study), filepath.Base(report))
		if Exists(report) && !Exists(folder) {
			return nil, hint.With(fmt.Errorf("only the report of this run is left: %s is gone", folder),
				"restore the folder; `xstudy trend` and `xstudy status` work without it")
		}
		return store.Open(folder)
	}
	if !isName(arg) || Exists(filepath.Join(arg, store.ManifestFile)) {
		return nil, notRun
	}
	entries, err := p.Workspace().List(arg)
	if err != nil {
		return nil, err
	}
	if len(entries) > 1 {
		p.notify("taking the newest run, %s", newest(entries).ID)
	}
	if len(entries) > 0 {
		return store.Open(newest(entries).Dir)
	}
	if _, missing := p.StudyPath(arg); missing == nil {
		return nil, hint.With(fmt.Errorf("%s has no runs in %s", arg, p.Workspace().Dir),
			"make one with `xstudy run %s`, or name another workspace with --dir", arg)
	}
	return nil, notRun
}

// newest passes over a run that went back to fill in the past.
func newest(runs []*store.Entry) *store.Entry {
	var found *store.Entry
	var reached calendar.Day
	for _, run := range runs {
		var end calendar.Day
		for _, sample := range run.Samples {
			end = max(end, sample.Window.To)
		}
		if end == 0 || end >= reached {
			found = run
			reached = max(reached, end)
		}
	}
	return found
}

func isName(arg string) bool { return arg != "" && !strings.ContainsAny(arg, `./\:`) }

// Exists reports whether a path leads to a file or a folder.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// loadStudy also compiles the keywords, so that a list that cannot be matched is refused before anything is bought.
func loadStudy(path string) (*queries.Study, error) {
	study, err := queries.Load(path)
	if err != nil {
		return nil, err
	}
	if _, err := keyword.Compile(study.Tags); err != nil {
		if mistake, ok := errors.AsType[*usage.Error](err); ok {
			mistake.File = path
		}
		return nil, err
	}
	return study, nil
}
