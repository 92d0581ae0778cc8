package history_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"xstudy/classify"
	"xstudy/classify/history"
	"xstudy/classify/table"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/calendar"
)

const baseStudy = `
name = "pets"
question = "What is said of pets?"
%s
[[search]]
name = "all"
query = "pets"
days = 7
[tags]
cats.keywords = ["cat"]
`

// start is Monday 2026-01-19, so that four weeks cross the end of a month.
var start = calendar.DayOf(time.Date(2026, 1, 19, 0, 0, 0, 0, time.UTC).Unix())

func days(from, to int) calendar.Window {
	return calendar.Window{From: start + calendar.Day(from), To: start + calendar.Day(to)}
}

// postsOn makes a post at half past each hour, newest first, by eight accounts in turn. Every third is about a cat.
func postsOn(window calendar.Window) []post.Post {
	var posts []post.Post
	for at := window.To.Unix() - 1800; at > window.From.Unix(); at -= 3600 {
		hour := at / 3600
		author := post.Author{ID: uint64(100 + hour%8), Handle: fmt.Sprint("user", hour%8)}
		text := "pets like a dog"
		if hour%3 == 0 {
			text = "pets like a cat that sleeps"
		}
		posts = append(posts, post.Post{ID: uint64(at), Time: at, Author: author, Text: text, Language: "en"})
	}
	return posts
}

type rig struct {
	*testing.T
	ws      store.Workspace
	study   *queries.Study
	runs    int
	damaged []error
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t}
	r.ws = store.Workspace{
		Dir: t.TempDir(), Volatile: true, Damaged: func(err error) { r.damaged = append(r.damaged, err) },
	}
	r.edit("")
	unlock, err := r.ws.Lock("pets")
	r.must(err)
	t.Cleanup(unlock)
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %.300v, want %.300v", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

// edit adds keys to the top of the study.
func (r *rig) edit(keys string) { r.rewrite(fmt.Sprintf(baseStudy, keys)) }

func (r *rig) rewrite(source string) {
	r.Helper()
	study, err := queries.Parse("pets.toml", []byte(source))
	r.must(err)
	r.study = study
}

// store makes a run with a page for each list of posts.
func (r *rig) store(source store.Source, outcome store.Outcome, fetched time.Time, lists ...[]post.Post) *store.Run {
	r.Helper()
	r.runs++
	search := r.study.Searches[0]
	outcome.Name, outcome.Kind, outcome.Query = search.SampleName(queries.Latest), queries.Latest, search.Query
	manifest := store.Manifest{
		Source: source, State: store.Complete, Started: days(0, 200+r.runs).To.Time(),
		Samples: []store.Outcome{outcome},
	}
	run, err := r.ws.Create(r.study, manifest, func(run *store.Run) error {
		attempts := make(store.Attempts, len(lists))
		for i, posts := range lists {
			attempts[i] = store.Attempt{
				Event: store.Settled, Sample: outcome.Name, Step: i, Time: fetched, Posts: len(posts),
			}
			if outcome.ByDay() {
				attempts[i].Day = outcome.Days[i].Date
			}
			body, err := post.AppendPage(nil, posts)
			r.must(err)
			r.must(run.SavePage(&attempts[i], fmt.Sprint(i), body))
		}
		return run.WriteLog(attempts)
	})
	r.must(err)
	return run
}

// collect counts each day of a window, a page a day.
func (r *rig) collect(window calendar.Window, change ...func(*post.Post)) *store.Run {
	read := days(0, 100).To.Time()
	outcome := store.Outcome{Window: window, Stop: store.DaysRead}
	var pages [][]post.Post
	for date := window.From; date < window.To; date++ {
		outcome.Days = append(outcome.Days, store.Day{Date: date, How: store.Counted, Posts: 24, Read: read})
		pages = append(pages, changed(postsOn(calendar.Window{From: date, To: date + 1}), change...))
	}
	return r.store(store.FromService, outcome, read, pages...)
}

func changed(posts []post.Post, changes ...func(*post.Post)) []post.Post {
	posts = slices.Clone(posts)
	for _, change := range changes {
		for i := range posts {
			change(&posts[i])
		}
	}
	return posts
}

func (r *rig) importFiles(files ...[]post.Post) *store.Run {
	for i := range files {
		files[i] = changed(files[i], func(p *post.Post) { p.List = uint64(i)<<32 | 1 })
	}
	return r.store(store.FromImport, store.Outcome{Stop: store.Imported}, time.Time{}, files...)
}

func (r *rig) update(scans ...*classify.Scan) *history.History {
	r.Helper()
	h, err := history.Update(r.Context(), r.ws, r.study, scans...)
	r.must(err)
	return h
}

// table updates the history and returns all of it, without what names the runs.
func (r *rig) table() *table.Table {
	r.Helper()
	t, err := r.update().Table(r.Context(), calendar.Window{})
	r.must(err)
	t.Origin = table.Origin{}
	for i := range t.Samples[0].Days {
		t.Samples[0].Days[i].Run = ""
	}
	return t
}

func (r *rig) path(name string) string { return filepath.Join(r.ws.Data("pets"), history.Folder, name) }

// files gives the content of each file in the history.
func (r *rig) files() map[string]string {
	files := map[string]string{}
	root := os.DirFS(r.path(""))
	r.must(fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files[name] = string(data)
		return err
	}))
	return files
}

// spoil makes files unreadable, and leaves their size and time as they were.
func (r *rig) spoil(pattern string) {
	r.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		r.Fatal("no file is named ", pattern)
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		r.must(err)
		r.must(os.WriteFile(path, slices.Repeat([]byte("x"), int(info.Size())), 0o600))
		r.must(os.Chtimes(path, info.ModTime(), info.ModTime()))
	}
}

// hows has a letter for each day: the first of how it was read.
func hows(days []table.Day) string {
	letters := ""
	for _, day := range days {
		letters += string(day.How[0])
	}
	return letters
}

func tagged(t *table.Table) int {
	count := 0
	for _, row := range t.Rows {
		if row.Tags.Has(0) {
			count++
		}
	}
	return count
}

func authors(t *table.Table) int32 {
	most := int32(0)
	for _, row := range t.Rows {
		most = max(most, row.Author)
	}
	return most
}
