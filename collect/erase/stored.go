package erase

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xstudy/collect/store"
	"xstudy/queries/hint"
)

// The list is kept in the workspace's private folder, which outlives data/. Each study has a copy as well, written
// once its runs are clean: any copy restores the list, and one that differs from it marks an unfinished erasure.
const (
	listFile = "forgotten.json"
	// File is the copy's name in a study's private folder.
	File = ".forgotten.json"
	// CountFile lies in reports/, and says only how many requests the list must hold.
	CountFile = "erasures.json"
)

// ErrLost means that people were forgotten in this workspace, and that their list is gone or out of date.
var ErrLost = errors.New("the list of people and posts to keep out is lost")

type storedList struct {
	Format int `json:"format"`
	storedSet
	// Merged holds the lists with other salts.
	Merged []storedSet `json:"merged,omitempty"`
}

type storedSet struct {
	Salt     string   `json:"salt"`
	Requests int      `json:"requests,omitzero"`
	Handles  []string `json:"handles,omitempty"`
	Aliases  []string `json:"aliases,omitempty"`
	Names    []string `json:"names,omitempty"`
	Authors  []string `json:"authors,omitempty"`
	Posts    []string `json:"posts,omitempty"`
}

func (s *storedSet) byKind() map[kind]*[]string {
	return map[kind]*[]string{
		askedKind: &s.Handles, aliasKind: &s.Aliases, displayKind: &s.Names, authorKind: &s.Authors, postKind: &s.Posts,
	}
}

type storedCount struct {
	Format   int    `json:"format"`
	Note     string `json:"note"`
	Requests int    `json:"requests"`
}

const countNote = "How many accounts and posts xstudy forget keeps out. Collection stops if their private list is lost."

func countPath(ws store.Workspace) string { return filepath.Join(ws.Dir, "reports", CountFile) }

func copyPath(ws store.Workspace, study string) string { return filepath.Join(ws.Data(study), File) }

// Load reads the list that collection and import must apply, which is the same for every study. It is nil where
// nobody has been forgotten. It fails with ErrLost rather than let anyone back in.
func Load(ws store.Workspace, _ string) (*List, error) {
	list, expected, err := read(ws)
	if err != nil {
		return nil, err
	}
	if err := list.checkWhole(ws, expected); err != nil {
		return nil, err
	}
	if len(list.sets) == 0 {
		return nil, nil
	}
	return list, nil
}

// Known reads what there is of the list, for checking and masking reports. It is nil where that is nobody.
func Known(ws store.Workspace) (*List, error) {
	list, _, err := read(ws)
	if err != nil || len(list.sets) == 0 {
		return nil, err
	}
	return list, nil
}

func (l *List) checkWhole(ws store.Workspace, expected int) error {
	if l.Requests() >= expected {
		return nil
	}
	const problem = "%w: %s counts %d, and the workspace knows %d of them"
	return hint.With(fmt.Errorf(problem, ErrLost, countPath(ws), expected, l.Requests()),
		"restore %s from a backup, or repeat each `xstudy forget ... --yes`; deleting %s lets the rest back in",
		ws.Private(listFile), CountFile)
}

// read merges every copy of the list, and says how many requests it should hold. A damaged copy is passed over where
// the others are known to be whole.
func read(ws store.Workspace) (list *List, expected int, err error) {
	count, err := store.ReadJSON[storedCount](countPath(ws))
	switch {
	case err == nil:
		expected = count.Requests
	case errors.Is(err, store.ErrDamaged):
		ws.PassOver(hint.With(fmt.Errorf("%s is %w", countPath(ws), store.ErrDamaged), "restore it from git"))
		expected = 1
	case !errors.Is(err, fs.ErrNotExist):
		return nil, 0, err
	}
	paths := []string{ws.Private(listFile)}
	for _, study := range ws.Studies() {
		paths = append(paths, copyPath(ws, study))
	}
	list = &List{}
	var damage error
	for _, path := range paths {
		err := list.merge(path)
		if errors.Is(err, store.ErrDamaged) {
			damage = hint.With(fmt.Errorf("%s is %w", path, store.ErrDamaged),
				"restore it from a backup, or delete it and repeat each `xstudy forget ... --yes`")
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, 0, err
		}
	}
	if damage != nil && list.Requests() < cmp.Or(expected, list.Requests()+1) {
		return nil, 0, damage
	}
	if damage != nil {
		ws.PassOver(damage)
	}
	slices.SortFunc(list.sets, func(a, b *hashSet) int { return strings.Compare(a.salt, b.salt) })
	return list, expected, nil
}

func (l *List) merge(path string) error {
	stored, err := store.ReadJSON[storedList](path)
	if err != nil {
		return err
	}
	for _, set := range append(stored.Merged, stored.storedSet) {
		if err := l.mergeSet(&set); err != nil {
			return err
		}
	}
	return nil
}

func (l *List) mergeSet(stored *storedSet) error {
	if stored.Salt == "" {
		return store.ErrDamaged
	}
	at := slices.IndexFunc(l.sets, func(set *hashSet) bool { return set.salt == stored.Salt })
	if at < 0 {
		at = len(l.sets)
		l.sets = append(l.sets, newHashSet(stored.Salt))
	}
	set := l.sets[at]
	for k, hashes := range stored.byKind() {
		for _, text := range *hashes {
			raw, err := hex.DecodeString(text)
			if err != nil || len(raw) != len(digest{}) {
				return store.ErrDamaged
			}
			set.insert(k, digest(raw))
		}
	}
	// Format 1 kept no count, but each handle in it was asked for.
	set.requests = max(set.requests, cmp.Or(stored.Requests, len(stored.Handles), 1))
	return nil
}

// encode gives the same bytes for the same entries. The list is not empty.
func (l *List) encode() ([]byte, error) {
	sets := make([]storedSet, len(l.sets))
	for i, set := range l.sets {
		sets[i] = storedSet{Salt: set.salt, Requests: set.requests}
		for k, hashes := range sets[i].byKind() {
			for d, kinds := range set.kinds {
				if kinds&k != 0 {
					*hashes = append(*hashes, hex.EncodeToString(d[:]))
				}
			}
			slices.Sort(*hashes)
		}
	}
	return store.IndentedJSON(storedList{Format: store.Format, storedSet: sets[0], Merged: sets[1:]})
}

// save writes the list, from when on its posts are kept out, and then raises the published count to match.
func (l *List) save(ws store.Workspace, expected int) error {
	data, err := l.encode()
	if err != nil {
		return err
	}
	if !holds(ws.Private(listFile), data) {
		if err := ws.WriteFile(ws.Private(listFile), data, store.PrivateFile); err != nil {
			return err
		}
	}
	if l.Requests() <= expected {
		return nil
	}
	count, err := store.IndentedJSON(storedCount{Format: store.Format, Note: countNote, Requests: l.Requests()})
	if err != nil {
		return err
	}
	return ws.WriteFile(countPath(ws), count, store.PublicFile)
}

// holds reports whether a file has exactly these bytes.
func holds(path string, data []byte) bool {
	stored, err := os.ReadFile(path)
	return err == nil && bytes.Equal(stored, data)
}
