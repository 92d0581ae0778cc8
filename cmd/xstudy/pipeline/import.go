package pipeline

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"path/filepath"
	"text/template"

	"xstudy/collect/importer"
	"xstudy/collect/importer/record"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/usage"
)

// An ImportRequest says what to import, as the user typed it.
type ImportRequest struct {
	// Study is a study's path or name. A name that nothing has yet starts a new study.
	Study  string
	Inputs []importer.Input
	// Map holds arguments of the form FIELD=COLUMN, and Timezone is the zone of dates that name none.
	Map      []string
	Timezone string
	// DryRun reads the files and writes nothing.
	DryRun bool
}

// Imported is a run made from saved files.
type Imported struct {
	// Path is the run's folder, and is empty after a dry run.
	Path       string      `json:"path"`
	Status     store.State `json:"status"`
	Files      int         `json:"files"`
	Posts      int         `json:"posts"`
	Duplicates int         `json:"duplicates"`
	// Problems name what could not be read, with its place. Passed are the files that held no posts.
	Problems []string `json:"problems,omitempty"`
	Passed   []string `json:"passed_over,omitempty"`
	// Layouts say which columns were taken, once for all the files that were read alike.
	Layouts []importer.Layout `json:"layouts,omitempty"`
	// NewStudy is the path of the study file, if the import wrote one.
	NewStudy string `json:"new_study,omitempty"`
}

// ImportFiles makes a run from saved files. A doubt about their columns is a *usage.Error, and then nothing is written.
func (p *Pipeline) ImportFiles(ctx context.Context, typed ImportRequest) (*Imported, error) {
	mapped, badMap := record.ParseMap(typed.Map)
	zone, badZone := record.ParseZone(typed.Timezone)
	study, starter, badStudy := p.studyOrStarter(typed.Study)
	for _, err := range []error{badStudy, badMap, badZone} {
		if err != nil {
			return nil, err
		}
	}
	request := importer.Request{Study: study, Inputs: typed.Inputs, Map: mapped, Zone: zone, Now: p.now()}
	if typed.DryRun {
		result, err := importer.DryRun(ctx, request)
		if err != nil {
			return nil, err
		}
		return importedOf(result), nil
	}
	imported, err := p.importRun(ctx, request)
	if err != nil || starter == nil {
		return imported, err
	}
	imported.NewStudy = p.starterPath(study.Name)
	return imported, store.WriteFile(imported.NewStudy, starter, store.PublicFile)
}

func (p *Pipeline) importRun(ctx context.Context, request importer.Request) (*Imported, error) {
	var result *importer.Result
	err := p.withCleanStudy(ctx, request.Study.Name, func(ws store.Workspace) (err error) {
		result, err = importer.Import(ctx, ws, request)
		return err
	})
	if err != nil {
		return nil, err
	}
	if result.Run.Erased > 0 {
		p.notify("posts kept out by forget: %d", result.Run.Erased)
	}
	imported := importedOf(result)
	imported.Path = result.Run.Dir
	return imported, nil
}

func importedOf(r *importer.Result) *Imported {
	return &Imported{
		Status: r.State, Files: r.Files, Posts: r.Posts, Duplicates: r.Duplicates,
		Problems: r.Problems, Passed: r.Passed, Layouts: r.Layouts,
	}
}

//go:embed starter.toml.tmpl
var starterText string

var starterTemplate = template.Must(template.New("starter").Parse(starterText))

// studyOrStarter loads STUDY. For a name that has neither a file nor a past, it returns a new study and its source.
func (p *Pipeline) studyOrStarter(arg string) (study *queries.Study, starter []byte, err error) {
	_, noFile := p.StudyPath(arg)
	if noFile == nil || !isName(arg) || p.hasPast(arg) {
		study, err = p.LoadStudy(arg)
		return study, nil, err
	}
	var source bytes.Buffer
	if err := starterTemplate.Execute(&source, arg); err != nil {
		return nil, nil, err
	}
	study, err = queries.Parse(p.starterPath(arg), source.Bytes())
	if _, mistake := errors.AsType[*usage.Error](err); mistake || err == nil && study.Name != arg {
		return nil, nil, &usage.Error{
			Problem: "there is no study " + arg + ", and a new one cannot have that name",
			Mend:    `use only letters, digits, - and _, as in "my-topic"`,
		}
	}
	return study, source.Bytes(), err
}

// hasPast reports whether a name has runs or reports, which a new study's rules would silently replace.
func (p *Pipeline) hasPast(name string) bool {
	ws := p.Workspace()
	runs, err := ws.List(name)
	return err != nil || len(runs) > 0 || Exists(ws.Reports(name))
}

func (p *Pipeline) starterPath(name string) string {
	return filepath.Join(p.Workspace().Dir, "queries", name+".toml")
}
