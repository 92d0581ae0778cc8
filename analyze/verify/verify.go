// Package verify checks that a report follows from its run's pages and exposes nobody.
//
// It trusts nothing under reports/: every figure is made again from the pages. It writes nothing and takes no lock.
// Its findings go to agents and logs, so they say where and what kind, and never quote what they found.
package verify

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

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

// A Verdict is a check's failures, causes before effects, with notes on what it did and could not do.
type Verdict struct {
	Failures []Failure
	Notes    []string
}

// mostOfAKind bounds the failures that are listed. The rest are counted.
const mostOfAKind = 50

// A check is one verification under way.
type check struct {
	Verdict
	ws       store.Workspace
	run      *store.Run
	study    *queries.Study
	attempts store.Attempts
	// pagesGone is set where the raw pages have been deleted.
	pagesGone bool
	counts    map[Kind]int
}

// Run checks a run's pages, table and report, and looks for leaks in all of the study's reports.
// An error means that the check could not be made.
func Run(ctx context.Context, ws store.Workspace, run *store.Run) (*Verdict, error) {
	c, made, err := begin(ctx, ws, run)
	if err != nil {
		return nil, err
	}
	if err := c.compareReport(made); err != nil {
		return nil, err
	}
	if err := c.searchReports(ctx, made); err != nil {
		return nil, err
	}
	return c.end(), nil
}

// Memo checks a text that was written from a run's summary: that it leaks nothing, and that each of its figures
// exists. The figures are made again from the run, so the stored report has no say.
func Memo(ctx context.Context, ws store.Workspace, run *store.Run, path string) (*Verdict, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, hint.With(fmt.Errorf("there is no file %s to check", path), "write the memo first, or give its path")
	}
	c, made, err := begin(ctx, ws, run)
	if err != nil {
		return nil, err
	}
	if err := c.checkMemo(ctx, path, made); err != nil {
		return nil, err
	}
	return c.end(), nil
}

// begin checks the run folder, and rebuilds what it can of the report.
func begin(ctx context.Context, ws store.Workspace, run *store.Run) (*check, *rebuilt, error) {
	c := &check{Failures: []Failure{}, Notes: []string{}, ws: ws, run: run, counts: map[Kind]int{}}
	var err error
	if c.study, err = run.LoadStudy(); err != nil {
		return nil, nil, err
	}
	if c.attempts, err = run.ReadLog(); err != nil {
		return nil, nil, err
	}
	if err := c.checkPages(ctx); err != nil {
		return nil, nil, err
	}
	made, err := c.rebuild(ctx)
	return c, made, err
}

func (c *check) fail(f Failure) {
	if c.counts[f.Kind]++; c.counts[f.Kind] <= mostOfAKind {
		c.Failures = append(c.Failures, f)
	}
}

func (c *check) note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

func (c *check) end() *Verdict {
	for _, kind := range []Kind{Page, Report, Leak, Figure} {
		if more := c.counts[kind] - mostOfAKind; more > 0 {
			c.note("failures of the kind %q that are not listed: %d", kind, more)
		}
	}
	c.Notes = slices.Compact(c.Notes)
	return &c.Verdict
}

// mend is the advice to run some verbs on the run.
func (c *check) mend(verbs ...string) string {
	var advice strings.Builder
	advice.WriteString("run")
	for i, verb := range verbs {
		if i > 0 {
			advice.WriteString(", then")
		}
		advice.WriteString(fmt.Sprintf(" `xstudy %s %s`", verb, c.run.Dir))
	}
	return advice.String()
}
