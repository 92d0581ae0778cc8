package main

import (
	"archive/zip"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"xstudy/cmd/xstudy/pipeline"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

// The fixtures here were written by version 0.1.0, from made-up posts and model-labelled answers.
// They must never be regenerated: every release has to open them as they are.

// withFormat1 has one simulated run, and its summary.
func withFormat1(t *testing.T) (s *shell, run, report string) {
	s = newShell(t)
	run = filepath.Join(s.dir, "data/format-1/20260929T090000Z")
	report = filepath.Join(s.dir, "reports/format-1/20260929T090000Z")
	s.check(os.CopyFS(report, os.DirFS("testdata/format-1")))
	s.check(os.MkdirAll(filepath.Dir(run), 0o700))
	s.check(os.Rename(filepath.Join(report, "run"), run))
	return s, run, report
}

// The workspace of the study "kites" has an import of 14 to 19 December 2026, and three runs of four days up to the
// 24th, 28th and 30th. One search was counted and one sampled. The first of those runs has only its report left, and
// the last has labels. One person was forgotten.
const (
	kitesImport     = "20270105T172220Z"
	kitesReportOnly = "20270105T172221Z"
	kitesMiddle     = "20270105T172224Z"
	kitesLast       = "20270105T172226Z"
	kitesServer     = "http://127.0.0.1:44553"
)

func withFormat1Workspace(t *testing.T) *shell {
	s := newShell(t)
	files, err := zip.OpenReader("testdata/format-1-workspace.zip")
	s.check(err)
	defer files.Close()
	s.check(os.CopyFS(s.dir, files))
	return s
}

func (s *shell) readJSON(path ...string) gjson.Result {
	s.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	s.check(err)
	return gjson.ParseBytes(data)
}

// restated are the keys whose meaning or wording has changed since format 1. Values and counts have not.
var restated = []string{"format", "version", "notes", "fingerprint", "low", "high", "withheld", "change"}

// checkKept fails for each figure of a stored file that is not the same in a new one, which may have more.
func (s *shell) checkKept(place string, stored, now gjson.Result) {
	s.Helper()
	if !stored.IsObject() && !stored.IsArray() {
		// Format 1 had no word of its own for an imported day.
		nowImported := strings.HasSuffix(place, ".how") && now.Str == "imported"
		if stored.Value() != now.Value() && !nowImported {
			s.Errorf("%s was %s, and is now %s", place, stored.Raw, now.Raw)
		}
		return
	}
	stored.ForEach(func(key, value gjson.Result) bool {
		if !slices.Contains(restated, key.String()) {
			s.checkKept(place+"."+key.String(), value, now.Get(gjson.Escape(key.String())))
		}
		return true
	})
}

// checkRebuilds analyzes a run first from its stored table, and then from its pages.
func (s *shell) checkRebuilds(run, report string) {
	s.Helper()
	stored := s.readJSON(report, "summary.json")
	for _, verbs := range [][]string{{"analyze"}, {"classify", "analyze", "verify"}} {
		for _, verb := range verbs {
			s.run(0, verb, run)
		}
		s.checkKept(fmt.Sprint(filepath.Base(run), verbs), stored, s.readJSON(report, "summary.json"))
	}
}

func TestFormat1RunStillOpens(t *testing.T) {
	s, run, report := withFormat1(t)
	s.run(0, "trend", "format-1")
	s.checkRebuilds(run, report)
}

func TestFormat1WorkspaceKeepsItsFigures(t *testing.T) {
	s := withFormat1Workspace(t)
	stored := s.readJSON(s.dir, "reports/kites/trend.json")
	s.run(0, "trend", "kites")
	now := s.readJSON(s.dir, "reports/kites/trend.json")
	for search, days := range stored.Get("series").Map() {
		for _, day := range days.Array() {
			kept := now.Get(fmt.Sprintf("series.%s.#(date==%s)", search, day.Get("date").Raw))
			s.checkKept(search+" on "+day.Get("date").Str, day.Get("posts"), kept.Get("posts"))
		}
	}
	s.checkKept("spend", stored.Get("spend"), now.Get("spend"))

	out, _ := s.run(0, "status", "kites", "--json")
	want := `[{"run":"` + kitesImport + `","posts":74},` +
		`{"run":"` + kitesReportOnly + `","posts":200,"stage":"report only"},` +
		`{"posts":208,"dates":{"from":"2026-12-24","to":"2026-12-28"}},{"posts":205,"credits":1575}]`
	s.checkKept("status", gjson.Parse(want), gjson.Get(out, "runs"))

	for _, id := range []string{kitesImport, kitesMiddle, kitesLast} {
		s.checkRebuilds(filepath.Join(s.dir, "data/kites", id), filepath.Join(s.dir, "reports/kites", id))
	}
}

// A closedService fails the test that asks it anything.
type closedService struct{ *testing.T }

func (c closedService) RoundTrip(request *http.Request) (*http.Response, error) {
	c.Errorf("asked the service for %s", request.URL)
	return nil, errors.New("closed")
}

func TestFormat1WorkspaceIsNotBoughtAgain(t *testing.T) {
	s := withFormat1Workspace(t)
	now := time.Date(2027, time.January, 7, 9, 0, 0, 0, time.UTC)
	p := &pipeline.Pipeline{
		Dir: s.dir, Key: testKey, BaseURL: kitesServer, Transport: closedService{t},
		Now: func() time.Time { return now },
	}
	study, err := p.LoadStudy("kites")
	s.check(err)
	asOf := calendar.DayOf(time.Date(2026, time.December, 30, 0, 0, 0, 0, time.UTC).Unix())
	collected, reported, err := p.Run(t.Context(), study, pipeline.CollectOptions{AsOf: asOf})
	s.check(err)
	if filepath.Base(collected.Path) == kitesLast || collected.Status != store.Complete || collected.Spent != 0 {
		t.Errorf("got %+v, want a new, complete run at no cost", collected)
	}
	stored := s.readJSON(s.dir, "reports/kites", kitesLast, "summary.json")
	again := s.readJSON(filepath.Dir(reported.Path), "summary.json")
	for _, figure := range []string{"searches.kites.posts", "searches.gliders.latest.per_day",
		"searches.gliders.tags"} {
		s.checkKept(figure, stored.Get(figure), again.Get(figure))
	}
}

func TestFormat1WorkspaceKeepsThePersonOut(t *testing.T) {
	s := withFormat1Workspace(t)
	const post = `{"id":"%d","text":"kites","createdAt":"Thu Dec 31 10:00:00 +0000 2026",` +
		`"author":{"id":"%d","userName":"%s"}}` + "\n"
	s.write("new.jsonl", fmt.Sprintf(post, 1, 7700000003, "marta_quill")+fmt.Sprintf(post, 2, 7700000004, "flyer_4"))
	s.write("queries/renamed.toml", "name = 'renamed'\n[[search]]\nname = 'kites'\nquery = 'kites'\ndays = 4\n")
	for _, study := range []string{"kites", "renamed"} {
		s.run(0, "import", study, "kites=new.jsonl")
		pages := fmt.Sprint(s.files(filepath.Join(s.dir, "data")))
		if strings.Contains(pages, "marta_quill") || !strings.Contains(pages, `"id":"2"`) {
			t.Errorf("the import into %s stored her post, or not the other", study)
		}
		// The next import finds data/ lost.
		s.check(os.RemoveAll(filepath.Join(s.dir, "data")))
	}
}

func TestNewerFormatIsRefusedByName(t *testing.T) {
	newer := store.Format + 1
	for file, args := range map[string][]string{
		"data/format-1/20260929T090000Z/run.json":        {"analyze", "format-1"},
		"data/format-1/20260929T090000Z/tokens.json":     {"analyze", "format-1"},
		"reports/format-1/20260929T090000Z/summary.json": {"status", "format-1"},
	} {
		s, _, _ := withFormat1(t)
		s.write(file, fmt.Sprintf(`{"format": %d, "study": ["laid out otherwise"], "usage": 1}`, newer))
		_, said := s.run(1, args...)
		named := fmt.Sprintf("%s has format %d", filepath.Base(file), newer)
		if !strings.Contains(said, named) || !strings.Contains(said, "upgrade xstudy") {
			t.Errorf("%s: %s", file, said)
		}
	}
}
