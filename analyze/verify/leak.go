package verify

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"xstudy/analyze/disclose"
	"xstudy/analyze/memo"
	"xstudy/analyze/summary"
	"xstudy/classify/names"
	"xstudy/queries"
)

// reportFiles lists every file under the study's reports.
func (c *check) reportFiles() ([]file, error) {
	dir := c.ws.Reports(c.run.Study)
	var files []file
	unread := 0
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		f := file{dir, name}
		info, err := os.Stat(f.path())
		if err == nil && info.Mode().IsRegular() {
			files = append(files, f)
		} else {
			unread++
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if unread > 0 {
		c.note("entries in the reports that are no files, such as links to folders, and were not searched: %d", unread)
	}
	return files, nil
}

// A leakSearch tells a leak from a coincidence, once the pages have been read.
type leakSearch struct {
	*check
	rule *names.Rule
	own  wording
	// anyHandle makes a leak of every unlisted account, and not only of those in the pages.
	anyHandle bool
	leaks     map[markKey]bool
	// forgotten has the spans of each line that was searched for the forgotten. Reports repeat their lines.
	forgotten sync.Map
}

// A leak is a mark in a file that points to a private person.
type leak struct {
	markKey
	line      int
	candidate names.Candidate
	forgotten bool
}

// findLeaks reads the files again only if the pages have one of their marks, or someone was forgotten.
func (c *check) findLeaks(ctx context.Context, files []file, made *rebuilt, anyHandle bool) error {
	rule, err := disclose.LoadRule(c.ws, c.index.finder.Found(), c.studies...)
	if err != nil {
		return err
	}
	s := &leakSearch{check: c, rule: rule, own: made.wording(), anyHandle: anyHandle, leaks: map[markKey]bool{}}
	for kind, entries := range c.index.entries {
		for key, e := range entries {
			k := markKey{markKind(kind), key}
			if !s.own[k] && s.isLeak(k, e) {
				s.leaks[k] = true
			}
		}
	}
	if len(s.leaks) == 0 && rule.Forgotten == nil {
		return nil
	}
	found := make([][]leak, len(files))
	err = inParallel(ctx, len(files), func(i int) error {
		return files[i].eachMark(func(m *mark) {
			forgotten := s.isForgotten(m)
			if forgotten || s.leaks[m.markKey] {
				found[i] = append(found[i], leak{m.markKey, m.line, m.candidate, forgotten})
			}
		})
	})
	for i, f := range files {
		c.reportLeaks(f, s.withoutOwnOf(f, found[i]))
	}
	return err
}

// notAccounts have a handle's form, but are CSS rules or X's own pages.
var notAccounts = strings.Fields("charset container font import keyframes layer media page supports " +
	"explore hashtag home i search tos")

func (s *leakSearch) isLeak(k markKey, e *entry) bool {
	switch k.kind {
	case nameMark:
		return s.rule.Private(e.candidate)
	case mentionMark:
		return !s.rule.Allows(k.key) && (e.exposes() || s.anyHandle && !slices.Contains(notAccounts, e.text))
	case linkMark:
		return e.exposes() && (!e.widelyShared() || strings.HasPrefix(e.text, "t.co/"))
	default:
		return e.exposes()
	}
}

func (s *leakSearch) isForgotten(m *mark) bool {
	if s.rule.Forgotten == nil || m.kind > idMark || s.own[m.markKey] {
		return false
	}
	spans, known := s.forgotten.Load(m.text)
	if !known {
		spans = s.rule.ForgottenSpans(m.text)
		s.forgotten.Store(m.text, spans)
	}
	overlaps := func(span names.Span) bool { return span.Start < m.End && m.Start < span.End }
	return slices.ContainsFunc(spans.([]names.Span), overlaps)
}

// withoutOwnOf drops what is no leak in another run's report, whose wording, keywords and organizations may not be this
// run's. Anyone may have edited its summary, and what cannot be rendered excuses nothing.
func (s *leakSearch) withoutOwnOf(f file, leaks []leak) []leak {
	folder := filepath.Dir(f.path())
	name := path.Base(f.name)
	toolMade := strings.HasPrefix(name, "chart-") || strings.HasPrefix(name, "memo.") || name == summary.File ||
		strings.HasSuffix(name, ".csv")
	isOtherRun := filepath.Dir(folder) == s.ws.Reports(s.run.Study) && folder != s.ws.Report(s.run)
	if len(leaks) == 0 || !toolMade || !isOtherRun {
		return leaks
	}
	stored, err := summary.Load(folder)
	if err != nil {
		return leaks
	}
	files, _ := memo.Render(stored)
	shown := shownIn(stored)
	own := wording{}
	own.add(files, shown)
	rule := names.NewRule(s.index.finder.Found(), slices.Concat(s.studies, []*queries.Study{shown})...)
	rule.Remembered = s.rule.Remembered
	return slices.DeleteFunc(leaks, func(l leak) bool {
		if l.forgotten {
			return l.kind == nameMark && own[l.markKey]
		}
		return own[l.markKey] || l.kind == nameMark && !rule.Private(l.candidate)
	})
}

// what does not say that a person was forgotten: a log may be public, and that would confirm a guess.
func (l leak) what() string {
	switch l.kind {
	case nameMark:
		return "a private account's handle or name"
	case mentionMark:
		return "a private account's handle"
	case idMark:
		return "a private post's or account's id"
	case linkMark:
		return "a link from a private post"
	default:
		return "a run of text from a private post"
	}
}

func (c *check) reportLeaks(f file, leaks []leak) {
	const mend = "take the leak out before publishing; `xstudy classify RUN`, `xstudy analyze RUN` and " +
		"`xstudy trend STUDY` mask one that comes from the study file, and may_name there allows a product's name"
	slices.SortFunc(leaks, func(a, b leak) int { return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.kind, b.kind)) })
	for _, l := range slices.CompactFunc(leaks, func(a, b leak) bool { return a.line == b.line && a.kind == b.kind }) {
		if l.line == 0 {
			c.fail(Failure{Kind: Leak, File: f.dir, Cause: "the name of a file in it holds " + l.what(), Mend: mend})
			return
		}
		c.fail(Failure{Kind: Leak, File: f.path(), Line: l.line, Cause: "it holds " + l.what(), Mend: mend})
	}
}
