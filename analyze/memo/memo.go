// Package memo writes a run's summary up as an analyst's note, with charts and tables.
//
// It is a view: the findings and figures come ready-made, and it only chooses which of them there is room for.
package memo

import (
	"cmp"
	_ "embed"

	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
)

// File is the memo's name in a report folder.
const File = "memo.md"

var (
	//go:embed memo.md.tmpl
	outline string
	//go:embed search.md.tmpl
	searchProse string
	//go:embed method.md.tmpl
	methodProse string
)

// Render returns every file of a run's report, the summary included.
func Render(s *summary.Summary) (report.Files, error) {
	v := newView(s)
	if err := v.doc.Write("memo", cmp.Or(s.Question, s.Study), outline+searchProse+methodProse, v); err != nil {
		return nil, err
	}
	files := v.doc.Files
	addCSV(files, s)
	var err error
	files[summary.File], err = store.IndentedJSON(s)
	return files, err
}
