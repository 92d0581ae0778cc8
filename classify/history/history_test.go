package history_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"xstudy/classify"
	"xstudy/classify/history"
	"xstudy/classify/table"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
)

func TestHoweverPostsAreSplitIntoRuns(t *testing.T) {
	whole := newRig(t)
	whole.collect(days(0, 28))
	want := whole.table()
	equal(t, "posts", len(want.Rows), 28*24)
	equal(t, "cats", tagged(want), 28*8)
	equal(t, "authors", authors(want), 8)
	equal(t, "the copies of one text in two months", want.Rows[len(want.Rows)-1].CopyGroup, 1)
	daily := newRig(t)
	for day := range 28 {
		daily.collect(days(max(0, day-2), day+1))
		daily.update()
	}
	equal(t, "daily runs that overlap", daily.table(), want)
}

func TestImportsArePooledInAnyOrder(t *testing.T) {
	week := func(n int) []post.Post { return postsOn(days(7*n, 7*n+7)) }
	together := newRig(t)
	together.importFiles(week(0), week(1), week(3))
	want := together.table()
	equal(t, "days", hows(want.Samples[0].Days), "iiiiiiiiiiiiiimmmmmmmiiiiiii")
	apart := newRig(t)
	for _, n := range []int{3, 0, 1} {
		apart.importFiles(week(n))
		apart.update()
	}
	equal(t, "one at a time", apart.table(), want)
}

func TestFilesThatMeetWithinADayMakeItWhole(t *testing.T) {
	r, posts := newRig(t), postsOn(days(0, 5))
	r.importFiles(posts[:60])
	equal(t, "one file", hows(r.update().Days("all")), "pii")
	r.importFiles(posts[60:])
	equal(t, "both", hows(r.update().Days("all")), "iiiii")
}

func TestOverlappingFilesShowWhatEachMisses(t *testing.T) {
	lacking := func(nth int64) []post.Post {
		return slices.DeleteFunc(postsOn(days(0, 20)), func(p post.Post) bool { return p.Time/3600%10 == nth })
	}
	r := newRig(t)
	r.importFiles(lacking(1))
	equal(t, "one file", r.update().Overlap("all"), table.Overlap{})
	r.importFiles(lacking(2))
	equal(t, "percent missed", math.Round(100*r.update().Overlap("all").Missed), 10)
}

func TestEachDayHasItsBestReading(t *testing.T) {
	r := newRig(t)
	r.importFiles(postsOn(days(0, 10)))
	fetched := days(0, 9).To.Time().Add(-12 * time.Hour)
	chain := r.store(store.FromService, store.Outcome{}, fetched, postsOn(days(5, 9))[12:84])
	window := r.collect(days(1, 3))
	got := r.update().Days("all")
	equal(t, "days", hows(got), "icciipccpi")
	equal(t, "runs", []string{got[1].Run, got[6].Run}, []string{window.ID, chain.ID})
	equal(t, "posts", len(r.table().Rows), 8*24+2*12)
}

func TestReadingsFollowTheQueryAndImportsTheSearch(t *testing.T) {
	r := newRig(t)
	r.importFiles(postsOn(days(0, 2)))
	r.collect(days(2, 4))
	study := fmt.Sprintf(baseStudy, "")
	renamed := strings.Replace(study, `"all"`, `"new"`, 1)
	for source, want := range map[string]string{
		renamed: "iicc",
		strings.Replace(study, `query = "pets"`, `query = "animals"`, 1):   "ii",
		strings.Replace(renamed, `query = "pets"`, `query = "animals"`, 1): "ii",
	} {
		r.rewrite(source)
		equal(t, source, hows(r.table().Samples[0].Days), want)
	}
}

func TestImportsOfARemovedSearchAreLeftOut(t *testing.T) {
	r := newRig(t)
	r.edit("[[search]]\nname = 'fish'\nquery = 'fish'\ndays = 7")
	r.importFiles(postsOn(days(0, 2)))
	r.edit("")
	equal(t, "posts", len(r.table().Rows), 0)
}

func TestAnEditChangesAllOfThePast(t *testing.T) {
	r := newRig(t)
	r.importFiles(postsOn(days(0, 14)))
	r.collect(days(14, 28))
	r.update()
	r.rewrite(strings.Replace(fmt.Sprintf(baseStudy, ""), `["cat"]`, `["dog"]`, 1))
	equal(t, "dogs", tagged(r.table()), 28*16)
	r.edit("exclude_authors = ['user0']\nexclude_tags = ['cats']")
	equal(t, "dropped", r.table().Samples[0].Dropped, table.Dropped{ByAuthor: 28 * 3, ByTag: 28 * 7})
}

func TestAnAuthorIsOneAcrossMonths(t *testing.T) {
	r := newRig(t)
	r.importFiles(changed(postsOn(days(0, 3)), func(p *post.Post) { p.Author.ID = 0 }))
	r.update()
	r.collect(days(20, 23))
	r.collect(days(50, 53), func(p *post.Post) { p.Author.Handle += "new" })
	equal(t, "authors", authors(r.table()), 8)
	for _, account := range []string{"user0", "100", "user0new"} {
		r.edit(fmt.Sprintf("exclude_authors = [%q]", account))
		equal(t, "posts without "+account, len(r.table().Rows), 9*21)
		opened, err := r.update().Open(t.Context(), days(0, 1))
		r.must(err)
		equal(t, "a day's posts without "+account, len(opened.Table.Rows), 21)
	}
}

func TestAnUpdateReadsOnlyWhatIsNew(t *testing.T) {
	r := newRig(t)
	old := []*store.Run{r.importFiles(postsOn(days(0, 7))), r.collect(days(7, 20))}
	before := r.update().Months()
	january, err := os.Stat(r.path("2026-01.parquet"))
	r.must(err)
	for _, run := range old {
		r.spoil(run.Path("raw/*/*"))
		r.spoil(run.Path(store.LogFile))
	}
	run := r.collect(days(20, 21))
	result, err := classify.Build(t.Context(), run, r.study)
	r.must(err)
	r.spoil(run.Path("raw/*/*"))
	after := r.update(result.Scans...).Months()
	equal(t, "damage seen", r.damaged, nil)
	equal(t, "January", after[0], before[0])
	equal(t, "February's posts", after[1].Posts, 8*24)
	equal(t, "February is the same", after[1].Fingerprint == before[1].Fingerprint, false)
	now, err := os.Stat(r.path("2026-01.parquet"))
	r.must(err)
	equal(t, "January's file is the same", os.SameFile(now, january), true)
}

func TestPagesThatAreGoneLeaveNoTrace(t *testing.T) {
	r := newRig(t)
	r.collect(days(14, 16))
	r.update()
	want := r.files()
	for _, run := range []*store.Run{r.importFiles(postsOn(days(0, 7))), r.collect(days(16, 20))} {
		r.update()
		r.must(os.RemoveAll(run.Path(store.RawDir)))
	}
	equal(t, "days", hows(r.update().Days("all")), "cc")
	got := r.files()
	delete(got, "cache/index")
	delete(want, "cache/index")
	equal(t, "files", got, want)
	equal(t, "damage seen", r.damaged, nil)
}

func TestAnErasedPostLeavesTheHistory(t *testing.T) {
	r := newRig(t)
	run := r.collect(days(0, 1))
	r.update()
	attempts, err := run.ReadLog()
	r.must(err)
	body, err := post.AppendPage(nil, postsOn(days(0, 1))[1:])
	r.must(err)
	r.must(run.SavePage(&attempts[0], "0", body))
	r.must(run.WriteLog(attempts))
	equal(t, "posts", len(r.table().Rows), 23)
	cached := r.files()["cache/2026-01.posts"]
	r.must(os.RemoveAll(r.path("")))
	r.update()
	equal(t, "the cache is as if made afresh", cached, r.files()["cache/2026-01.posts"])
}

func TestADamagedHistoryRebuildsItself(t *testing.T) {
	r := newRig(t)
	r.importFiles(postsOn(days(0, 7)))
	r.collect(days(7, 20))
	want := r.table()
	for _, pattern := range []string{"*.parquet", "cache/*.posts", "cache/index", "cache/*"} {
		r.spoil(r.path(pattern))
		equal(t, pattern, r.table(), want)
		opened, err := r.update().Open(t.Context(), calendar.Window{})
		r.must(err)
		equal(t, pattern, opened.Table.Rows, want.Rows)
	}
	r.must(os.Remove(r.path("2026-02.parquet")))
	r.update()
	equal(t, "the deleted month is back", r.files()["2026-02.parquet"] != "", true)
}

func TestADamagedPageIsNamedAndPassedOver(t *testing.T) {
	r := newRig(t)
	imported := r.importFiles(postsOn(days(0, 2)))
	r.update()
	r.spoil(imported.Path("raw/*/*"))
	page := r.collect(days(2, 5)).Path("raw/all.latest/1.json")
	body, err := os.ReadFile(page)
	r.must(err)
	r.spoil(page)
	r.rewrite(strings.Replace(fmt.Sprintf(baseStudy, ""), `["cat"]`, `["dog"]`, 1))
	equal(t, "days", hows(r.update().Days("all")), "cmc")
	named := fmt.Sprint(r.damaged)
	equal(t, "both pages are named", strings.Contains(named, page) && strings.Contains(named, imported.Dir), true)
	r.must(os.WriteFile(page, body, 0o600))
	equal(t, "the days once the page is restored", strings.HasSuffix(hows(r.update().Days("all")), "ccc"), true)
}

func TestOpenReachesThePostsOfAWindow(t *testing.T) {
	r := newRig(t)
	r.importFiles(postsOn(days(0, 13)))
	r.collect(days(13, 20))
	h, window := r.update(), days(12, 14)
	opened, err := h.Open(t.Context(), window)
	r.must(err)
	want, err := h.Table(t.Context(), window)
	r.must(err)
	equal(t, "the table", opened.Table, want)
	posts, err := opened.Posts(t.Context(), []int32{0, 47})
	r.must(err)
	made := postsOn(window)
	equal(t, "ids", []uint64{posts[0].ID, posts[1].ID, opened.ID(5)}, []uint64{made[0].ID, made[47].ID, made[5].ID})
}

func TestBuildGivesTheSameAndWritesNothing(t *testing.T) {
	r := newRig(t)
	r.edit("exclude_authors = ['user0']")
	r.importFiles(changed(postsOn(days(0, 7)), func(p *post.Post) { p.Author.ID = 0 }))
	r.collect(days(14, 20))
	built, err := history.Build(t.Context(), r.ws, r.study)
	r.must(err)
	got, err := built.Table(t.Context(), calendar.Window{})
	r.must(err)
	_, err = os.Stat(r.path(""))
	equal(t, "there is no folder", os.IsNotExist(err), true)
	want, err := r.update().Table(t.Context(), calendar.Window{})
	r.must(err)
	equal(t, "the table", got, want)
	equal(t, "the rules last used", history.LastStudy(r.ws, "pets").ExcludeAuthors, []string{"user0"})
}
