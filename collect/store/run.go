package store

import (
	"bytes"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"xstudy/queries"
	"xstudy/queries/hint"
)

// Version is this release of the tool.
const Version = "0.2.0"

// Format numbers the layout of everything stored: run folders, tables and summaries.
const Format = 2

// The files of a run folder.
const (
	ManifestFile = "run.json"
	StudyFile    = "study.toml"
	LogFile      = "requests.jsonl"
	RawDir       = "raw"
	TableFile    = "posts.parquet"
	SheetFile    = "labels.csv"
	TokensFile   = "tokens.json"
	IDsFile      = "ids.csv"
	// BriefFile is an agent's own memo. It lies in the report folder, and is moved here if it leaks.
	BriefFile = "brief.md"
)

const idLayout = "20060102T150405Z"

// ErrNotRun means that a folder has no run in it.
var ErrNotRun = errors.New("not a run folder")

// A Run is one collection or import, in its folder.
type Run struct {
	Manifest
	// Dir is absolute.
	Dir  string
	Disk Disk
}

// ErrNewerFormat marks a file that a later release stored.
var ErrNewerFormat = errors.New("too new")

// CheckFormat refuses data that a later release stored.
func CheckFormat(path string, format int) error {
	if format > Format {
		const problem = "%s has format %d, which is %w: xstudy %s reads up to format %d"
		return hint.With(fmt.Errorf(problem, path, format, ErrNewerFormat, Version, Format), "upgrade xstudy")
	}
	return nil
}

// ReadJSON loads a stored file that has a "format" key. A newer format is refused, whatever else has changed in it.
func ReadJSON[T any](path string) (*T, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var head struct {
		Format int `json:"format"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, damaged(path, err)
	}
	if err := CheckFormat(path, head.Format); err != nil {
		return nil, err
	}
	var value T
	if err := json.Unmarshal(data, &value); err != nil {
		return nil, damaged(path, err)
	}
	return &value, nil
}

// ErrDamaged marks a stored file that cannot be understood.
var ErrDamaged = errors.New("damaged")

func damaged(place string, err error) error {
	return hint.With(fmt.Errorf("%s is %w: %w", place, ErrDamaged, err),
		"restore it from a backup, or move its run's folder out of the workspace")
}

// Open reads the run in a folder.
func Open(dir string) (*Run, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, ManifestFile)
	info, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrPermission) || err == nil && info.IsDir() {
		return nil, hint.With(fmt.Errorf("%s is %w", dir, ErrNotRun),
			"give a folder that collect or import printed, such as data/STUDY/20270102T150405Z")
	}
	manifest, err := ReadJSON[Manifest](path)
	if err != nil {
		return nil, err
	}
	if err := manifest.check(); err != nil {
		return nil, damaged(path, err)
	}
	return &Run{Manifest: *manifest, Dir: dir}, nil
}

// Create makes a run. fill adds its first files out of sight, so that the folder appears whole or not at all.
func (w Workspace) Create(study *queries.Study, manifest Manifest, fill func(*Run) error) (*Run, error) {
	key, err := w.Key(study)
	if err != nil {
		return nil, err
	}
	manifest.Key = key
	manifest.Format = Format
	manifest.Version = Version
	manifest.Study = study.Name
	manifest.ID = w.freeID(manifest)
	staging, err := os.MkdirTemp(w.Data(study.Name), tempPrefix)
	if err != nil {
		return nil, unwritable(w.Data(study.Name), err)
	}
	defer os.RemoveAll(staging)
	run := &Run{Manifest: manifest, Dir: staging, Disk: w.Disk}
	if err := fill(run); err != nil {
		return nil, err
	}
	if err := errors.Join(run.SetStudy(study), run.Save()); err != nil {
		return nil, err
	}
	run.Dir = filepath.Join(w.Data(study.Name), run.ID)
	if err := os.Rename(staging, run.Dir); err != nil {
		return nil, unwritable(run.Dir, err)
	}
	return run, w.syncDir(w.Data(study.Name))
}

// freeID names a run by its start. A name is taken while the run, its report or its spend is on record, except that
// a simulated run rebuilds its own report.
func (w Workspace) freeID(manifest Manifest) string {
	taken := w.RunIDs(manifest.Study)
	if manifest.Source != FromSimulator {
		taken = append(taken, w.ReportIDs(manifest.Study)...)
		record, _ := w.Spending(manifest.Study) // What can be read of it is enough.
		for _, line := range record {
			taken = append(taken, line.Run)
		}
	}
	stamp := manifest.Started.UTC().Format(idLayout)
	id := stamp
	for n := 2; slices.Contains(taken, id); n++ {
		id = fmt.Sprintf("%s-%02d", stamp, n)
	}
	return id
}

// Path locates a file of the run, named with forward slashes.
func (r *Run) Path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

// WriteFile replaces a private file of the run.
func (r *Run) WriteFile(name string, data []byte) error {
	return r.Disk.WriteFile(r.Path(name), data, PrivateFile)
}

// Save writes the manifest.
func (r *Run) Save() error {
	data, err := IndentedJSON(r.Manifest)
	if err != nil {
		return err
	}
	return r.WriteFile(ManifestFile, data)
}

// LoadStudy reads the study as it was run.
func (r *Run) LoadStudy() (*queries.Study, error) { return queries.LoadStored(r.Path(StudyFile)) }

// SetStudy records the study whose tags and wording the run now uses.
func (r *Run) SetStudy(study *queries.Study) error {
	if err := r.EnsureKey(study); err != nil {
		return err
	}
	if stored, err := os.ReadFile(r.Path(StudyFile)); err == nil && bytes.Equal(stored, study.Source) {
		return nil
	}
	return r.WriteFile(StudyFile, study.Source)
}
