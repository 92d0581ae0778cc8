// Package memo writes a run's summary up as an analyst's note, with charts and tables.
//
// It computes no figure. A sentence appears only where the summary supports it.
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

//go:embed memo.md.tmpl
var prose string

// Render returns every file of a run's report, the summary included.
func Render(s *summary.Summary) (report.Files, error) {
	doc := report.NewDocument()
	if err := report.Render(doc, "memo", cmp.Or(s.Question, s.Study), prose, newView(s, doc)); err != nil {
		return nil, err
	}
	addTables(doc.Files, s)
	var err error
	doc.Files[summary.File], err = store.IndentedJSON(s)
	return doc.Files, err
}
