package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"xstudy/classify/keyword"
	"xstudy/queries"
)

type explanation struct {
	Searched string    `json:"searched"`
	Tags     []string  `json:"tags"`
	Findings []finding `json:"findings"`
}

type finding struct {
	Tag     string `json:"tag"`
	Keyword string `json:"keyword"`
	Counts  bool   `json:"counts"`
	Why     string `json:"why"`
}

// explain is classify --explain. Without --study, the one argument is a run or a study.
func (a *app) explain(study *queries.Study, args []string, text string) (err error) {
	if study == nil && len(args) != 1 {
		return misuse("--explain needs a study", `write: xstudy classify --study FILE --explain "a sentence"`)
	}
	if study == nil {
		study, err = a.studyOrRunsStudy(args[0])
	}
	if err != nil {
		return err
	}
	matcher, err := keyword.Compile(study.Tags)
	if err != nil {
		return err
	}
	result := newExplanation(study, matcher.Scanner().Explain(text))
	return show(a, result, result.print)
}

// studyOrRunsStudy reads a run's own study only where arg names no study file, so that a mistake in one is reported.
func (a *app) studyOrRunsStudy(arg string) (*queries.Study, error) {
	_, missing := a.pipeline().StudyPath(arg)
	if missing == nil {
		return a.pipeline().LoadStudy(arg)
	}
	_, study, notRun := a.pipeline().OpenTagged(arg)
	if notRun != nil {
		return nil, missing
	}
	return study, nil
}

func newExplanation(study *queries.Study, found keyword.Explanation) explanation {
	result := explanation{Searched: found.Normalized, Tags: []string{}, Findings: []finding{}}
	for _, hit := range found.Hits {
		f := finding{study.Tags[hit.Tag].Name, hit.Keyword, hit.Excepted == "", fmt.Sprintf("matches %q", hit.Matched)}
		if !f.Counts {
			f.Why += fmt.Sprintf(", but inside the except phrase %q", hit.Excepted)
		} else if !slices.Contains(result.Tags, f.Tag) {
			result.Tags = append(result.Tags, f.Tag)
		}
		result.Findings = append(result.Findings, f)
	}
	for _, miss := range found.Misses {
		why := string(miss.Reason)
		if miss.Within != "" {
			why += fmt.Sprintf(", %q", miss.Within)
		}
		result.Findings = append(result.Findings, finding{study.Tags[miss.Tag].Name, miss.Keyword, false, why})
	}
	return result
}

func (e explanation) print(out io.Writer) {
	fmt.Fprintf(out, "Searched as: %s\nTags: %s\n", inert(e.Searched), cmp.Or(strings.Join(e.Tags, ", "), "none"))
	if len(e.Findings) > 0 {
		fmt.Fprintln(out, "\nTAG\tKEYWORD\tCOUNTS\tWHY")
	}
	for _, f := range e.Findings {
		counts := "no"
		if f.Counts {
			counts = "yes"
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", f.Tag, inert(f.Keyword), counts, inert(f.Why))
	}
}
