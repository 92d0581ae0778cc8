package erase

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"xstudy/collect/store"
)

// A Survey is what a study's runs hold of the forgotten. Making one changes nothing.
type Survey struct {
	// List is the study's list with the request added, and all that the runs tie to it.
	List *List
	// Runs has an entry for every run, oldest first.
	Runs []Holding
	// Posts counts each post once, however many runs list it.
	Posts int

	before *List
	ws     store.Workspace
	study  string
	// rewritten finds the new page for an old hash, so that runs that shared a page share its successor.
	rewritten sync.Map
}

// A Holding is what one run holds.
type Holding struct {
	Run *store.Run
	// Posts counts those in the run's samples, reposts included, each once. Copies are quoted or pinned.
	Posts, Copies int
	// Pages counts the bodies that hold any of them, or point at them.
	Pages int
}

// Look finds what a request would erase. The caller holds the study's lock.
//
// A handle leads to an id, that to other handles and to posts, and those to replies and reposts, in any order of
// runs. So the pages are searched until they tell nothing new.
func Look(ctx context.Context, ws store.Workspace, study string, request Request) (*Survey, error) {
	list, err := loadOrNew(ws, study)
	if err != nil {
		return nil, err
	}
	s := &Survey{List: list, before: list.clone(), ws: ws, study: study}
	for _, n := range request.names {
		list.add(n)
	}
	runs, err := ws.Runs(study)
	if err != nil {
		return nil, err
	}
	for learned := true; learned; {
		findings, err := s.search(ctx, runs)
		if err != nil {
			return nil, err
		}
		learned = false
		for _, found := range findings {
			learned = list.learn(found) || learned
		}
	}
	return s, nil
}

// Covers reports whether the request adds an account to the forgotten.
func (s *Survey) Covers(handle string) bool {
	return s.List.has(handleKind, handle) && !s.before.has(handleKind, handle)
}

// MayName reports whether a file holds a word that is on the list. One that cannot be read does not.
func (s *Survey) MayName(path string) bool {
	data, _ := os.ReadFile(path)
	return s.List.mayName(string(data))
}

// learn adds what a body ties to the list, and reports whether any of it is new.
func (l *List) learn(found *finding) (learned bool) {
	for _, who := range found.accounts {
		if l.has(askedKind, who.handle) {
			learned = l.add(name{authorKind, canonicalID(who.id)}) || learned
		}
		if l.has(authorKind, who.id) && !l.has(handleKind, who.handle) {
			learned = l.add(name{aliasKind, who.handle}) || learned
		}
	}
	for _, id := range found.posts {
		learned = l.add(name{postKind, canonicalID(id)}) || learned
	}
	return learned
}

// search fills in the counts, and returns what it found in the bodies that would change.
func (s *Survey) search(ctx context.Context, runs []*store.Run) ([]*finding, error) {
	var all []*finding
	s.Runs = nil
	everywhere := map[string]bool{}
	for _, run := range runs {
		attempts, err := run.ReadLog()
		if err != nil {
			return nil, err
		}
		findings := make([]*finding, len(attempts))
		err = eachBody(ctx, run, attempts, runtime.GOMAXPROCS(0), func(i int, data []byte) error {
			body := string(data)
			if clean, found := s.List.scrub(&attempts[i], body); clean != body {
				findings[i] = &found
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		held, here := Holding{Run: run}, map[string]bool{}
		for _, found := range slices.DeleteFunc(findings, func(f *finding) bool { return f == nil }) {
			all, held.Pages, held.Copies = append(all, found), held.Pages+1, held.Copies+found.copies
			for _, id := range found.listed {
				here[id], everywhere[id] = true, true
			}
		}
		held.Posts = len(here)
		s.Runs = append(s.Runs, held)
	}
	s.Posts = len(everywhere)
	return all, nil
}

// eachBody visits the bodies that are still on disk, damaged or not, side by side.
func eachBody(ctx context.Context, run *store.Run, attempts store.Attempts, atOnce int, visit func(attempt int, body []byte) error) error {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(atOnce)
	for i := range attempts {
		if attempts[i].File == "" {
			continue
		}
		workers.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			body, err := os.ReadFile(run.Path(attempts[i].File))
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			if err != nil {
				return err
			}
			return visit(i, body)
		})
	}
	return workers.Wait()
}
