package verify

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"xstudy/analyze/memo"
	"xstudy/analyze/summary"
	"xstudy/analyze/trend"
)

// A suspect is a file to search. Its name is searched too.
type suspect struct{ dir, name string }

func (s suspect) path() string { return filepath.Join(s.dir, filepath.FromSlash(s.name)) }

// eachMark gives the marks of the name line 0.
func (s suspect) eachMark(visit func(mark)) error {
	eachMark(s.name, func(m mark) { m.line = 0; visit(m) })
	text, err := readText(s.path())
	eachMark(text, visit)
	return err
}

// searchReports looks for leaks in every file under the study's reports.
func (c *check) searchReports(ctx context.Context, made *rebuilt) error {
	dir := c.ws.Reports(c.run.Study)
	var files []suspect
	unread := 0
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file := suspect{dir, name}
		if info, err := os.Stat(file.path()); err == nil && info.Mode().IsRegular() {
			files = append(files, file)
		} else {
			unread++
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if unread > 0 {
		c.note("entries in the reports that are no files, such as links to folders, and were not searched: %d", unread)
	}
	return c.search(ctx, files, made)
}

// A sighting is a mark in a file that the pages show to be private.
type sighting struct {
	key  key
	kind markKind
	line int
}

// search indexes the files' marks, streams the pages past them, and reads the files again only if something was found.
func (c *check) search(ctx context.Context, files []suspect, made *rebuilt) error {
	j := &judge{check: c, marks: index{}, listed: c.organizations()}
	if made.summary != nil {
		j.own = stockOf(made.files, made.summary)
	}
	if err := j.indexFiles(ctx, files); err != nil {
		return err
	}
	if !c.pagesGone {
		if err := c.consultPages(ctx, j.marks); err != nil {
			return err
		}
	}
	sightings := make([][]sighting, len(files))
	err := inParallel(ctx, len(files), func(i int) error {
		if !j.mayLeak(i) {
			return nil
		}
		return files[i].eachMark(func(m mark) {
			if j.leaks(m) {
				sightings[i] = append(sightings[i], sighting{m.key, m.kind, m.line})
			}
		})
	})
	for i, file := range files {
		if len(sightings[i]) > 0 {
			theirs := j.stockBeside(file)
			c.reportLeaks(file, slices.DeleteFunc(sightings[i], func(s sighting) bool { return theirs[s.key] }))
		}
	}
	return err
}

func (c *check) reportLeaks(file suspect, sightings []sighting) {
	what := [...]string{
		wordMark: "a private account's handle", nameMark: "a private account's name", mentionMark: "a private account's handle",
		idMark: "a private post's or account's id", linkMark: "a link from a private post", phraseMark: "a run of text from a private post",
	}
	slices.SortFunc(sightings, func(a, b sighting) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(what[a.kind], what[b.kind]))
	})
	failure := Failure{Kind: Leak, File: file.path(), Mend: "take the leak out before publishing; if it comes from the study file, mend that, then classify with --study and analyze"}
	for _, s := range slices.CompactFunc(sightings, func(a, b sighting) bool { return a.line == b.line && what[a.kind] == what[b.kind] }) {
		failure.Line, failure.Cause = s.line, "it holds "+what[s.kind]
		if s.line == 0 {
			failure.File, failure.Cause = file.dir, "the name of a file in it holds "+what[s.kind]
			c.fail(failure)
			return
		}
		c.fail(failure)
	}
}

// A judge tells a leak from a coincidence.
type judge struct {
	*check
	marks  index
	listed map[string]bool
	// own is the stock of this run's report, and others that of other folders, made when first needed.
	own    stock
	others map[string]stock
	// doubts are the marks that could be leaks, by file.
	doubts [][]*evidence
}

func (j *judge) indexFiles(ctx context.Context, files []suspect) error {
	var mu sync.Mutex
	j.doubts = make([][]*evidence, len(files))
	return inParallel(ctx, len(files), func(i int) error {
		found := map[key]bool{}
		err := files[i].eachMark(func(m mark) {
			if !j.own[m.key] {
				found[m.key] = true
			}
		})
		mu.Lock()
		defer mu.Unlock()
		for k := range found {
			if j.marks[k] == nil {
				j.marks[k] = &evidence{}
			}
			j.doubts[i] = append(j.doubts[i], j.marks[k])
		}
		return err
	})
}

func (j *judge) mayLeak(file int) bool {
	return j.pagesGone || slices.ContainsFunc(j.doubts[file], (*evidence).exposes)
}

func (j *judge) leaks(m mark) bool {
	e, text := j.marks[m.key], m.tokens[0].text
	switch {
	case e == nil:
		return false
	case j.pagesGone:
		// With no pages to clear it, whatever has the form of an account that is not listed counts.
		return m.kind == mentionMark && !j.listed[text] && text != "media"
	case !e.exposes():
		return false
	case m.kind == linkMark:
		return !e.common() || strings.HasPrefix(text, "t.co/")
	case m.kind == wordMark && len(text) < shortestHandle:
		return false
	case m.kind == wordMark || m.kind == nameMark:
		return slices.ContainsFunc(m.tokens, j.distinctive)
	}
	return true
}

// distinctive reports whether a word is neither the tool's, nor English, nor one that several authors write.
func (j *judge) distinctive(t token) bool {
	if j.own[t.key] || strings.Trim(t.text, "0123456789") == "" {
		return false
	}
	return strings.Contains(t.text, "_") || !j.marks[t.key].common() && (t.numeric || !isEnglish(t.text))
}

// stockBeside is what the tool would write in a file of the trend or of another run's report, whose wording and
// organizations may not be this run's. It is empty for a file that a person added.
func (j *judge) stockBeside(file suspect) stock {
	folder, name := filepath.Split(file.path())
	folder, reports := filepath.Clean(folder), j.ws.Reports(j.run.Study)
	toolMade := strings.HasPrefix(name, "chart-") || strings.HasPrefix(name, "trend.") || strings.HasPrefix(name, "memo.") ||
		name == summary.File || strings.HasSuffix(name, ".csv")
	if !toolMade || file.dir != reports || folder == j.ws.Report(j.run) && j.own != nil {
		return nil
	}
	if j.others == nil {
		j.others = map[string]stock{}
	}
	if _, known := j.others[folder]; !known {
		j.others[folder] = stockOfFolder(folder, folder == reports)
	}
	return j.others[folder]
}

// stockOfFolder renders a folder's stored summaries again. Anyone may have edited them, and what cannot be rendered
// excuses nothing.
func stockOfFolder(dir string, isTrend bool) stock {
	defer func() { _ = recover() }()
	if isTrend {
		all, _ := summary.LoadAll(dir)
		files, _ := trend.Render(trend.Build(all, summary.Week))
		return stockOf(files, all...)
	}
	s, err := summary.Load(dir)
	if err != nil {
		return nil
	}
	files, _ := memo.Render(s)
	return stockOf(files, s)
}
