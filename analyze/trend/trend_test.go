package trend_test

import (
	"context"
	"encoding/json/v2"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xstudy/analyze/summary"
	"xstudy/analyze/trend"
	"xstudy/classify/history"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

// monday is 2026-01-05.
const monday calendar.Day = 20458

const kitesStudy = `name = "kites"
question = "Who flies kites with Jo Bloggs?"
[[search]]
name = "kites"
query = "kites"
days = 7
`

// A workspace holds reports alone, as after data/ has been deleted.
type workspace struct {
	*testing.T
	store.Workspace
	warnings []string
}

func newWorkspace(t *testing.T) *workspace {
	w := &workspace{T: t, Workspace: store.Workspace{Dir: t.TempDir(), Volatile: true}}
	w.Damaged = func(err error) { w.warnings = append(w.warnings, err.Error()) }
	return w
}

func (w *workspace) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *workspace) path(name string) string { return filepath.Join(w.Reports("kites"), name) }

func (w *workspace) put(name, content string) {
	w.Helper()
	w.check(os.MkdirAll(filepath.Dir(w.path(name)), 0o700))
	w.check(os.WriteFile(w.path(name), []byte(content), 0o600))
}

func (w *workspace) get(name string) string {
	w.Helper()
	data, err := os.ReadFile(w.path(name))
	w.check(err)
	return string(data)
}

// summaryOfFormat1 stores a week of one query as version 0.1 did. day is each day's fields, but for its date.
func (w *workspace) summaryOfFormat1(run, query string, week int, day string) {
	w.Helper()
	from := monday + calendar.Day(7*week)
	var days []string
	for date := from; date < from+7; date++ {
		days = append(days, fmt.Sprintf(`{"date": "%s", %s}`, date, day))
	}
	digest := store.Digest([]byte(query))
	w.put(run+"/summary.json", fmt.Sprintf(`{"format": 1, "study": "kites", "run": %q, "status": "complete",
		"question": "Who flies kites with [name]?", "cost": {"credits": 1000, "usd": 0.01},
		"method": {"searches": ["kites"], "min_authors": 5}, "searches": {"kites": {"fingerprint": %q,
		"latest": {"window": {"from": "%s", "to": "%s"}, "days": [%s]}}}}`,
		run, digest[:10]+digest[:2], from, from+7, strings.Join(days, ",")))
}

// write writes the trend under a study file, or with "" under none.
func (w *workspace) write(file string) *summary.Trend {
	w.Helper()
	var study *queries.Study
	if file != "" {
		var err error
		study, err = queries.ParseStored("kites.toml", []byte(file))
		w.check(err)
	}
	unlock, err := w.Lock("kites")
	w.check(err)
	defer unlock()
	update := func(ctx context.Context, ws store.Workspace, study *queries.Study) (*history.History, error) {
		return history.Update(ctx, ws, study)
	}
	result, err := trend.Write(w.Context(), w.Workspace, "kites", study, update, trend.Options{
		Period: 7, Recheck: true,
	})
	w.check(err)

	rebuilt, err := trend.Rebuild(w.Context(), w.Workspace, "kites", study)
	w.check(err)
	if !maps.EqualFunc(rebuilt.Files, result.Files, func(a, b []byte) bool { return string(a) == string(b) }) {
		w.Error("rebuilding the trend gives other files")
	}
	return result.Trend
}

const hundredCounted = `"posts": 100, "how": "counted", "read_after_days": 1`

func TestEachDayComesFromItsBestSummary(t *testing.T) {
	w := newWorkspace(t)
	w.summaryOfFormat1("1", "kites", 0, hundredCounted)
	w.summaryOfFormat1("2", "kites", 0, `"posts": 80, "how": "counted", "read_after_days": 9`)
	w.summaryOfFormat1("3", "kites", 1, `"posts": 70, "how": "sampled", "seen": 20, "read_after_days": 1`)
	w.summaryOfFormat1("4", "kites", 1, `"posts": 53, "how": "counted", "read_after_days": 5`)
	w.summaryOfFormat1("5", "kites", 3, `"posts": 70, "how": "sampled", "seen": 20, "read_after_days": 1`)
	for _, file := range []string{"", kitesStudy} {
		got := w.write(file)
		days := got.Series["kites"]
		if len(days) != 28 || days[0].Run != "1" || days[7].Run != "4" || days[14].How != store.Missing {
			t.Fatalf("%+v", days)
		}
		if *days[21].Low > 60 || *days[21].High < 80 || got.Spend.Credits != 5000 || len(got.Breaks) > 0 {
			t.Errorf("%v to %v, %+v, %+v", *days[21].Low, *days[21].High, got.Spend, got.Breaks)
		}
		if !strings.Contains(w.get(trend.PeriodsFile), "kites,week,2026-01-12,2026-01-19,7,posts,,371,371,371,,") {
			t.Error(w.get(trend.PeriodsFile))
		}
	}
}

func TestNothingIsComparedAcrossANewQuery(t *testing.T) {
	w := newWorkspace(t)
	for week := range 6 {
		w.summaryOfFormat1(fmt.Sprint(week), "kite", week, hundredCounted)
	}
	w.summaryOfFormat1("6", "kites", 6, `"posts": 900, "how": "counted", "read_after_days": 1`)
	got := w.write(kitesStudy)
	want := summary.Break{Search: "kites", Date: monday + 42, Cause: summary.RulesChanged}
	if len(got.Breaks) != 1 || got.Breaks[0] != want || len(got.Findings) > 0 || got.Changes["kites"].Ratio.Known() {
		t.Errorf("%+v, %+v, %+v", got.Breaks, got.Findings, got.Changes)
	}
}

func TestARenamedSearchKeepsItsPast(t *testing.T) {
	w := newWorkspace(t)
	w.summaryOfFormat1("1", "kites", 0, hundredCounted)
	w.write(kitesStudy)
	got := w.write(strings.Replace(kitesStudy, "[[search]]\nname = \"kites\"", "[[search]]\nname = \"flying\"", 1))
	if fmt.Sprint(got.Searches) != "[flying]" || len(got.Series["flying"]) != 7 {
		t.Errorf("%v: %+v", got.Searches, got.Series)
	}
}

func TestANameStaysMaskedOnceThePagesAreGone(t *testing.T) {
	w := newWorkspace(t)
	w.summaryOfFormat1("1", "kites", 0, hundredCounted)
	if got := w.write(kitesStudy).Question; got != "Who flies kites with [name]?" {
		t.Errorf("the question is %q", got)
	}
	if got := w.write("may_name = [\"Jo Bloggs\"]\n" + kitesStudy).Question; !strings.Contains(got, "Jo Bloggs") {
		t.Errorf("with may_name, the question is %q", got)
	}
}

func TestATrendOfFormat1CountsAsPublished(t *testing.T) {
	w := newWorkspace(t)
	w.put(trend.File, `{"format": 1, "study": "kites", "searches": ["kites"],
		"series": {"kites": [{"date": "2026-01-05", "posts": 12, "how": "counted", "run": "1", "imported": true}]},
		"engagement": {"kites": [{"name": "likes", "points": [{"from": "2026-01-05", "to": "2026-01-06", "run": "1",
			"figure": {"value": 17, "low": 11, "high": 20}}]}]},
		"breaks": [{"tag": "wind", "runs": ["1"]}], "runs": [{"run": "1", "status": "complete", "usd": 0.5}]}`)
	got := w.write(kitesStudy)
	var document struct {
		Engagement map[string][]struct {
			Points []struct {
				Run string `json:"run"`
			} `json:"points"`
		} `json:"engagement"`
	}
	w.check(json.Unmarshal([]byte(w.get(trend.File)), &document))
	day := got.Series["kites"][0]
	if *day.Posts != 12 ||
		day.How != store.FromFiles || got.Spend.USD != 0.5 || len(document.Engagement["kites"]) != 1 {
		t.Errorf("%+v, %+v, %+v", day, got.Spend, document)
	}
}

func TestDamagedFilesAreNamedAndPassedOver(t *testing.T) {
	for _, damage := range []struct{ file, from, to string }{
		{"1/summary.json", `"posts": 100`, `"posts": -100`},
		{"1/summary.json", "{", "<<<<<<< HEAD\n{"},
		{trend.File, "{", "<<<<<<< HEAD\n{"},
		{trend.File, `"date": "2026-01-06"`, `"date": "9999-01-06"`},
		{trend.File, `"posts": 100`, `"posts": 1e300`},
		{trend.PeriodsFile, "kites,week", "\"kites,week"},
		{trend.PeriodsFile, ",700,", ",NaN,"},
		{trend.PeriodsFile, ",7,posts", ",70,posts"},
		{trend.PeriodsFile, "2026-01-05", "5/1/2026"},
	} {
		w := newWorkspace(t)
		w.summaryOfFormat1("1", "kites", 0, hundredCounted)
		w.summaryOfFormat1("2", "kites", 1, hundredCounted)
		w.write(kitesStudy)
		sound := w.get(trend.PeriodsFile)
		w.put(damage.file, strings.Replace(w.get(damage.file), damage.from, damage.to, 1))
		w.write(kitesStudy)
		if len(w.warnings) != 1 ||
			!strings.Contains(w.warnings[0], w.path(damage.file)) || w.get(trend.PeriodsFile) != sound {
			t.Errorf("%+v: warned %q, and wrote\n%s", damage, w.warnings, w.get(trend.PeriodsFile))
		}
	}
}

func TestPeriodsOnlyGrowAtTheirEnd(t *testing.T) {
	w := newWorkspace(t)
	settled := ""
	for week := range 10 {
		w.summaryOfFormat1(fmt.Sprint(week), "kites", week, hundredCounted)
		w.write(kitesStudy)
		file := w.get(trend.PeriodsFile)
		if !strings.HasPrefix(file, settled) {
			t.Fatalf("week %d rewrote\n%s\nas\n%s", week, settled, file)
		}
		// Only the last month may be unfinished.
		settled = file[:strings.LastIndex(file, "kites,month")]
	}
}
