package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xstudy/collect/store"
	"xstudy/queries/money"
)

func runOf(t *testing.T, sample string) *store.Run {
	t.Helper()
	manifest := store.Manifest{Study: "test", ID: "first", Samples: []store.Outcome{{Name: sample}}}
	return &store.Run{Manifest: manifest, Dir: t.TempDir(), Disk: store.Disk{Volatile: true}}
}

func TestLogIsReadUnlessDamagedBeforeItsEnd(t *testing.T) {
	const (
		reserved = `{"n":1,"event":"reserved","sample":"a","held":300}` + "\n"
		settled  = `{"n":1,"event":"settled","sample":"a","credits":45,"file":"raw/a/00000.json"}` + "\n"
	)
	for name, c := range map[string]struct {
		log     string
		spent   money.Credits
		problem string
	}{
		"settled":                {log: reserved + settled, spent: 45},
		"a torn last line":       {log: reserved + settled[:30], spent: 300},
		"zeros after a crash":    {log: reserved + settled + "\x00\x00\x00", spent: 45},
		"a torn first line":      {log: reserved[:30] + "\n" + settled, problem: "line 1 of"},
		"a file outside the run": {log: reserved + strings.Replace(settled, "raw/a", "raw/../../a", 1), problem: "outside the run"},
		"an absolute file":       {log: reserved + strings.Replace(settled, "raw/a", "/raw/a", 1), problem: "outside the run"},
		"another sample":         {log: reserved + strings.Replace(settled, `"a"`, `"../../b"`, 1), problem: "line 2 of"},
	} {
		run := runOf(t, "a")
		if err := run.WriteFile(store.LogFile, []byte(c.log)); err != nil {
			t.Fatal(err)
		}
		attempts, err := run.ReadLog()
		if attempts.Spent() != c.spent || (err != nil) != (c.problem != "") || err != nil && !strings.Contains(err.Error(), c.problem) {
			t.Errorf("%s: %d credits, error %v", name, attempts.Spent(), err)
		}
	}
}

func TestSampleCannotNameAFolderOutsideTheRun(t *testing.T) {
	for sample, sound := range map[string]bool{"a.latest": true, "@acme": true, "../../a": false, "": false} {
		run := runOf(t, sample)
		if err := run.Save(); err != nil {
			t.Fatal(err)
		}
		if _, err := store.Open(run.Dir); (err == nil) != sound {
			t.Errorf("%q: got %v", sample, err)
		}
	}
}

func TestOneHolderOfAStudyAtATime(t *testing.T) {
	ws := store.Workspace{Dir: t.TempDir(), Volatile: true}
	unlock, err := ws.Lock("test")
	if err != nil {
		t.Fatal(err)
	}
	staging := filepath.Join(ws.Data("test"), ".tmp-1")
	if err := os.Mkdir(staging, store.PrivateDir); err != nil {
		t.Fatal(err)
	}
	_, err = ws.Lock("test")
	if _, gone := os.Stat(staging); !errors.Is(err, store.ErrLocked) || gone != nil {
		t.Fatalf("a second lock gave %v, and the holder's folder %v", err, gone)
	}
	unlock()
	if unlock, err = ws.Lock("test"); err != nil {
		t.Fatal(err)
	}
	defer unlock()
	if _, err := os.Stat(staging); err == nil {
		t.Error("what the last holder left was not swept up")
	}
}
