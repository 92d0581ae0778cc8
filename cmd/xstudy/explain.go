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
		if study, err = a.pipeline().LoadStudy(args[0]); err != nil {
			_, own, notRun := a.pipeline().OpenTagged(args[0])
			if notRun != nil {
				return err
			}
			study = own
		}
	}
	matcher, err := keyword.Compile(study.Tags)
	if err != nil {
		return err
	}
	found := matcher.Scanner().Explain(text)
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
	return show(a, result, func(out io.Writer) {
		fmt.Fprintf(out, "Searched as: %s\nTags: %s\n", inert(result.Searched), cmp.Or(strings.Join(result.Tags, ", "), "none"))
		if len(result.Findings) > 0 {
			fmt.Fprintln(out, "\nTAG\tKEYWORD\tCOUNTS\tWHY")
		}
		for _, f := range result.Findings {
			fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", f.Tag, inert(f.Keyword), map[bool]string{true: "yes", false: "no"}[f.Counts], inert(f.Why))
		}
	})
}
