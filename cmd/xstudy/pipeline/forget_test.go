package pipeline

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"xstudy/analyze/export"
	"xstudy/collect/archive"
	"xstudy/collect/erase"
	"xstudy/collect/simulator"
	"xstudy/collect/store"
	"xstudy/queries/money"
	"xstudy/queries/usage"
)

// sharedPost is in the windows of three daily runs, which share its page.
func sharedPost(r *forgetRig, second *store.Run) simulator.Post {
	day := (second.Samples[0].Window.To - 2).Time()
	return r.service.Truth("kites", day, day.AddDate(0, 0, 1))[0]
}

func TestForgetCleansEveryRunAndLaterOnes(t *testing.T) {
	r := newForgetRig(t, forgetStudy, 5, nil)
	first, second := r.runNextDay(), r.runNextDay()
	her := sharedPost(r, second)
	_, err := r.LabelSheet(t.Context(), second.Dir, 1000, "")
	r.must(errors.Join(err, second.WriteFile(store.IDsFile, fmt.Append(nil, her.ID)),
		second.WriteFile("brief.md", []byte(her.Handle()))))
	_, err = export.Write(r.Workspace(), second)
	r.must(err)
	bills, before := []store.Tally{r.log(first).Tally(), r.log(second).Tally()}, r.files()

	preview, err := r.Forget(t.Context(), forgetName, r.request(her.Handle()), false)
	r.must(err)
	if preview.Status != erase.Previewed || !maps.Equal(before, r.files()) {
		t.Fatal("a preview changed the workspace")
	}
	done := r.forget("@" + strings.ToUpper(her.Handle()))
	if !slices.Equal(preview.Runs, done.Runs) || len(done.Runs) != 2 || done.Runs[1].LabelRows != done.Runs[1].Posts {
		t.Errorf("previewed %v, did %v", preview.Runs, done.Runs)
	}
	r.checkGone(append(r.truth(first), r.truth(second)...), her.AuthorID)
	for i, run := range r.runs() {
		r.checkRun(run, her.AuthorID)
		if r.log(run).Tally() != bills[i] || run.Erased != done.Runs[i].Posts {
			t.Errorf("run %d erased %d, and its bill went from %v to %v", i, run.Erased, bills[i], r.log(run).Tally())
		}
	}
	after := r.files()
	if trend := "reports/kites/trend.json"; after[trend] == before[trend] {
		t.Error("the trend was not rebuilt")
	}
	if again := r.forget(fmt.Sprint(her.AuthorID)); len(again.Runs) > 0 || !maps.Equal(after, r.files()) {
		t.Errorf("a repeat changed %v", again.Runs)
	}

	third := r.runNextDay()
	r.checkRun(third, her.AuthorID)
	r.checkGone(r.truth(third), her.AuthorID)
	var billed money.Credits
	for _, run := range r.runs() {
		billed += r.log(run).Spent()
	}
	if int64(billed) != r.service.Bill() || r.log(third).Tally().ReusedPages == 0 {
		t.Errorf("the logs give %d credits and the service %d; the last run has %v", billed, r.service.Bill(),
			r.log(third).Tally())
	}
}

func TestForgetKeepsPagesShared(t *testing.T) {
	r := newForgetRig(t, forgetStudy, 5, nil)
	r.runNextDay()
	second := r.runNextDay()
	third := r.runNextDay()
	r.forget(sharedPost(r, second).Handle())
	page := r.log(third).Pages()[0]
	one, err := os.Stat(second.Path(page.File))
	r.must(err)
	other, err := os.Stat(third.Path(page.File))
	r.must(err)
	if page.Erased == 0 || !os.SameFile(one, other) {
		t.Errorf("%s lost %d posts, or is no longer shared", page.File, page.Erased)
	}
}

// isCache matches the files whose bytes depend on when others were written.
var isCache = regexp.MustCompile(`/\.index\.json$|/\.figures\.json$|/\.history/(cache/|[^/]*\.json$)`)

func TestForgetFinishesAfterACrashAtAnyStep(t *testing.T) {
	origin := newForgetRig(t, forgetStudy, 5, nil)
	origin.runNextDay()
	second := origin.runNextDay()
	her := sharedPost(origin, second)
	_, err := origin.LabelSheet(t.Context(), second.Dir, 1000, "")
	origin.must(err)
	origin.forget("nobody_yet") // This fixes the salt, so that whole workspaces can be compared.
	twin := func() *forgetRig {
		r := newForgetRig(t, forgetStudy, 5, nil)
		r.must(errors.Join(os.RemoveAll(r.Dir), os.CopyFS(r.Dir, os.DirFS(origin.Dir))))
		return r
	}
	whole := twin()
	whole.forget(her.Handle())
	want := whole.files()
	const list = ".xstudy/forgotten.json"

	for steps := int64(0); ; steps += 1 + steps/12 {
		r, crash := twin(), &fuse{Context: context.Background()}
		crash.left.Store(steps)
		if _, err := r.Forget(crash, forgetName, r.request(her.Handle()), true); !errors.Is(err, context.Canceled) {
			r.must(err)
			if steps < 12 {
				t.Errorf("only %d steps were tried", steps)
			}
			return
		}
		if r.files()[list] == origin.files()[list] {
			continue // It was cut short before it had changed anything.
		}
		r.must(r.FinishErasure(t.Context(), r.Workspace()))
		got := r.files()
		for path := range got {
			if got[path] != want[path] && !isCache.MatchString(path) || len(got) != len(want) {
				t.Fatalf("finishing after %d steps gave another %s, or %d files for %d", steps, path, len(got), len(want))
			}
		}
	}
}

func TestErasedPagesNeitherEndAChainNorChangeItsReplay(t *testing.T) {
	var broke atomic.Bool
	study := strings.Replace(forgetStudy, "days = 3\npages_per_day = 3", "latest_pages = 6", 1)
	r := newForgetRig(t, study, 1, func(call simulator.Call) simulator.Fault {
		if call.N == 5 && !broke.Swap(true) {
			return simulator.Fault{Kind: simulator.NoCredits}
		}
		return simulator.Fault{}
	})
	posts := r.service.Truth("kites", r.clock.AddDate(0, 0, -20), r.clock)
	r.forget(posts[0].Handle())
	stopped, err := r.Collect(t.Context(), r.study(), CollectOptions{Rate: 1e6})
	r.must(err)
	for path, content := range r.files() {
		if strings.Contains(content, posts[0].Handle()+`"`) {
			t.Errorf("%s holds the handle", path)
		}
	}
	resumed, err := r.Collect(t.Context(), r.study(), CollectOptions{Rate: 1e6})
	r.must(err)
	run := r.runs()[0]
	if stopped.Status != store.Partial || resumed.Action != archive.Resumed || run.Samples[0].Stop != store.PageLimit ||
		run.Erased != 120 || r.service.Bill() != 120*15 {
		t.Errorf("the run %s, stopped at %s, kept %d posts out and cost %d", resumed.Action, run.Samples[0].Stop,
			run.Erased, r.service.Bill())
	}
}

func TestForgetClosesAnUnfinishedRun(t *testing.T) {
	study := strings.Replace(forgetStudy, "days = 3\npages_per_day = 3", "latest_pages = 3", 1)
	r := newForgetRig(t, study, 5, func(call simulator.Call) simulator.Fault {
		if call.Cursor != "" {
			return simulator.Fault{Kind: simulator.NoCredits}
		}
		return simulator.Fault{}
	})
	_, err := r.Collect(t.Context(), r.study(), CollectOptions{Rate: 1e6})
	r.must(err)
	posts := r.service.Truth("kites", r.clock.Add(-12*time.Hour), r.clock)
	killed := r.runs()[0]
	killed.State = store.Collecting
	r.must(errors.Join(killed.Save(), killed.WriteFile("raw/kites.latest/00009.json", []byte(posts[0].Handle()))))

	done := r.forget(posts[0].Handle())
	r.checkGone(posts, posts[0].AuthorID)
	if run := r.runs()[0]; !done.Runs[0].Closes || run.State != store.Partial || Exists(run.Path(store.TableFile)) {
		t.Errorf("the run is %s, or has a table that it never had", run.State)
	}
}

func TestForgetNamesARunWithoutPages(t *testing.T) {
	r := newForgetRig(t, forgetStudy, 5, nil)
	first, second := r.runNextDay(), r.runNextDay()
	her := sharedPost(r, second)
	_, err := r.LabelSheet(t.Context(), first.Dir, 1000, "")
	r.must(errors.Join(err, os.RemoveAll(first.Path(store.RawDir))))
	done := r.forget(her.Handle())
	labels, err := os.ReadFile(first.Path(store.SheetFile))
	r.must(err)
	if done.OutOfReach[0].Path != first.Dir || strings.Contains(string(labels), fmt.Sprint(her.ID)) {
		t.Errorf("out of reach are %v, or the sheet keeps a post that the other run ties to her", done.OutOfReach)
	}
}

func TestForgetLeavesADamagedPageDamaged(t *testing.T) {
	r := newForgetRig(t, forgetStudy, 5, nil)
	run := r.runNextDay()
	page, her := r.log(run).Pages()[0], r.truth(run)[0]
	body, err := run.ReadPage(page)
	r.must(errors.Join(err, run.WriteFile(page.File, []byte(strings.Replace(string(body), "tweet\"", "tweeT\"", 1)))))
	r.forget(her.Handle())
	r.checkGone(r.truth(run), her.AuthorID)
	if _, err := run.ReadPage(r.log(run).Pages()[0]); !errors.Is(err, store.ErrPageChanged) {
		t.Errorf("the page reads as %v", err)
	}
}

func TestForgetRefusesAListedOrganization(t *testing.T) {
	r := newForgetRig(t, forgetStudy+"[[organization]]\nhandle = \"KiteCo\"\nposts = 5\n", 5, nil)
	r.runNextDay()
	for _, place := range []string{"the study file", "run "} {
		_, err := r.Forget(t.Context(), forgetName, r.request("kiteco"), true)
		if _, refused := errors.AsType[*usage.Error](err); !refused || !strings.Contains(err.Error(), place) ||
			Exists(filepath.Join(r.Workspace().Data(forgetName), erase.File)) {
			t.Errorf("listed in %s: %v", place, err)
		}
		r.must(os.RemoveAll(filepath.Join(r.Dir, "queries")))
	}
}

func TestExpireKeepsHistoryAndSpend(t *testing.T) {
	r := newForgetRig(t, forgetStudy, 0, nil)
	r.runNextDay()
	r.clock = r.clock.AddDate(0, 0, 1)
	_, err := r.Collect(t.Context(), r.study(), CollectOptions{Rate: 1e6})
	r.must(err)
	r.clock = r.clock.AddDate(0, 0, 1)
	_, err = r.Collect(t.Context(), r.study(), CollectOptions{Rate: 1e6})
	r.must(err)
	young := r.runs()[2]
	before := r.files()

	preview, err := r.Expire(t.Context(), forgetName, 12*time.Hour, false)
	r.must(err)
	if len(preview.Runs) != 2 || preview.Runs[0].NeedsReport || !preview.Runs[1].NeedsReport ||
		!maps.Equal(before, r.files()) {
		t.Fatalf("the preview is %v, or changed the workspace", preview.Runs)
	}
	_, err = r.Expire(t.Context(), forgetName, 12*time.Hour, true)
	r.must(err)
	if left := r.Workspace().RunIDs(forgetName); !slices.Equal(left, []string{young.ID}) {
		t.Errorf("the runs left are %v", left)
	}
	_, err = r.Classify(t.Context(), young.Dir, nil)
	r.must(err)
	_, err = r.Analyze(t.Context(), young.Dir)
	r.must(err)
	trended, err := r.Trend(t.Context(), forgetName, 7, "")
	r.must(err)
	if trended.Runs != 3 || trended.USD != float64(r.service.Bill())/100_000 {
		t.Errorf("the trend has %d runs and $%v, for %d credits", trended.Runs, trended.USD, r.service.Bill())
	}
}
