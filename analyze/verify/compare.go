package verify

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"xstudy/analyze/export"
	"xstudy/analyze/memo"
	"xstudy/analyze/report"
	"xstudy/analyze/summary"
	"xstudy/analyze/trend"
	"xstudy/analyze/trendpage"
	"xstudy/collect/store"
)

// compareReport sets the stored report, and its export if it has one, against their rebuilds.
func (c *check) compareReport(made *rebuilt) error {
	if c.trendOnly {
		return nil
	}
	dir := c.ws.Report(c.run)
	stored, err := os.ReadFile(filepath.Join(dir, summary.File))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		mend := c.mend("analyze") + ", or name the workspace that holds the report with --dir"
		c.fail(Failure{Kind: Report, File: dir, Cause: "the run has no report here yet", Mend: mend})
		return nil
	case err != nil:
		return err
	case made.summary == nil:
		return nil
	}
	where := firstFigure(stored, made.files[summary.File])
	stale := c.staleInput(gjson.ParseBytes(stored), made.summary)
	switch {
	case stale.Kind == Version:
		c.fail(stale)
	case made.explained:
		if where != "" {
			c.note("the report would change, first at %s", where)
		}
	case stale.Kind != "":
		if where != "" {
			stale.Cause += "; the first difference is " + where
		}
		c.fail(stale)
	default:
		mend := c.mend("analyze") + " to write it again, and keep your own words in another file"
		c.compareFiles(Report, dir, made.files, mend)
		c.findStrayCharts(Report, dir, made.files, mend)
	}
	if !export.Exists(c.ws, c.run) {
		return nil
	}
	exported, err := export.Render(made.table, made.summary)
	if err == nil && !made.explained && stale.Kind != Version {
		c.compareFiles(Export, dir, exported, c.mend("export")+" to bring it up to date")
	}
	maps.Copy(made.files, exported)
	return err
}

// staleInput tells from a stored summary which input has changed since it was written. Its Kind is empty if none has.
func (c *check) staleInput(stored gjson.Result, now *summary.Summary) Failure {
	failure := func(kind Kind, cause string) Failure {
		return Failure{Kind: kind, File: filepath.Join(c.ws.Report(c.run), summary.File), Cause: cause, Mend: c.mend("analyze")}
	}
	version := stored.Get("version").Str
	inputs := stored.Get("inputs")
	switch {
	case !inputs.IsObject():
		return Failure{}
	case version != now.Version:
		other := failure(Version, otherVersion(version)+", so the two reports cannot be compared")
		other.Mend = "check it with that version, or " + c.mend("classify", "analyze") + " to report it with this one"
		return other
	case inputs.Get("pages").Str != now.Inputs.Pages:
		return failure(Page, "the report was made from other pages than the run has now")
	case inputs.Get("study").Str != now.Inputs.Study:
		return failure(Study, "the study's keywords or wording have been edited since the report was made")
	case inputs.Get("labels").Str != now.Inputs.Sheet:
		return failure(Labels, "the labels have changed since the report was made")
	case inputs.Get("tokens").Str != now.Inputs.Tokens:
		return failure(Tokens, "the token totals have changed since the report was made")
	}
	return Failure{}
}

var release = regexp.MustCompile(`^\d{1,4}\.\d{1,4}\.\d{1,4}$`)

func otherVersion(version string) string {
	if !release.MatchString(version) {
		version = "unknown"
	}
	return fmt.Sprintf("another version of xstudy made it: %s, and this is %s", version, store.Version)
}

// compareFiles goes through the figures first and then the page, since every other file only draws them.
func (c *check) compareFiles(kind Kind, dir string, files report.Files, mend string) {
	rank := map[string]int{summary.File: -2, trend.File: -2, memo.File: -1, trendpage.File: -1}
	inOrder := func(a, b string) int { return cmp.Or(cmp.Compare(rank[a], rank[b]), cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(files), inOrder) {
		failure := Failure{Kind: kind, File: filepath.Join(dir, name), Mend: mend}
		stored, err := os.ReadFile(failure.File)
		switch {
		case err != nil:
			failure.Cause = "it is missing or cannot be read"
		case bytes.Equal(stored, files[name]):
			continue
		default:
			failure.Line, failure.Cause = difference(name, stored, files[name])
		}
		c.fail(failure)
	}
}

// findStrayCharts finds charts that the tool would delete: they pass for its own, and follow from nothing.
func (c *check) findStrayCharts(kind Kind, dir string, files report.Files, mend string) {
	charts, _ := fs.Glob(os.DirFS(dir), "chart-*.svg")
	if slices.ContainsFunc(charts, func(name string) bool { return files[name] == nil }) {
		const cause = "it holds a chart-*.svg file that the run does not give"
		c.fail(Failure{Kind: kind, File: dir, Cause: cause, Mend: "rename it if it is yours, or " + mend})
	}
}

// difference finds the first line at which a stored file leaves its rebuild, and the figure if one is to blame.
func difference(name string, stored, want []byte) (line int, cause string) {
	if bytes.Equal(bytes.ReplaceAll(stored, []byte("\r\n"), []byte("\n")), want) {
		return 0, "its line endings have been changed, as Git does with core.autocrlf"
	}
	at := 0
	for at < min(len(stored), len(want)) && stored[at] == want[at] {
		at++
	}
	start := bytes.LastIndexByte(want[:at], '\n') + 1
	line = 1 + bytes.Count(want[:start], []byte("\n"))
	cause = "it differs from what the run gives"
	where := ""
	switch filepath.Ext(name) {
	case ".json":
		where = firstFigure(stored, want)
	case ".svg":
	default:
		storedLine, _, _ := bytes.Cut(stored[start:], []byte("\n"))
		wantLine, _, _ := bytes.Cut(want[start:], []byte("\n"))
		where = changedNumber(string(storedLine), string(wantLine), filepath.Ext(name) == ".csv")
	}
	if where != "" {
		cause += ": " + where
	}
	return line, cause
}

var (
	numberInProse = regexp.MustCompile(`\$?\d+(?:[.,]\d+)*%?`)
	numberInCSV   = regexp.MustCompile(`\d+(?:\.\d+)?`)
)

// changedNumber words the first number that differs between two lines that are the same up to it.
func changedNumber(stored, want string, csv bool) string {
	number := numberInProse
	if csv {
		number = numberInCSV
	}
	for {
		a, b := number.FindStringIndex(stored), number.FindStringIndex(want)
		if a == nil || b == nil || stored[:a[0]] != want[:b[0]] {
			return ""
		}
		if got, wanted := stored[a[0]:a[1]], want[b[0]:b[1]]; got != wanted {
			return fmt.Sprintf("the figure %s should be %s", quotable(got), wanted)
		}
		stored, want = stored[a[1]:], want[b[1]:]
	}
}

var longDigits = regexp.MustCompile(fmt.Sprintf(`\d{%d}`, shortestID))

// quotable returns a number from a file that anyone may have edited, unless it is long enough to be an id.
func quotable(number string) string {
	if len(number) > 24 || longDigits.MatchString(number) {
		return "(a long number)"
	}
	return number
}

// firstFigure words the first value at which a stored summary leaves its rebuild. Figures go before text.
func firstFigure(stored, want []byte) string {
	if !gjson.ValidBytes(stored) {
		return "it is not JSON"
	}
	a, b := gjson.ParseBytes(stored), gjson.ParseBytes(want)
	return cmp.Or(firstValue("", a, b, false), firstValue("", a, b, true))
}

// firstValue follows the rebuild's keys alone, so that no key or text of the stored file is ever quoted.
func firstValue(path string, stored, want gjson.Result, text bool) (where string) {
	switch {
	case stored.Raw == want.Raw:
		return ""
	case want.Type == gjson.String:
		if text && path != ".version" && !strings.HasPrefix(path, ".inputs.") {
			return "the text of " + path[1:]
		}
		return ""
	case want.Type != gjson.JSON:
		got := "missing or not a number"
		if stored.Type == gjson.Number {
			got = quotable(stored.Raw)
		}
		return fmt.Sprintf("%s is %s, and should be %s", path[1:], got, want.Raw)
	}
	fields, items := stored.Map(), stored.Array()
	want.ForEach(func(key, value gjson.Result) bool {
		if want.IsObject() {
			where = firstValue(path+"."+key.Str, fields[key.Str], value, text)
		} else if i := int(key.Int()); i < len(items) {
			where = firstValue(fmt.Sprintf("%s[%d]", path, i), items[i], value, text)
		}
		return where == ""
	})
	return where
}
