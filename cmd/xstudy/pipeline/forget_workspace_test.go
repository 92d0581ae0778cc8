package pipeline

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xstudy/collect/erase"
	"xstudy/collect/post"
	"xstudy/collect/store"
	"xstudy/queries"
	"xstudy/queries/usage"
)

// runCopy takes a copy of the study, under another name, through every stage.
func (r *forgetRig) runCopy(name string) (*Collected, error) {
	source := strings.Replace(forgetStudy, `"kites"`, `"`+name+`"`, 1)
	study, err := queries.Parse(name+".toml", []byte(source))
	r.must(err)
	collected, _, err := r.Pipeline.Run(r.Context(), study, CollectOptions{Rate: 1e6})
	return collected, err
}

func TestForgetReachesEveryStudy(t *testing.T) {
	r := newForgetRig(t, forgetStudy, 5, nil)
	r.Simulated = false // Simulated days never cross between studies.
	run := r.runNextDay()
	her := r.truth(run)[0]
	for _, name := range []string{"copy", "busy"} {
		collected, err := r.runCopy(name)
		r.must(err)
		if collected.Spent != 0 {
			t.Errorf("%s paid %d credits again", name, collected.Spent)
		}
	}
	unlock, err := r.Workspace().Lock("busy")
	r.must(err)
	result, err := r.Forget(t.Context(), forgetName, r.request(her.Handle()), true)
	unlock()
	r.must(err)
	if result.Status != store.Partial || len(result.Runs) != 2 {
		t.Errorf("with one of three studies held, the erasure is %s, of %v", result.Status, result.Runs)
	}
	var said string
	r.Notify = func(line string) { said += line }
	r.must(r.FinishErasure(t.Context(), r.Workspace()))
	r.Notify = nil
	if !strings.Contains(said, "finished an earlier forget") {
		t.Errorf("the next command said %q", said)
	}
	r.checkGone(r.truth(run), her.AuthorID)
}

func TestTheListOutlivesEitherFolderAndItsLossStopsCollection(t *testing.T) {
	r := newForgetRig(t, forgetStudy, 5, nil)
	run := r.runNextDay()
	her := r.truth(run)[0]
	r.forget(her.Handle(), "someone_else")
	lose := func(folders ...string) {
		for _, folder := range folders {
			r.must(os.RemoveAll(filepath.Join(r.Dir, folder)))
		}
	}
	for _, folder := range []string{".xstudy", "data"} {
		lose(folder)
		_, err := r.runCopy("after" + strings.Trim(folder, "."))
		r.must(err)
		r.checkGone(r.truth(run), her.AuthorID)
	}

	lose(".xstudy", "data")
	bill := r.service.Bill()
	for _, handle := range []string{"someone_else", her.Handle()} {
		if _, err := r.runCopy("lost"); !errors.Is(err, erase.ErrLost) || r.service.Bill() != bill {
			t.Fatalf("before a request was repeated, collection gave %v", err)
		}
		_, err := r.Forget(t.Context(), forgetName, r.request(handle), true)
		r.must(err)
	}
	_, err := r.runCopy("lost")
	r.must(err)
	for path, content := range r.files() {
		if strings.Contains(content, her.Handle()+`"`) {
			t.Errorf("%s holds the handle", path)
		}
	}
}

func TestNothingPublishedDependsOnWhoWasAskedFor(t *testing.T) {
	var published []string
	for _, handle := range []string{"ada_l", "bo_k"} {
		r := newForgetRig(t, forgetStudy, 5, nil)
		r.runNextDay()
		r.forget(handle)
		files := r.files()
		maps.DeleteFunc(files, func(path, _ string) bool { return !strings.HasPrefix(path, "reports/") })
		published = append(published, fmt.Sprint(files))
	}
	if published[0] != published[1] || !strings.Contains(published[0], erase.CountFile) {
		t.Error("the reports differ, or keep no count")
	}
}

func TestForgetGoesOnPastDamage(t *testing.T) {
	r := newForgetRig(t, forgetStudy, 5, nil)
	first := r.runNextDay()
	second := r.runNextDay()
	her := sharedPost(r, second)
	sheet := fmt.Sprintf("post,text,wind\np%d,hers,maybe\np5,another,maybe\n", her.ID)
	r.must(errors.Join(first.WriteFile(store.ManifestFile, []byte("{")),
		second.WriteFile(store.SheetFile, []byte(sheet))))
	result, err := r.Forget(t.Context(), forgetName, r.request(her.Handle()), true)
	r.must(err)
	if len(result.Problems) != 1 || !strings.Contains(result.Problems[0], first.Dir) {
		t.Errorf("the problems are %q", result.Problems)
	}
	r.must(os.RemoveAll(first.Dir))
	r.checkGone(r.truth(second), her.AuthorID)
}

func TestForgetReachesAuthorsKnownOnlyByAName(t *testing.T) {
	r := newForgetRig(t, forgetStudy, 5, nil)
	r.must(r.withStudy(forgetName, func(ws store.Workspace) error {
		var posts []post.Post
		for i, author := range []string{"Zoë Quill", "9f86d081884c7d659a2feaa0c55ad015", "9f86d081", "Mo Marsh"} {
			p := post.Post{ID: uint64(100 + i), Time: r.clock.Unix(), Text: "kites", AuthorName: author}
			p.Author.ID = post.DerivedAuthorID(author)
			posts = append(posts, p)
		}
		sample := store.Outcome{Name: "kites.latest", Kind: queries.Latest, Query: "kites", Stop: store.Imported}
		manifest := store.Manifest{Source: store.FromImport, State: store.Complete, Samples: []store.Outcome{sample}}
		_, err := ws.Create(r.study(), manifest, func(run *store.Run) error {
			page := store.Attempt{Event: store.Settled, Sample: sample.Name, Posts: len(posts)}
			body, err := post.AppendPage(nil, posts)
			return errors.Join(err, run.SavePage(&page, "import", body), run.WriteLog(store.Attempts{page}))
		})
		return err
	}))
	_, err := r.Forget(t.Context(), forgetName, r.request("Zoe Quil"), true)
	if _, refused := errors.AsType[*usage.Error](err); !refused {
		t.Errorf("a name that no file has gave %v", err)
	}
	if got := r.forget("zoë  quill", "9f86d081884c7d659a2feaa0c55ad015", "9f86d081").Posts; got != 3 {
		t.Errorf("erased %d posts", got)
	}
	stored := fmt.Sprint(r.files())
	if strings.Contains(stored, "Quill") || strings.Contains(stored, "9f86d081") ||
		!strings.Contains(stored, "Mo Marsh") {
		t.Error("a name is left, or the wrong one went")
	}
}

func TestForgetTakesTheirNameOutOfReports(t *testing.T) {
	for _, inTagName := range []bool{false, true} {
		r := newForgetRig(t, forgetStudy, 5, nil)
		const handle = "zoe_quill"
		study := strings.Replace(forgetStudy, "Who flies kites?", "What does "+handle+" fly?", 1)
		if inTagName {
			study = strings.Replace(forgetStudy, "tags.wind", "tags."+handle, 1)
		}
		r.must(os.WriteFile(filepath.Join(r.Dir, "queries", forgetName+".toml"), []byte(study), 0o600))
		run := r.runNextDay()
		result, err := r.Forget(t.Context(), forgetName, r.request(handle), true)
		r.must(err)
		if (result.Status == store.Partial) != inTagName || hasReport(r.Workspace(), run) == inTagName {
			t.Errorf("in a tag's name: %v; the erasure is %s, with %q", inTagName, result.Status, result.Problems)
		}
		for path, content := range r.files() {
			if !inTagName && strings.HasPrefix(path, "reports/") && strings.Contains(content, handle) {
				t.Errorf("%s names them", path)
			}
		}
	}
}
