package store_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"xstudy/collect/store"
	"xstudy/queries"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func create(t *testing.T, ws store.Workspace, study *queries.Study) *store.Run {
	t.Helper()
	unlock, err := ws.Lock(study.Name)
	must(t, err)
	defer unlock()
	manifest := store.Manifest{Source: store.FromService, Started: time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)}
	run, err := ws.Create(study, manifest, func(*store.Run) error { return nil })
	must(t, err)
	return run
}

func TestKeyIsMadeOnlyWhereNeededAndOutlivesEitherFolder(t *testing.T) {
	ws := store.Workspace{Dir: t.TempDir(), Volatile: true}
	plain := create(t, ws, &queries.Study{Name: "plain", Searches: []queries.Search{{Query: "kites"}}})
	if _, err := os.Stat(ws.Private("")); plain.Key != "" || err == nil {
		t.Error("a study that names nobody has a key")
	}
	study := &queries.Study{Name: "s", Searches: []queries.Search{{Query: "kites -from:ada_l"}}}
	want := create(t, ws, study).Key
	for _, lost := range []string{".xstudy", "data"} {
		must(t, os.RemoveAll(filepath.Join(ws.Dir, lost)))
		if got, err := ws.Key(study); got != want || len(got) < 20 {
			t.Errorf("without %s the key is %q (%v), want %q", lost, got, err, want)
		}
	}
	if rules, _ := os.ReadFile(ws.Private(".gitignore")); string(rules) != "*\n" {
		t.Errorf("git is told %q", rules)
	}
	edited := create(t, ws, &queries.Study{Name: "edited"})
	must(t, edited.SetStudy(&queries.Study{ExcludeAuthors: []string{"bot"}}))
	if edited.Key != want {
		t.Errorf("after an edit that names an account, the run's key is %q", edited.Key)
	}
}

func TestNamesThatDifferInCaseAreOneStudy(t *testing.T) {
	ws := store.Workspace{Dir: t.TempDir(), Volatile: true}
	first := create(t, ws, &queries.Study{Name: "Kites"})
	second := create(t, ws, &queries.Study{Name: "kites"})
	runs, err := ws.Runs("KITES")
	if len(runs) != 2 || filepath.Dir(ws.Report(first)) != filepath.Dir(ws.Report(second)) {
		t.Errorf("there are %d runs (%v), reported in %s and %s", len(runs), err, ws.Report(first), ws.Report(second))
	}
}

func TestALostRunKeepsItsID(t *testing.T) {
	ws := store.Workspace{Dir: t.TempDir(), Volatile: true}
	first := create(t, ws, &queries.Study{Name: "s"})
	must(t, first.RecordSpend(nil, store.Settled))
	must(t, os.RemoveAll(first.Dir))
	if second := create(t, ws, &queries.Study{Name: "s"}); second.ID == first.ID {
		t.Error("a new run would replace the lost one's spend")
	}
}

func TestReportsNeverHoldAHalfWrittenFile(t *testing.T) {
	ws := store.Workspace{Dir: t.TempDir(), Volatile: true}
	report := ws.Report(create(t, ws, &queries.Study{Name: "s"}))
	must(t, ws.Stream(filepath.Join(report, "memo.md"), store.PublicFile, func(io.Writer) (int64, error) {
		files, err := os.ReadDir(report)
		if len(files) > 0 {
			t.Errorf("a kill would leave %v", files)
		}
		return 0, err
	}))
	must(t, os.WriteFile(filepath.Join(report, ".tmp-1"), nil, 0o600))
	ws.SweepReports("s")
	if files, _ := os.ReadDir(report); len(files) != 1 || files[0].Name() != "memo.md" {
		t.Errorf("after a sweep there is %v", files)
	}
}

func TestAMergedRecordCountsEachRunOnce(t *testing.T) {
	ws := store.Workspace{Dir: t.TempDir(), Volatile: true}
	const merged = "\uFEFFrun,month,credits,state\r\nb,2026-06,900,reserved\r\nb,2026-06,900,settled\r\n" +
		"a,2026-06,300,settled\r\na,2026-06,1500,reserved\r\n"
	must(t, ws.WriteFile(filepath.Join(ws.Reports("s"), store.SpendFile), []byte(merged), store.PublicFile))
	got, err := ws.Spending("s")
	must(t, err)
	if want := "[{a 2026-06 1500 reserved} {b 2026-06 900 settled}]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
