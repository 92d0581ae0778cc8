package trend

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"strconv"

	"xstudy/analyze/page"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/hint"
)

// File is the trend's figures, in a study's reports.
const File = "trend.json"

//go:embed trend.md.tmpl
var prose string

// A Result is a written trend.
type Result struct {
	// Page is the path of trend.md.
	Page  string
	Trend *Trend
}

// Write builds a study's trend from its reports, and puts it beside them. The caller holds the study's lock.
func Write(ws store.Workspace, study string, period int) (*Result, error) {
	dir := ws.Reports(study)
	all, err := summary.LoadAll(dir)
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, hint.With(fmt.Errorf("%s holds no report yet", dir), "run `xstudy run` on the study first, or name its workspace with --dir")
	}
	t := Build(all, period)
	files, err := Render(t)
	if err != nil {
		return nil, err
	}
	return &Result{Page: filepath.Join(dir, "trend.md"), Trend: t}, report.Write(ws.Disk, dir, files, File)
}

// Render returns every file of a trend.
func Render(t *Trend) (report.Files, error) {
	doc := report.NewDocument()
	if err := report.Render(doc, "trend", t.Study+" over time", prose, view{t, doc}); err != nil {
		return nil, err
	}
	var rows [][]string
	for _, name := range t.Searches {
		for _, day := range t.Series[name] {
			rows = append(rows, []string{name, day.Date.String(), report.Cell(day.Posts), string(day.How), report.Cell(day.ReadAfterDays), strconv.FormatBool(day.Spike), day.Run})
		}
	}
	doc.Files["trend.csv"] = page.CSV([]string{"search", "date", "posts", "how", "read_after_days", "spike", "run"}, rows)
	var err error
	doc.Files[File], err = store.IndentedJSON(t)
	return doc.Files, err
}
