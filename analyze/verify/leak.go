package verify

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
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
	return c.search(ctx, files, made, c.pagesGone)
}

// A sighting is a mark in a file that the pages show to be private.
type sighting struct {
	key  key
	kind markKind
	line int
}

// search indexes the files' marks, streams the pages past them, and reads the files again only if something was found.
func (c *check) search(ctx context.Context, files []suspect, made *rebuilt, anyHandle bool) error {
	j := &judge{check: c, marks: index{}, listed: c.organizations(), anyHandle: anyHandle}
	if made.summary != nil {
		j.own = stockOf(made.files, made.summary)
		// A search may have been named after the private account that its query reads.
		eachMark(subjectOf(made.summary), func(m mark) {
			if word := m.tokens[0].text; m.kind == wordMark && c.study.Mask(word) != word {
				delete(j.own, m.key)
			}
		})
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
