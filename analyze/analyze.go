// Package analyze turns a run's table into figures, and the figures into a report.
//
// It never reads a raw page, so nothing it writes can hold a post. A figure that would describe a handful of people
// is withheld here, once, before any page is drawn.
package analyze

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"xstudy/analyze/memo"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/classify"
	"xstudy/classify/keyword"
	"xstudy/classify/table"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
)

// A Result is a written report.
type Result struct {
	// Memo is the path of memo.md.
	Memo    string
	Summary *summary.Summary
}

// Analyze writes a run's report from its stored table. The caller holds the study's lock.
func Analyze(ws store.Workspace, run *store.Run) (*Result, error) {
	study, err := run.LoadStudy()
	if err != nil {
		return nil, err
	}
	posts, err := LoadTable(run)
	if err != nil {
		return nil, err
	}
	s, err := Summarize(run, study, posts)
	if err != nil {
		return nil, err
	}
	files, err := memo.Render(s)
	if err != nil {
		return nil, err
	}
	dir := ws.Report(run)
	return &Result{Memo: filepath.Join(dir, memo.File), Summary: s}, report.Write(ws.Disk, dir, files, summary.File)
}

// LoadTable reads a run's stored table.
func LoadTable(run *store.Run) (*table.Table, error) {
	path := run.Path(store.TableFile)
	posts, err := table.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s has no table yet", run.Dir)
	}
	if err != nil {
		return nil, hint.With(err, "%s", cmp.Or(hint.Of(err), "run `xstudy classify "+run.Dir+"` first"))
	}
	return posts, store.CheckFormat(path, posts.Origin.Format)
}

// An analysis is one run's inputs, indexed.
type analysis struct {
	run      *store.Run
	study    *queries.Study
	table    *table.Table
	attempts store.Attempts
	scanner  *keyword.Scanner
	// members and firstFetch are keyed by sample, and flows by search.
	members    map[string][]table.Member
	firstFetch map[string]int64
	flows      map[string]*flow
}

// Summarize computes every figure of a run, and writes nothing. It refuses a table that is out of date.
func Summarize(run *store.Run, study *queries.Study, posts *table.Table) (*summary.Summary, error) {
	a, err := newAnalysis(run, study, posts)
	if err != nil {
		return nil, err
	}
	s := &summary.Summary{
		Format: store.Format, Version: store.Version, Study: run.Study, Run: run.ID, Status: run.State.Status(), Source: run.Source,
		Started: run.Started.UTC().Truncate(time.Second), Question: study.Mask(study.Question), Cost: a.bill(), Method: a.method(), Inputs: a.inputs(),
		Searches: map[string]*summary.Search{}, Organizations: map[string]*summary.Organization{}, Ratios: []summary.Ratio{},
	}
	for i := range run.Samples {
		outcome := &run.Samples[i]
		if outcome.Kind == queries.Timeline {
			s.Organizations[outcome.Query], s.Method.Organizations = a.organization(outcome), append(s.Method.Organizations, outcome.Query)
			continue
		}
		search := queries.Search{Name: strings.TrimSuffix(outcome.Name, "."+string(outcome.Kind))}
		latest, top := run.Outcome(search.SampleName(queries.Latest)), run.Outcome(search.SampleName(queries.Top))
		if latest == nil && top == nil {
			return nil, hint.With(fmt.Errorf("%s is damaged: the name of sample %d does not go with its kind", run.Path(store.ManifestFile), i+1), "restore it from a backup")
		}
		if s.Searches[search.Name] == nil {
			s.Searches[search.Name], s.Method.Searches = a.search(search.Name, latest, top), append(s.Method.Searches, search.Name)
		}
	}
	for _, ratio := range study.Ratios {
		s.Ratios = append(s.Ratios, a.ratio(ratio, s.Searches))
	}
	a.shareVolume(s)
	s.Notes = a.notes(s)
	s.Tokens, s.Inputs.Tokens, err = a.tokens()
	return s, err
}

func newAnalysis(run *store.Run, study *queries.Study, posts *table.Table) (*analysis, error) {
	attempts, err := run.ReadLog()
	if err != nil {
		return nil, err
	}
	change, err := classify.Changed(posts.Origin, run, study, attempts)
	if err != nil {
		return nil, err
	}
	// Another version's table is as good as this one's, and may be all that is left of the run.
	if change != classify.Unchanged && change != classify.ChangedVersion || !slices.Equal(posts.Tags, study.TagNames()) {
		return nil, hint.With(fmt.Errorf("the table of %s is out of date: %s", run.Dir, change), "run `xstudy classify %s` first", run.Dir)
	}
	matcher, err := keyword.Compile(study.Tags)
	if err != nil {
		return nil, err
	}
	a := &analysis{
		run: run, study: study, table: posts, attempts: attempts, scanner: matcher.Scanner(),
		members: map[string][]table.Member{}, firstFetch: map[string]int64{}, flows: map[string]*flow{},
	}
	for _, sample := range posts.Samples {
		a.members[sample.Name] = sample.Members
	}
	for i := range attempts {
		if page := &attempts[i]; page.IsPage() && !page.Time.IsZero() {
			a.firstFetch[page.Sample] = min(page.Time.Unix(), cmp.Or(a.firstFetch[page.Sample], page.Time.Unix()))
		}
	}
	return a, nil
}
