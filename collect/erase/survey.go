package erase

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"xstudy/collect/store"
)

// A survey is what some studies' runs hold of the forgotten. Making one changes nothing on disk.
type survey struct {
	list *List
	// runs has every run that can be read, study by study and oldest first.
	runs []*holding
	// posts has each post's id once, however many runs list it. authors has the ids of the accounts that were found.
	posts, authors map[string]bool
}

// A holding is what one run holds.
type holding struct {
	run *store.Run
	// study is the name of the folder that the run lies in.
	study string
	// posts counts those in the run's samples, reposts included, each once. copies are quoted or pinned.
	posts, copies int
	// pages counts the bodies that hold any of them, or point at them.
	pages int
}

// look searches the studies' runs, and adds to the list all that they tie to it. The caller holds their locks.
//
// A handle leads to an id, that to other handles and to posts, and those to replies and reposts, in any order of
// runs. So the pages are searched until they tell nothing new.
func look(ctx context.Context, ws store.Workspace, studies []string, list *List) (*survey, error) {
	s := &survey{list: list}
	for _, study := range studies {
		runs, err := ws.Runs(study)
		if err != nil {
			return nil, err
		}
		for _, run := range runs {
			s.runs = append(s.runs, &holding{run: run, study: study})
		}
	}
	for {
		learned, err := s.search(ctx, ws)
		if err != nil || !learned {
			return s, err
		}
	}
}

// search makes one pass over the pages, fills in the counts, and reports whether the list has grown.
func (s *survey) search(ctx context.Context, ws store.Workspace) (learned bool, err error) {
	s.posts = map[string]bool{}
	s.authors = map[string]bool{}
	var memo pageMemo[*finding]
	var readable []*holding
	for _, held := range s.runs {
		findings, err := s.searchRun(ctx, held.run, &memo)
		if errors.Is(err, store.ErrDamaged) {
			ws.PassOver(err)
			continue
		}
		if err != nil {
			return false, err
		}
		readable = append(readable, s.count(held, findings))
		for _, found := range findings {
			learned = s.list.learn(found) || learned
		}
	}
	s.runs = readable
	return learned, nil
}

// searchRun returns what it finds in each of the run's bodies that would change.
func (s *survey) searchRun(ctx context.Context, run *store.Run, memo *pageMemo[*finding]) ([]*finding, error) {
	attempts, err := run.ReadLog()
	if err != nil {
		return nil, err
	}
	findings := make([]*finding, len(attempts))
	err = eachBody(ctx, attempts, runtime.GOMAXPROCS(0), func(i int) (err error) {
		findings[i], err = memo.get(run, &attempts[i], func(data []byte) (*finding, error) {
			body := string(data)
			clean, found := s.list.scrub(&attempts[i], body)
			if clean == body {
				return nil, nil
			}
			return &found, nil
		})
		return err
	})
	return slices.DeleteFunc(findings, func(found *finding) bool { return found == nil }), err
}

func (s *survey) count(held *holding, findings []*finding) *holding {
	counted := &holding{run: held.run, study: held.study, pages: len(findings)}
	posts := map[string]bool{}
	for _, found := range findings {
		counted.copies += found.copies
		for _, id := range found.listed {
			posts[id] = true
			s.posts[id] = true
		}
		for _, who := range found.accounts {
			s.authors[who.id] = true
		}
	}
	counted.posts = len(posts)
	return counted
}

// learn adds what a body ties to the list, and reports whether any of it can lead to more.
func (l *List) learn(found *finding) (learned bool) {
	for _, who := range found.accounts {
		if l.has(askedKind, who.handle) {
			learned = l.add(name{authorKind, canonicalID(who.id)}) || learned
		}
		if l.has(authorKind, who.id) && !l.has(handleKind, who.handle) {
			learned = l.add(name{aliasKind, who.handle}) || learned
		}
		// An imported file may know them by either of these alone.
		for _, author := range []string{who.handle, who.display} {
			if author != "" {
				learned = l.add(importedAs(author)) || learned
			}
		}
		for _, key := range displayKeys(who.display) {
			l.add(name{displayKind, key})
		}
	}
	for _, id := range found.posts {
		learned = l.add(name{postKind, canonicalID(id)}) || learned
	}
	return learned
}
