package report_test

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"xstudy/analyze/estimate"
	"xstudy/analyze/report"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

func ExampleTable() {
	withheld := report.Count(estimate.Withhold(estimate.FewAuthors)).Entry()
	table := report.NewTable(report.Words("Topic"), report.Numbers("Posts"), report.Numbers("Empty"))
	table.Add(report.Text("a|b"), report.Count(1200).Entry(), withheld)
	table.Add(report.Text("empty"), withheld, withheld)
	fmt.Println(table)
	// Output:
	// | Topic | Posts |
	// | --- | ---: |
	// | a\|b | 1,200 |
}

func ExampleSpan() {
	const july27 calendar.Day = 20661
	for _, days := range []calendar.Day{1, 3, 7, 200} {
		fmt.Println(report.Span(calendar.Window{From: july27, To: july27 + days}))
	}
	fmt.Println(report.Span(calendar.Month.Period(july27)))
	// Output:
	// 27 July 2026
	// 27 to 29 July 2026
	// 27 July to 2 August 2026
	// 27 July 2026 to 11 February 2027
	// July 2026
}

func TestFigures(t *testing.T) {
	for want, figure := range map[string]report.Figure{
		"1,840":                  report.Count(estimate.New(1840, 1840, 1840)),
		"12 (from 9)":            report.Count(estimate.New(12, 9, math.NaN())),
		"37.2% (30.0% to 44.9%)": report.Percent(estimate.New(.372, .3, .449)),
		"+61% (−5% to +140%)":    report.Growth(estimate.New(1.61, .95, 2.4)),
		"0.055":                  report.Rate(.0554),
		"withheld":               report.Percent(estimate.Withhold(estimate.Revealing)),
		"no figure":              report.Percent(estimate.Withhold("a reason that speaks of authors")),
	} {
		if got := figure.Full(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWriteRemovesOldChartsAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	for _, files := range []report.Files{
		{"chart-old.svg": {1}, "mine.svg": {1}, "last": {1}},
		{"chart-new.svg": {1}, "last": {2}},
	} {
		if err := report.Write(store.Disk{Volatile: true}, dir, files, "last"); err != nil {
			t.Fatal(err)
		}
	}
	names, _ := fs.Glob(os.DirFS(dir), "*")
	last, _ := os.ReadFile(filepath.Join(dir, "last"))
	if !slices.Equal(names, []string{"chart-new.svg", "last", "mine.svg"}) || !slices.Equal(last, []byte{2}) {
		t.Errorf("the folder holds %q, and the last file %v", names, last)
	}
}
