// Package verify checks that a report follows from its run's pages and exposes nobody.
//
// It trusts nothing under reports/: every figure is made again from the pages. It writes nothing and takes no lock.
// Its failures go to agents and logs, so they say where and what kind, and never quote what they found.
package verify

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xstudy/classify/history"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/hint"
)

// A Kind is the cause of a failure, in a word.
type Kind string

// The kinds. The first five name the input that is no longer the one that the table or the report was made from.
const (
	Page    Kind = "page"
	Study   Kind = "study"
	Labels  Kind = "labels"
	Tokens  Kind = "tokens"
	Version Kind = "version"
	Table   Kind = "table"
	Report  Kind = "report"
	Export  Kind = "export"
	Trend   Kind = "trend"
	Leak    Kind = "leak"
	Figure  Kind = "figure"
)

// A Failure is one thing that is wrong. It never holds a handle, an id, a link or post text.
type Failure struct {
	Kind Kind   `json:"kind"`
	File string `json:"file"`
	// Line is 0 where the failure is of the whole file.
	Line  int    `json:"line,omitzero"`
	Cause string `json:"cause"`
	Mend  string `json:"hint"`
}

// String is the failure on one line, without its mend.
func (f Failure) String() string {
	if f.Line > 0 {
		return fmt.Sprintf("%s:%d: %s: %s", f.File, f.Line, f.Kind, f.Cause)
	}
	return fmt.Sprintf("%s: %s: %s", f.File, f.Kind, f.Cause)
}

// Mends lists what to do about some failures, each thing once.
func Mends(failures []Failure) (mends []string) {
	for _, f := range failures {
		if !slices.Contains(mends, f.Mend) {
			mends = append(mends, f.Mend)
		}
	}
	return mends
}

// A Result is a check's failures, causes before effects, with notes on what it did and could not do.
type Result struct {
	Failures []Failure
	Notes    []string
}

// mostOfAKind bounds the failures that are listed. The rest are counted.
const mostOfAKind = 50

// A check is one verification under way.
type check struct {
	Result
	ws    store.Workspace
	run   *store.Run
	study *queries.Study
	// studies are the run's own and any later ones. A name that one of them allows or looks for is no leak.
	studies  []*queries.Study
	attempts store.Attempts
	// pagesGone is set where the raw pages have been deleted.
	pagesGone bool
	// trendOnly is set where the run is not expected to have a table or a report.
	trendOnly bool
	index     *index
	watch     *pageWatch
	counts    map[Kind]int
}

// Run checks a run's pages, table and report and the study's trend, and looks for leaks in all of the study's reports.
// today is the study's file as it is now, and may be nil. An error means that the check could not be made.
func Run(ctx context.Context, ws store.Workspace, run *store.Run, today *queries.Study) (*Result, error) {
	c, err := newCheck(ws, run, today)
	if err != nil {
		return nil, err
	}
	return c.reports(ctx)
}

// TrendOnly is Run for a study that has a trend and no memo, as after an import. It asks for no table and no report.
func TrendOnly(ctx context.Context, ws store.Workspace, run *store.Run, today *queries.Study) (*Result, error) {
	c, err := newCheck(ws, run, today)
	if err != nil {
		return nil, err
	}
	c.trendOnly = true
	c.note("no run has a memo, so the pages and the trend were checked")
	return c.reports(ctx)
}

func (c *check) reports(ctx context.Context) (*Result, error) {
	files, err := c.reportFiles()
	if err != nil {
		return nil, err
	}
	made, err := c.read(ctx, files)
	if err != nil {
		return nil, err
	}
	if err := c.compareReport(made); err != nil {
		return nil, err
	}
	if err := c.compareTrend(made); err != nil {
		return nil, err
	}
	if err := c.findLeaks(ctx, files, made, c.pagesGone); err != nil {
		return nil, err
	}
	return c.end(), nil
}

// Memo checks a text that was written from a run's summary and the study's trend: that it leaks nothing, and that each
// of its figures is one of what its sentence is about. The figures are made again, so the stored report has no say.
func Memo(ctx context.Context, ws store.Workspace, run *store.Run, today *queries.Study, path string) (*Result, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, hint.With(fmt.Errorf("there is no file %s to check", path), "write the memo first, or give its path")
	}
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	c, err := newCheck(ws, run, today)
	if err != nil {
		return nil, err
	}
	files := []file{{filepath.Dir(path), filepath.Base(path)}}
	made, err := c.read(ctx, files)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		c.fail(Failure{Kind: Report, File: path, Cause: "the file is empty", Mend: "write the memo, then check it again"})
	}
	if err := c.findLeaks(ctx, files, made, true); err != nil {
		return nil, err
	}
	if made.summary != nil {
		c.checkFigures(path, text, made)
	}
	return c.end(), nil
}

func newCheck(ws store.Workspace, run *store.Run, today *queries.Study) (*check, error) {
	study, err := run.LoadStudy()
	if err != nil {
		return nil, err
	}
	attempts, err := run.ReadLog()
	if err != nil {
		return nil, err
	}
	studies := []*queries.Study{study, today, history.LastStudy(ws, run.Study)}
	return &check{
		Result:    Result{Failures: []Failure{}, Notes: []string{}},
		ws:        ws,
		run:       run,
		study:     study,
		studies:   slices.DeleteFunc(studies, func(s *queries.Study) bool { return s == nil }),
		attempts:  attempts,
		pagesGone: len(attempts.Pages()) > 0 && !run.HasPages(),
		counts:    map[Kind]int{},
	}, nil
}

// read indexes the files that are to be searched, and then goes through the pages once.
func (c *check) read(ctx context.Context, files []file) (made *rebuilt, err error) {
	c.index, err = newIndex(ctx, files, c.study)
	if err != nil {
		return nil, err
	}
	c.watch = &pageWatch{index: c.index}
	return c.rebuild(ctx)
}

func (c *check) fail(f Failure) {
	c.counts[f.Kind]++
	if c.counts[f.Kind] <= mostOfAKind {
		c.Failures = append(c.Failures, f)
	}
}

func (c *check) note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

func (c *check) end() *Result {
	for _, kind := range []Kind{Page, Report, Trend, Leak, Figure} {
		if more := c.counts[kind] - mostOfAKind; more > 0 {
			c.note("failures of the kind %q that are not listed: %d", kind, more)
		}
	}
	c.Notes = slices.Compact(c.Notes)
	return &c.Result
}

// mend is the advice to run some verbs on the run.
func (c *check) mend(verbs ...string) string {
	var advice strings.Builder
	advice.WriteString("run")
	for i, verb := range verbs {
		if i > 0 {
			advice.WriteString(", then")
		}
		fmt.Fprintf(&advice, " `xstudy %s %s`", verb, c.run.Dir)
	}
	return advice.String()
}
