package main

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"xstudy/analyze/summary"
)

// testdata/format-1 is a simulated run with model-labelled answers, and its summary, as first stored.
// It must never be regenerated: every release has to open it as it is.
func withFormat1(t *testing.T) (s *shell, run, report string) {
	s = newShell(t)
	run, report = filepath.Join(s.dir, "data/format-1/20260929T090000Z"), filepath.Join(s.dir, "reports/format-1/20260929T090000Z")
	s.check(os.CopyFS(report, os.DirFS("testdata/format-1")))
	s.check(os.MkdirAll(filepath.Dir(run), 0o700))
	s.check(os.Rename(filepath.Join(report, "run"), run))
	return s, run, report
}

func TestFormat1StillOpens(t *testing.T) {
	s, run, report := withFormat1(t)
	want, err := summary.Load(report)
	s.check(err)
	s.run(0, "trend", "format-1")
	// First from the stored table, then from the pages.
	for _, verbs := range [][]string{{"analyze"}, {"classify", "analyze", "verify"}} {
		for _, verb := range verbs {
			s.run(0, verb, run)
		}
		got, err := summary.Load(report)
		s.check(err)
		if got.Version = want.Version; !reflect.DeepEqual(got, want) {
			t.Errorf("after %q the summary is not the stored one", verbs)
		}
	}
}

func TestNewerFormatIsRefusedByName(t *testing.T) {
	for file, args := range map[string][]string{
		"data/format-1/20260929T090000Z/run.json":        {"analyze", "format-1"},
		"data/format-1/20260929T090000Z/tokens.json":     {"analyze", "format-1"},
		"reports/format-1/20260929T090000Z/summary.json": {"trend", "format-1"},
	} {
		s, _, _ := withFormat1(t)
		s.write(file, `{"format": 2, "study": ["laid out otherwise"], "usage": 1}`)
		if _, said := s.run(1, args...); !strings.Contains(said, filepath.Base(file)+" has format 2") || !strings.Contains(said, "upgrade xstudy") {
			t.Errorf("%s: %s", file, said)
		}
	}
}
